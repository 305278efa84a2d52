#include "results/render/html/figures.h"

#include <math.h>

#include "results/format.h"

enum { HEIGHT = 130, MOST_STOP_NAMES = 8, LETTER_HEIGHT = 5, LINEAR_STEPS = 4 };

/* More lines than this would fill the background of a panel, so they are left out of it. */
enum { MOST_BACKGROUND_LINES = 12 };

typedef struct {
    const Page *page;
    const LineChart *chart;
    Scale scale;   /* for times */
    double top;    /* for the other axes, which start at 0 */
    int name_room; /* the pixels that the names of the stops need below the axis */
} Plot;

static double value_at(const LineChart *chart, int line, int stop)
{
    return chart->value(chart->source, line, stop);
}

static double x_of(const Plot *plot, int stop)
{
    return plot->chart->stop_count > 1 ? 100.0 * stop / (plot->chart->stop_count - 1) : 50;
}

static double y_of(const Plot *plot, double value)
{
    bool is_time = plot->chart->axis == AXIS_TIME;
    return HEIGHT * (1 - (is_time ? scale_place(plot->scale, value) : value / plot->top));
}

static void put_tick(const Plot *plot, double value, ShortText label)
{
    double y = y_of(plot, value);
    fprintf(plot->page->out,
            "<line class=\"grid\" x2=\"100%%\" y1=\"%.1f\" y2=\"%.1f\"/>"
            "<text class=\"end\" x=\"-7\" y=\"%.1f\">%s</text>\n",
            y, y, y + 4, label.text);
}

static void put_ticks(const Plot *plot)
{
    Axis axis = plot->chart->axis;
    for (int tick = plot->scale.first; axis == AXIS_TIME && tick <= plot->scale.last; tick++) {
        const char *style = tick_style(plot->scale, tick);
        if (style && strcmp(style, "major") == 0)
            put_tick(plot, tick_value(tick), tick_label(tick));
    }
    for (int step = 0; axis != AXIS_TIME && step <= LINEAR_STEPS; step++) {
        double value = plot->top * step / LINEAR_STEPS;
        put_tick(plot, value,
                 axis == AXIS_SHARE ? short_text("%g%%", 100 * value) : short_text("%g", value));
    }
}

/* Times are charted across boards or runs, whose long names are slanted. Other stops are numbers.
 */
static void put_stops(const Plot *plot)
{
    const LineChart *chart = plot->chart;
    const char *style =
        chart->axis == AXIS_TIME ? "\"end stop\" transform=\"rotate(-60)\"" : "\"middle\" y=\"6\"";
    int last = chart->stop_count - 1;
    for (int stop = last; stop >= 0; stop -= last / MOST_STOP_NAMES + 1) {
        fprintf(plot->page->out, "<svg x=\"%.1f%%\" y=\"%d\"><text class=%s>", x_of(plot, stop),
                HEIGHT + 12, style);
        page_text(plot->page, chart->stop_name(chart->source, stop).text);
        fputs("</text></svg>\n", plot->page->out);
    }
}

static void put_line(const Plot *plot, int line, const char *style)
{
    FILE *out = plot->page->out;
    fprintf(out,
            "<svg viewBox=\"0 0 100 %d\" height=\"%d\" preserveAspectRatio=\"none\">"
            "<polyline class=\"%s\" points=\"",
            HEIGHT, HEIGHT, style);
    for (int stop = 0; stop < plot->chart->stop_count; stop++) {
        double value = value_at(plot->chart, line, stop);
        if (!isnan(value))
            fprintf(out, "%.1f,%.1f ", x_of(plot, stop), y_of(plot, value));
    }
    fputs("\"/></svg>\n", out);
}

static void put_points(const Plot *plot, int line)
{
    FILE *out = plot->page->out;
    const LineChart *chart = plot->chart;
    for (int stop = 0; stop < chart->stop_count; stop++) {
        double value = value_at(chart, line, stop);
        if (isnan(value))
            continue;
        fprintf(out, "<circle r=\"3.5\" cx=\"%.1f%%\" cy=\"%.1f\"><title>", x_of(plot, stop),
                y_of(plot, value));
        ShortText figure = chart->axis == AXIS_TIME
                               ? short_text("%s ns", figure_text(value).text)
                               : measure_text(value, chart->axis == AXIS_SHARE);
        Sentence title;
        TEXT_SET(title.text, "%s, %s: %s", chart->line_name(chart->source, line),
                 chart->stop_name(chart->source, stop).text, figure.text);
        page_text(plot->page, title.text);
        fputs("</title></circle>\n", out);
    }
}

static void put_panel(const Plot *plot, int line)
{
    FILE *out = plot->page->out;
    const LineChart *chart = plot->chart;
    fputs("<figure><figcaption class=\"name\">", out);
    page_text(plot->page, chart->line_name(chart->source, line));
    fprintf(out, "</figcaption>\n<svg height=\"%d\" aria-hidden=\"true\">\n",
            HEIGHT + plot->name_room);
    put_ticks(plot);
    put_stops(plot);
    for (int other = 0; other < chart->line_count; other++)
        if (other != line && chart->line_count <= MOST_BACKGROUND_LINES)
            put_line(plot, other, "other");
    put_line(plot, line, "own");
    put_points(plot, line);
    fputs("</svg></figure>\n", out);
}

bool line_chart_has_points(const LineChart *chart)
{
    for (int line = 0; line < chart->line_count; line++)
        for (int stop = 0; stop < chart->stop_count; stop++)
            if (!isnan(value_at(chart, line, stop)))
                return true;
    return false;
}

void html_line_chart(const Page *page, const LineChart *chart)
{
    Plot plot = {.page = page, .chart = chart, .top = 1};
    for (int stop = 0; stop < chart->stop_count; stop++) {
        int letters = text_width(chart->stop_name(chart->source, stop).text);
        plot.name_room = MAX(plot.name_room, 16 + LETTER_HEIGHT * letters);
        for (int line = 0; line < chart->line_count; line++) {
            double value = value_at(chart, line, stop);
            if (chart->axis == AXIS_TIME && value > 0)
                scale_include(&plot.scale, value);
            if (chart->axis == AXIS_SCORE && value > 1)
                plot.top = 2;
        }
    }
    fputs("<div class=\"line-chart\">\n", page->out);
    for (int line = 0; line < chart->line_count; line++)
        put_panel(&plot, line);
    fputs("</div>\n", page->out);
}
