#include "results/render/html/figures.h"

#include <stdlib.h>
#include <string.h>

#include "results/render/text_writer.h"
#include "results/report/format.h"

enum { LEAST_HEIGHT = 280, LABEL_HEIGHT = 14, LABEL_LENGTH = 10, STYLES = 8, STOP_LABELS = 5 };

typedef struct {
    const Page *page;
    const LineChart *chart;
    Scale scale;
    int height;
} Plot;

/* A strategy's name, beside its last point. */
typedef struct {
    const Series *series;
    int stop;
    double y;
} Label;

static double x_of(const Plot *plot, int stop)
{
    return 100.0 * stop / (plot->chart->stop_count - 1);
}

static double y_of(const Plot *plot, double ns)
{
    return plot->height * (1 - scale_place(plot->scale, ns));
}

typedef struct {
    ShortText colour, shape;
} Style;

/* A line's style follows its strategy's place among the run's verifications, so that a strategy
 * looks the same in every chart. Once the shapes run out, they come round again in other colours.
 */
static Style style_of(const Plot *plot, const Series *series)
{
    if (strcmp(series->strategy, FLOOR_NAME) == 0)
        return (Style){{"series-floor"}, {"series-floor"}};
    const Verifications *all = &plot->page->run->verifications;
    size_t place = 0;
    while (place < all->count && strcmp(all->items[place].strategy, series->strategy) != 0)
        place++;
    return (Style){short_text("series%zu", (place + place / STYLES) % STYLES),
                   short_text("series%zu", place % STYLES)};
}

static void put_axes(const Plot *plot)
{
    FILE *out = plot->page->out;
    for (int tick = plot->scale.first; tick <= plot->scale.last; tick++) {
        double y = y_of(plot, tick_value(tick));
        if (tick_style(plot->scale, tick))
            fprintf(out,
                    "<line class=\"grid\" x2=\"100%%\" y1=\"%.1f\" y2=\"%.1f\"/>"
                    "<text class=\"end\" x=\"-10\" y=\"%.1f\">%s</text>\n",
                    y, y, y + 4, tick_label(tick).text);
    }
    int last = plot->chart->stop_count - 1;
    int stride = last / STOP_LABELS + 1;
    for (int stop = 0; stop <= last; stop++) {
        const Stop *names = &plot->chart->stops[stop];
        fprintf(out,
                "<text class=\"middle%s\" x=\"%.1f%%\" y=\"%d\">%s</text>"
                "<text class=\"middle\" x=\"%.1f%%\" y=\"%d\">%s</text>\n",
                (last - stop) % stride ? " minor" : "", x_of(plot, stop), plot->height + 20,
                names->label.text, x_of(plot, stop), plot->height + 35, names->marks.text);
    }
}

static void put_series(const Plot *plot, const Series *series)
{
    FILE *out = plot->page->out;
    Style style = style_of(plot, series);
    fprintf(out, "<g class=\"series %s\">\n", style.colour.text);
    for (int stop = 0, previous = -1; stop < plot->chart->stop_count; stop++) {
        if (series->ns[stop] <= 0)
            continue;
        double x = x_of(plot, stop);
        double y = y_of(plot, series->ns[stop]);
        if (previous >= 0)
            fprintf(out, "<line x1=\"%.1f%%\" y1=\"%.1f\" x2=\"%.1f%%\" y2=\"%.1f\"/>",
                    x_of(plot, previous), y_of(plot, series->ns[previous]), x, y);
        fprintf(out, "<use href=\"#%s\" x=\"%.1f%%\" y=\"%.1f\"><title>", style.shape.text, x, y);
        page_text(plot->page, series->strategy);
        fprintf(out, ", %s: %s ns</title></use>\n", plot->chart->stops[stop].label.text,
                figure_text(series->ns[stop]).text);
        previous = stop;
    }
    fputs("</g>\n", out);
}

static int by_stop_then_height(const void *first, const void *second)
{
    const Label *a = first;
    const Label *b = second;
    if (a->stop != b->stop)
        return a->stop - b->stop;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y)
                        : strcmp(a->series->strategy, b->series->strategy);
}

/* Pushes labels down until none overlap, and then up until all fit. */
static void spread(Label *labels, size_t count, int height)
{
    qsort(labels, count, sizeof *labels, by_stop_then_height);
    for (size_t i = 1; i < count; i++)
        if (labels[i].stop == labels[i - 1].stop)
            labels[i].y = MAX(labels[i].y, labels[i - 1].y + LABEL_HEIGHT);
    for (size_t i = count; i-- > 0;) {
        bool stacked = i + 1 < count && labels[i].stop == labels[i + 1].stop;
        labels[i].y = MIN(labels[i].y, stacked ? labels[i + 1].y - LABEL_HEIGHT : height);
    }
}

/* A label may be cut short, since the legend has the whole name. */
static void put_label(const Plot *plot, const Label *label)
{
    const char *name = label->series->strategy;
    bool cut = text_width(name) > LABEL_LENGTH;
    while (cut && text_width(name) >= LABEL_LENGTH)
        name += MAX(text_character_size(name), 1);
    fprintf(plot->page->out, "<text class=\"label %s\" x=\"%.1f%%\" dx=\"10\" y=\"%.1f\">%s",
            style_of(plot, label->series).colour.text, x_of(plot, label->stop), label->y + 4,
            cut ? "…" : "");
    page_text(plot->page, name);
    fputs("</text>\n", plot->page->out);
}

static void put_legend(const Plot *plot)
{
    FILE *out = plot->page->out;
    fputs("<ul class=\"legend\">", out);
    FOR_EACH (series, plot->chart->series) {
        Style style = style_of(plot, series);
        fprintf(out, "<li><svg class=\"series %s\"><use href=\"#%s\" x=\"7\" y=\"7\"/></svg>",
                style.colour.text, style.shape.text);
        page_text(plot->page, series->strategy);
        fputs("</li>", out);
    }
    fputs("</ul>\n", out);
}

bool html_line_chart(const Page *page, const LineChart *chart, Error *error)
{
    size_t count = chart->series->count;
    Label *labels = allocate(count, sizeof *labels, error);
    if (!labels)
        return false;
    Plot plot = {page, chart, {0}, MAX(LEAST_HEIGHT, LABEL_HEIGHT * (int)count)};
    for (size_t i = 0; i < count; i++) {
        labels[i].series = &chart->series->items[i];
        for (int stop = 0; stop < chart->stop_count; stop++) {
            if (labels[i].series->ns[stop] > 0) {
                scale_include(&plot.scale, labels[i].series->ns[stop]);
                labels[i].stop = stop;
            }
        }
    }
    for (Label *label = labels; label < labels + count; label++)
        label->y = y_of(&plot, label->series->ns[label->stop]);
    spread(labels, count, plot.height);

    fprintf(page->out,
            "<div class=\"line-chart\"><svg height=\"%d\" role=\"img\" aria-label=\"%s\">\n",
            plot.height, chart->description);
    put_axes(&plot);
    FOR_EACH (series, chart->series)
        put_series(&plot, series);
    for (size_t i = 0; i < count; i++)
        put_label(&plot, &labels[i]);
    fputs("</svg></div>\n", page->out);
    put_legend(&plot);
    free(labels);
    return true;
}
