/* Who wins each pair of coins: a square for each, with x to the right and y upwards. */
#include <inttypes.h>

#include "embedded/results.h"
#include "results/render/html/figures.h"

/* More shades than this cannot be told apart, so the last stands for all larger values. */
enum { SHADES = 5 };

/* Draws one path, with a stroke for each run of squares in a row. Returns false if empty. */
static bool put_shade(FILE *out, const Analysis *analysis, int side, int shade)
{
    bool any = false;
    fprintf(out, "<path class=\"shade%d\" d=\"", shade);
    for (int y = 1; y <= side; y++) {
        for (int x = 1, length = 0; x <= side + 1; x++) {
            if (x <= side && MIN(coin_map_grundy(analysis, x, y), SHADES) == shade) {
                length++;
            } else if (length) {
                fprintf(out, "M%d %d.5h%d", x - 1 - length, side - y, length);
                length = 0;
                any = true;
            }
        }
    }
    fputs("\"/>\n", out);
    return any;
}

static void put_axes(FILE *out, int side)
{
    int step = side > 50 ? 20 : side > 25 ? 10 : side > 10 ? 5 : 1;
    for (int coins = 1; coins <= side; coins += step - coins % step) {
        double place = 100 * (coins - 0.5) / side;
        fprintf(out,
                "<text class=\"middle\" x=\"%.1f%%\" y=\"100%%\" dy=\"16\">%d</text>"
                "<text class=\"end\" x=\"-6\" y=\"%.1f%%\" dy=\"4\">%d</text>\n",
                place, coins, 100 - place, coins);
    }
    fputs("<text class=\"middle\" x=\"50%\" y=\"100%\" dy=\"32\">x</text>"
          "<text x=\"-34\" y=\"50%\" dy=\"4\">y</text>\n",
          out);
}

static void put_legend(FILE *out, const bool used[SHADES + 1], bool choices)
{
    fputs("<ul class=\"legend\">", out);
    for (int shade = 0; shade <= SHADES; shade++) {
        if (shade > 0 && !used[shade])
            continue;
        fprintf(out, "<li><i class=\"shade%d\"></i>%s", shade, shade ? "Alice" : "Bob (blank)");
        if (choices)
            fprintf(out, ", Grundy value %d%s", shade, shade == SHADES ? " or more" : "");
        fputs("</li>", out);
    }
    fputs("</ul>\n", out);
}

/* The data attributes are for coin_map.js. */
static void open_figure(const Page *page, const Analysis *analysis, int side, const Takes *takes)
{
    fprintf(page->out, "<div class=\"coin-map\" data-side=\"%d\" data-takes=\"[", side);
    const char *joint = "";
    FOR_EACH (take, takes) {
        if (take->x <= (uint32_t)side && take->y <= (uint32_t)side) {
            fprintf(page->out, "%s[%" PRIu32 ",%" PRIu32 "]", joint, take->x, take->y);
            joint = ",";
        }
    }
    fputs("]\" data-map=\"", page->out);
    page_text(page, analysis->map);
    fputs("\">\n", page->out);
}

void html_coin_map(const Page *page, const Analysis *analysis, const Takes *takes)
{
    FILE *out = page->out;
    int side = coin_map_side(analysis);
    page_card(page, "", "Who wins each pair up to %d", side);
    open_figure(page, analysis, side, takes);
    fprintf(out,
            "<div class=\"square\"><svg role=\"img\" aria-label=\"A map with a filled square for "
            "each pair that Alice wins\">\n<svg viewBox=\"0 0 %d %d\">\n",
            side, side);
    bool used[SHADES + 1] = {false};
    for (int shade = 1; shade <= SHADES; shade++)
        used[shade] = put_shade(out, analysis, side, shade);
    fputs("<rect class=\"cursor\" width=\"0\" height=\"1\"/></svg>\n", out);
    put_axes(out, side);
    fputs("</svg></div>\n<div>\n", out);
    fputs(embedded_coin_picker_html, out);
    put_legend(out, used, takes->count > 1);
    fputs("</div>\n</div>\n", out);
    page_close(page, PART_CARD);
}
