/* Line charts of time: across boards, and across runs. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/format.h"
#include "results/render/html/figures.h"

typedef struct {
    int stop_count;
    ShortText stops[MAX_POINTS];
    const SeriesList *series;
} Times;

static const char *strategy_of(const void *times, int line)
{
    return ((const Times *)times)->series->items[line].strategy;
}

static ShortText stop_of(const void *times, int stop)
{
    return ((const Times *)times)->stops[stop];
}

static double time_of(const void *times, int line, int stop)
{
    double ns = ((const Times *)times)->series->items[line].ns[stop];
    return ns > 0 ? ns : NAN;
}

static void put_chart(const Page *page, const Times *times)
{
    html_line_chart(page, &(LineChart){AXIS_TIME, (int)times->series->count, times->stop_count,
                                       times, strategy_of, stop_of, time_of});
}

/* Collects the first timing of each board's group, smallest board first, and counts them. */
static int find_boards(const Timings *timings, WorkloadKind workload,
                       const Timing *boards[MAX_POINTS])
{
    int count = 0;
    for (int cells = 1; cells <= MAX_CELLS; cells++)
        for (const Timing *group = NULL; next_shuffled_group(timings, &group);)
            if (group->workload == workload && shape_cells(group->game.shape) == cells &&
                count < MAX_POINTS)
                boards[count++] = group;
    return count;
}

static bool add_point(SeriesList *list, const Timing *timing, int stop, Error *error)
{
    size_t i = 0;
    while (i < list->count && strcmp(list->items[i].strategy, timing->strategy) != 0)
        i++;
    if (i == list->count && !LIST_ADD(list, (Series){.strategy = timing->strategy}, error))
        return false;
    list->items[i].ns[stop] = timing->ns;
    return true;
}

static void put_values(Page *page, const Times *chart)
{
    page_table(page, 1, HEADINGS("Name"));
    for (int stop = 0; stop < chart->stop_count; stop++)
        page_cell(page, "", chart->stops[stop].text);
    page_row_end(page);
    FOR_EACH (series, chart->series) {
        page_cell(page, "name", series->strategy);
        for (int stop = 0; stop < chart->stop_count; stop++)
            page_cell(page, "", series->ns[stop] > 0 ? figure_text(series->ns[stop]).text : "-");
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
}

bool html_growth_chart(Page *page, const Timings *timings, WorkloadKind workload, Error *error)
{
    const Timing *boards[MAX_POINTS];
    SeriesList series = {0};
    Times chart = {.stop_count = find_boards(timings, workload, boards), .series = &series};
    if (chart.stop_count < 2)
        return true;
    bool ok = true;
    for (int stop = 0; stop < chart.stop_count; stop++) {
        chart.stops[stop] = short_text("%s", boards[stop]->game.name);
        for (size_t i = 0; ok && i < timing_group_size(timings, boards[stop]); i++)
            ok = add_point(&series, &boards[stop][i], stop, error);
    }
    page_open_styled(page, PART_CARD, "growth");
    page_put(page, PART_SUBHEADING, "How the cost of a %s grows with the board",
             workload_case_names[workload]);
    page_put(page, PART_ASIDE,
             "Nanoseconds a %s, shuffled, on a logarithmic scale. Each panel picks out one line "
             "from the others. A board that was not timed has no point.",
             workload_case_names[workload]);
    put_chart(page, &chart);
    put_values(page, &chart);
    page_close(page, PART_CARD);
    free(series.items);
    return ok;
}

void html_trend_chart(const Page *page, const Trend *trend)
{
    Times chart = {.stop_count = trend->run_count, .series = &trend->series};
    bool any_quick = false;
    for (int i = 0; i < trend->run_count; i++) {
        const RunHeader *run = &trend->runs[i];
        any_quick |= run->quick;
        chart.stops[i] = short_text("run %" PRId64 "%s%s", run->id, run->quick ? " q" : "",
                                    trend_build_mark(trend, i));
    }
    put_chart(page, &chart);
    page_put(page, PART_ASIDE, "The scale is logarithmic.%s",
             any_quick ? " q marks a quick run, whose timings are rough." : "");
}
