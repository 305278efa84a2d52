/* Lines that are close cannot be told apart in one picture, so each has a panel of its own, under
 * its name. The panels share their scales. */
#include "results/render/html/figures.h"

#include <math.h>

enum { HEIGHT = 130, MOST_STOP_NAMES = 8, LETTER_HEIGHT = 5, LINEAR_STEPS = 4 };

/* More lines than this would fill the background of a panel, so they are left out of it. */
enum { MOST_BACKGROUND_LINES = 12 };

typedef struct {
    const Page *page;
    const LineChart *chart;
    Scale scale; /* for times */
    double top;  /* for the other axes, which start at 0 */
    int line_count;
    int name_room; /* the pixels that the names of the stops need below the axis */
} Plot;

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
    int next = last;
    for (size_t i = chart->points.count; i-- > 0;) {
        const ChartPoint *point = &chart->points.items[i];
        if (point->stop != next)
            continue;
        fprintf(plot->page->out, "<svg x=\"%.1f%%\" y=\"%d\"><text class=%s>", x_of(plot, next),
                HEIGHT + 12, style);
        page_text(plot->page, point->stop_name.text);
        fputs("</text></svg>\n", plot->page->out);
        next -= last / MOST_STOP_NAMES + 1;
    }
}

static bool is_on(const ChartPoint *point, const char *line)
{
    return strcmp(point->line, line) == 0 && !isnan(point->value);
}

static void put_line(const Plot *plot, const char *line, const char *style)
{
    FILE *out = plot->page->out;
    fprintf(out,
            "<svg viewBox=\"0 0 100 %d\" height=\"%d\" preserveAspectRatio=\"none\">"
            "<polyline class=\"%s\" points=\"",
            HEIGHT, HEIGHT, style);
    FOR_EACH (point, &plot->chart->points)
        if (is_on(point, line))
            fprintf(out, "%.1f,%.1f ", x_of(plot, point->stop), y_of(plot, point->value));
    fputs("\"/></svg>\n", out);
}

static void put_point(const Plot *plot, const ChartPoint *point)
{
    Axis axis = plot->chart->axis;
    fprintf(plot->page->out, "<circle r=\"3.5\" cx=\"%.1f%%\" cy=\"%.1f\"><title>",
            x_of(plot, point->stop), y_of(plot, point->value));
    ShortText figure = axis == AXIS_TIME ? short_text("%s ns", figure_text(point->value).text)
                                         : measure_text(point->value, axis == AXIS_SHARE);
    page_put(plot->page, PART_WORDS, "%s, %s: %s", point->line, point->stop_name.text, figure.text);
    fputs("</title></circle>\n", plot->page->out);
}

static void put_panel(const Plot *plot, const char *line)
{
    FILE *out = plot->page->out;
    const LineChart *chart = plot->chart;
    fputs("<figure><figcaption class=\"name\">", out);
    page_text(plot->page, line);
    fprintf(out, "</figcaption>\n<svg height=\"%d\" aria-hidden=\"true\">\n",
            HEIGHT + plot->name_room);
    put_ticks(plot);
    put_stops(plot);
    FOR_EACH (other, &chart->points)
        if (plot->line_count <= MOST_BACKGROUND_LINES && chart_starts_line(chart, other))
            put_line(plot, other->line, "other");
    put_line(plot, line, "own");
    FOR_EACH (point, &chart->points)
        if (is_on(point, line))
            put_point(plot, point);
    fputs("</svg></figure>\n", out);
}

void html_line_chart(const Page *page, const LineChart *chart)
{
    Plot plot = {.page = page, .chart = chart, .top = 1};
    FOR_EACH (point, &chart->points) {
        plot.line_count += chart_starts_line(chart, point);
        plot.name_room =
            MAX(plot.name_room, 16 + LETTER_HEIGHT * text_width(point->stop_name.text));
        if (chart->axis == AXIS_TIME && point->value > 0)
            scale_include(&plot.scale, point->value);
        if (chart->axis == AXIS_SCORE && point->value > 1)
            plot.top = 2;
    }
    fputs("<div class=\"line-chart\">\n", page->out);
    FOR_EACH (point, &chart->points)
        if (chart_starts_line(chart, point))
            put_panel(&plot, point->line);
    fputs("</div>\n", page->out);
}
