#include <math.h>

#include "results/render/page.h"

#include "embedded/results.h"
#include "results/render/html/figures.h"

static Escapes escapes = {
    ['&'] = "&amp;",  ['<'] = "&lt;",   ['>'] = "&gt;",
    ['"'] = "&quot;", ['\''] = "&#39;", ['\n'] = "\n",
};

const char *html_outcome_style(Outcome outcome)
{
    static const char *const styles[] = {"pending", "a", "b", "draw"};
    return styles[outcome];
}

static void begin(const Page *page, const char *title)
{
    fprintf(page->out, "%s<title>", embedded_head_html);
    page_text(page, title);
    fprintf(page->out, "</title>\n<style>\n%s%s</style>\n</head>\n<body>\n%s<main>\n",
            embedded_page_css, embedded_figures_css, embedded_shapes_html);
}

static void end(const Page *page)
{
    fprintf(page->out, "</main>\n<script>\n%s%s%s</script>\n</body>\n</html>\n",
            embedded_explorer_js, embedded_coin_map_js, embedded_tables_js);
}

static void put_contents(const Page *page, const Contents *contents)
{
    enum { FEWEST_SECTIONS = 3 };
    if (contents->headings.count < FEWEST_SECTIONS)
        return;
    fputs("<nav aria-label=\"Contents\"><b>Contents</b>\n", page->out);
    for (size_t i = 0; i < contents->headings.count; i++) {
        fprintf(page->out, "<a href=\"#section%zu\">", i + 1);
        page_text(page, contents->headings.items[i].text);
        fputs("</a>\n", page->out);
    }
    fputs("</nav>\n", page->out);
}

static void put_verbatim(const Page *page, const char *text)
{
    fputs("<pre>\n", page->out);
    page_text(page, text);
    fputs("</pre>\n", page->out);
}

static void put_screenshot(const Page *page, const Screenshot *screenshot)
{
    fputs("<img class=\"screenshot\" alt=\"The page after those clicks\" "
          "src=\"data:image/webp;base64,",
          page->out);
    page_text(page, screenshot->webp);
    fputs("\">\n", page->out);
}

static void put_cell(const Page *page, const char *style, const char *text)
{
    const char *tag = page->row == 0 ? "th" : "td";
    fprintf(page->out, "%s<%s", page->column == 0 ? "<tr>" : "", tag);
    if (*style || page->column < page->text_columns)
        fprintf(page->out, " class=\"%s%s\"", page->column < page->text_columns ? "text " : "",
                style);
    fputc('>', page->out);
    page_text(page, text);
    fprintf(page->out, "</%s>", tag);
}

static void put_link_cell(const Page *page, const char *anchor, const char *text)
{
    fprintf(page->out, "%s<td class=\"text name\"><a href=\"#%s\">", page->column ? "" : "<tr>",
            anchor);
    page_text(page, text);
    fputs("</a></td>", page->out);
}

static void end_row(const Page *page)
{
    fputs("</tr>\n", page->out);
}

static void put_shares(const Page *page, const Count counts[OUTCOME_COUNT])
{
    static const Outcome outcomes[] = {OUTCOME_A, OUTCOME_DRAW, OUTCOME_B, OUTCOME_PENDING};
    if (!counts) {
        fputs("<th class=\"text shares\">Share</th>", page->out);
        return;
    }
    double total = 0;
    for (size_t i = 0; i < LENGTH(outcomes); i++)
        total += (double)counts[outcomes[i]];
    fputs("<td class=\"shares\"><div>", page->out);
    for (size_t i = 0; i < LENGTH(outcomes); i++)
        if (counts[outcomes[i]])
            fprintf(page->out, "<i class=\"%s\" style=\"width:%.1f%%\"></i>",
                    html_outcome_style(outcomes[i]), 100 * (double)counts[outcomes[i]] / total);
    fputs("</div></td>", page->out);
}

static void put_win_bars(const Page *page, const uint64_t wins[2], uint64_t most)
{
    if (!wins) {
        fputs("<th class=\"text bars\">On a logarithmic scale</th>", page->out);
        return;
    }
    fputs("<td class=\"bars\">", page->out);
    for (int player = 0; player < 2; player++)
        fprintf(page->out, "<i class=\"%s\" style=\"width:%.1f%%\"></i>",
                html_outcome_style(outcome_win(player)),
                wins[player] ? 100 * log1p((double)wins[player]) / log1p((double)most) : 0);
    fputs("</td>", page->out);
}

const Markup html_markup = {
    .tags =
        {
            [PART_TITLE] = {"<h1><svg aria-hidden=\"true\"><use href=\"#logo\"/></svg><span>",
                            "</span></h1>\n"},
            [PART_SECTION] = {"<section>\n", "</section>\n"},
            [PART_HEADING] = {"<h2 id=\"section%\">", "</h2>\n"},
            [PART_CARD] = {"<div class=\"card %\">\n", "</div>\n"},
            [PART_SUBHEADING] = {"<h3>", "</h3>\n"},
            [PART_COLUMNS] = {"<div class=\"columns\">\n", "</div>\n"},
            [PART_DETAILS] = {"<details>", "</details>\n"},
            [PART_SUMMARY] = {"<summary>", "</summary>\n"},
            [PART_NOTE] = {"<div class=\"note %\">\n", "</div>\n"},
            [PART_PARAGRAPH] = {"<p>", "</p>\n"},
            [PART_ASIDE] = {"<p class=\"aside\">", "</p>\n"},
            [PART_EXPLANATION] = {"<p class=\"aside\">", "</p>\n"},
            [PART_LIST] = {"<ul class=\"card findings\">\n", "</ul>\n"},
            [PART_ITEM] = {"<li class=\"%\">", "</li>\n"},
            [PART_FACTS] = {"<dl class=\"%\">\n", "</dl>\n"},
            [PART_TERM] = {"<div><dt>", "</dt>"},
            [PART_VALUE] = {"<dd>", "</dd></div>\n"},
            [PART_TABLE] = {"<div class=\"scroll\"><table class=\"data\">\n", "</table></div>\n"},
            [PART_STRONG] = {"<b>", "</b>"},
            [PART_BADGE] = {"<b class=\"status\">", "</b> "},
            [PART_NAME] = {"<code>", "</code>"},
            [PART_ANCHOR] = {"<div id=\"%\">\n", "</div>\n"},
        },
    .escapes = escapes,
    .term_end = "",
    .verbatim = put_verbatim,
    .cell = put_cell,
    .row_end = end_row,
    .input = html_input,
    .openings = html_openings,
    .contents = put_contents,
    .link_cell = put_link_cell,
    .begin = begin,
    .end = end,
    .screenshot = put_screenshot,
    .shares = put_shares,
    .win_bars = put_win_bars,
    .speed_chart = html_speed_chart,
    .growth_chart = html_growth_chart,
    .trend_chart = html_trend_chart,
    .agent_charts = html_agent_charts,
    .explorer = html_explorer,
    .coin_map = html_coin_map,
};
