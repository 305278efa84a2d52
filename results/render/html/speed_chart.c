/* A dot and an interval for each strategy in each order. Each row is an SVG of its own, so that a
 * long name can wrap beside it. */
#include "results/render/html/figures.h"

#include "embedded/results.h"

typedef struct {
    const Page *page;
    const Timings *timings;
    Scale scale;
    const Timing *floor; /* NULL if the floor was not timed */
} Chart;

static double percent(const Chart *chart, double ns)
{
    return 100 * scale_place(chart->scale, ns);
}

static void put_grid(const Chart *chart)
{
    FILE *out = chart->page->out;
    for (int tick = chart->scale.first; tick <= chart->scale.last; tick++) {
        double x = percent(chart, tick_value(tick));
        if (tick_style(chart->scale, tick))
            fprintf(out, "<line class=\"grid\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>", x, x);
    }
    if (chart->floor) {
        double x = percent(chart, chart->floor->ns);
        fprintf(out,
                "<rect class=\"under-floor\" width=\"%.2f%%\" height=\"100%%\"/>"
                "<line class=\"floor\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>",
                x, x, x);
    }
}

static void put_dot(const Chart *chart, const Timing *timing)
{
    const char *order = order_names[timing->order];
    const char *y = timing->order == ORDER_SHUFFLED ? "32%" : "70%";
    double low = percent(chart, timing->ns_low);
    double high = percent(chart, timing->ns_high);
    fprintf(chart->page->out,
            "\n<g class=\"%s\"><title>%s: %s ns (%s)</title>"
            "<line x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%s\" y2=\"%s\"/>"
            "<use href=\"#cap\" x=\"%.2f%%\" y=\"%s\"/><use href=\"#cap\" x=\"%.2f%%\" y=\"%s\"/>"
            "<use href=\"#%s\" x=\"%.2f%%\" y=\"%s\"/></g>",
            order, order, figure_text(timing->ns).text,
            interval_text(timing->ns_low, timing->ns_high).text, low, high, y, y, low, y, high, y,
            order, percent(chart, timing->ns), y);
}

static void put_row(const Chart *chart, const Timing *row)
{
    const Page *page = chart->page;
    const Timing *natural = timing_find(chart->timings, row, ORDER_NATURAL, row->strategy);
    fprintf(page->out, "<div class=\"row%s\"><span class=\"rank\">%s</span><span class=\"name\">",
            row->rank == 1 ? " first" : "", row->rank ? short_text("%d", row->rank).text : "");
    page_text(page, row->strategy);
    if (timing_is_timed_apart(row)) {
        fputs("<small>timed by ", page->out);
        page_text(page, row->timer);
        fputs("</small>", page->out);
    }
    fputs("</span><div class=\"plot\"><svg aria-hidden=\"true\">", page->out);
    put_grid(chart);
    put_dot(chart, row);
    if (natural)
        put_dot(chart, natural);
    fprintf(page->out,
            "</svg></div><span class=\"shuffled\">%s</span><span class=\"natural\">%s</span>"
            "</div>\n",
            figure_text(row->ns).text, natural ? figure_text(natural->ns).text : "-");
}

static void put_axis(const Chart *chart)
{
    FILE *out = chart->page->out;
    fputs("<div class=\"row axis\"><div class=\"plot\"><svg aria-hidden=\"true\">", out);
    for (int tick = chart->scale.first; tick <= chart->scale.last; tick++) {
        const char *style = tick_style(chart->scale, tick);
        if (style)
            fprintf(out, "<text class=\"middle %s\" x=\"%.1f%%\" y=\"16\">%s</text>", style,
                    percent(chart, tick_value(tick)), tick_label(tick).text);
    }
    fputs("</svg></div></div>\n", out);
}

void html_speed_chart(const Page *page, const Timings *timings, const Timing *group)
{
    Chart chart = {page, timings, {0}, timing_find(timings, group, ORDER_SHUFFLED, FLOOR_NAME)};
    FOR_EACH (timing, timings) {
        if (game_equal(&timing->game, &group->game) && timing->workload == group->workload) {
            scale_include(&chart.scale, timing->ns_low);
            scale_include(&chart.scale, timing->ns_high);
        }
    }
    fprintf(page->out, "<div class=\"speed-chart\">\n%s", embedded_speed_legend_html);
    size_t size = timing_group_size(timings, group);
    for (const Timing *row = group; row < group + size; row++)
        put_row(&chart, row);
    put_axis(&chart);
    fputs("</div>\n", page->out);
}
