#include <stdlib.h>

#include "results/report/sections.h"

static void put_figures(Page *page, const Timings *timings, const Timing *like, Order order)
{
    const Timing *row = timing_find(timings, like, order, like->strategy);
    const Timing *fastest = timing_find(timings, like, order, NULL);
    const char *style = timing_is_floor(like) ? "floor" : row && row->rank == 1 ? "fastest" : "";
    page_cell(page, style, row ? figure_text(row->ns).text : "-");
    if (!page->markup->is_brief) /* A terminal has room only for the interval of the ratio. */
        page_cell(page, style, row ? interval_text(row->ns_low, row->ns_high).text : "-");
    page_cell(page, style, row && row->rank ? short_text("%d", row->rank).text : "-");
    page_cell(page, style, row ? ratio_text(row, fastest).text : "-");

    /* The floor's interval has the most digits, and would push the table past 80 columns. */
    bool shown = row && row != fastest && !(page->markup->is_brief && timing_is_floor(row));
    page_cell(page, style, shown ? interval_text(row->ratio.low, row->ratio.high).text : "-");
}

static void put_headings(Page *page, const char *order)
{
    page_cell(page, "", order);
    if (!page->markup->is_brief)
        page_cell(page, "", "95% interval");
    page_cell(page, "", "Rank");
    page_cell(page, "", "Ratio");
    page_cell(page, "", "95% interval");
}

static void put_table(Page *page, const Timings *timings, const Timing *group)
{
    page_table(page, 1, HEADINGS("Name"));
    put_headings(page, "Shuffled");
    put_headings(page, "Natural");
    page_row_end(page);
    size_t size = timing_group_size(timings, group);
    for (const Timing *row = group; row < group + size; row++) {
        Sentence name;
        TEXT_SET(name.text, "%s", row->strategy);
        if (timing_is_timed_apart(row))
            TEXT_APPEND(name.text, " (timed by %s)", row->timer);
        page_cell(page, "name", name.text);
        put_figures(page, timings, row, ORDER_SHUFFLED);
        put_figures(page, timings, row, ORDER_NATURAL);
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
}

static void put_workload(Page *page, const Timings *timings, const Timing *group)
{
    page_card(page, "", "%s, %s", group->game.name, workload_names[group->workload]);
    page_put(page, PART_ASIDE, "Nanoseconds a %s (%s%s)%s.", workload_case_names[group->workload],
             workload_captions[group->workload],
             group->max ? short_text(" up to %d", group->max).text : "",
             page->markup->is_brief ? "" : ", timed by " TIMER_GOOGLE_BENCHMARK " unless marked");
    if (page->markup->speed_chart)
        page->markup->speed_chart(page, timings, group);
    page_open(page, PART_DETAILS);
    page_put(page, PART_SUMMARY, "Intervals, ranks and ratios to the fastest");
    put_table(page, timings, group);
    page_close(page, PART_DETAILS);
    page_close(page, PART_CARD);
}

void report_speed(Page *page, const Timings *timings)
{
    if (!timings->count)
        return;
    page_section(page, "Speed");
    page_put(page, PART_EXPLANATION,
             "Each time is the median, over separate processes, of the best that each process saw. "
             "Judge by the shuffled order: in the natural one each case is much like the last, "
             "and the processor learns to guess the branches.");
    for (const Timing *group = NULL; next_shuffled_group(timings, &group);)
        put_workload(page, timings, group);
    page_put(page, PART_ASIDE,
             "Ratios are to the fastest, process by process. Rows share a rank unless their ratios "
             "tell them apart. The floor only reads each case and writes a byte.");
    page_close(page, PART_SECTION);
}

/* Gives each strategy a line through the boards, smallest first. */
static LineChart growth_of(const Page *page, const Timings *timings, WorkloadKind workload)
{
    LineChart chart = {.axis = AXIS_TIME};
    for (int cells = 1; cells <= MAX_CELLS; cells++)
        FOR_EACH (row, timings)
            if (row->workload == workload && row->order == ORDER_SHUFFLED &&
                shape_cells(row->game.shape) == cells)
                chart_add(page, &chart, row->strategy, short_text("%s", row->game.name), row->ns);
    return chart;
}

static void put_growth_row(Page *page, const LineChart *chart, const char *line)
{
    page_cell(page, "name", line);
    for (int stop = 0; stop < chart->stop_count; stop++) {
        ShortText time = {"-"};
        FOR_EACH (point, &chart->points)
            if (point->stop == stop && strcmp(point->line, line) == 0)
                time = figure_text(point->value);
        page_cell(page, "", time.text);
    }
    page_row_end(page);
}

static void put_growth(Page *page, const LineChart *chart, WorkloadKind workload)
{
    page_card(page, "growth", "Nanoseconds a %s, shuffled", workload_case_names[workload]);
    page_put(page, PART_ASIDE,
             "The scale is logarithmic. Each panel picks out one line from the "
             "others. A board that was not timed has no point.");
    page->markup->line_chart(page, chart);
    page_table(page, 1, HEADINGS("Name"));
    FOR_EACH (point, &chart->points)
        if (point->stop == page->column - 1)
            page_cell(page, "", point->stop_name.text);
    page_row_end(page);
    FOR_EACH (point, &chart->points)
        if (chart_starts_line(chart, point))
            put_growth_row(page, chart, point->line);
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

void report_growth(Page *page, const Timings *timings)
{
    bool begun = false;
    for (WorkloadKind workload = WORKLOAD_GAMES; workload <= WORKLOAD_POSITIONS; workload++) {
        LineChart chart = growth_of(page, timings, workload);
        if (page->markup->line_chart && chart.stop_count > 1) {
            if (!begun)
                page_section(page, "How the cost grows with the board");
            begun = true;
            put_growth(page, &chart, workload);
        }
        free(chart.points.items);
    }
    if (begun)
        page_close(page, PART_SECTION);
}
