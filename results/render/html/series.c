/* The two uses of a line chart: time across boards, and time across runs. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "results/render/html/figures.h"
#include "results/report/format.h"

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

bool html_growth_chart(const Page *page, const Timings *timings, WorkloadKind workload,
                       Error *error)
{
    const Timing *boards[MAX_POINTS];
    SeriesList series = {0};
    LineChart chart = {.description = "The time of each strategy on each board",
                       .stop_count = find_boards(timings, workload, boards),
                       .series = &series};
    if (chart.stop_count < 2)
        return true;
    bool ok = true;
    for (int stop = 0; stop < chart.stop_count; stop++) {
        const Game *game = &boards[stop]->game;
        Shape shape = game->shape;
        chart.stops[stop] = (Stop){short_text("%dx%dk%d", shape.rows, shape.columns, shape.k),
                                   short_text("%s", game->misere ? "misère" : "")};
        for (size_t i = 0; ok && i < timing_group_size(timings, boards[stop]); i++)
            ok = add_point(&series, &boards[stop][i], stop, error);
    }
    page_open_styled(page, PART_CARD, "growth");
    page_put(page, PART_SUBHEADING, "How the cost of a %s grows with the board",
             workload_case_name(workload));
    page_put(page, PART_ASIDE,
             "Nanoseconds a %s, shuffled, on a logarithmic scale. A strategy has no point on a "
             "board where it was not timed.",
             workload_case_name(workload));
    ok = ok && html_line_chart(page, &chart, error);
    page_close(page, PART_CARD);
    free(series.items);
    return ok;
}

bool html_trend_chart(const Page *page, const Trend *trend, Error *error)
{
    LineChart chart = {.description = "The time of each strategy in each run",
                       .stop_count = trend->run_count,
                       .series = &trend->series};
    bool any_quick = false;
    for (int i = 0; i < trend->run_count; i++) {
        const RunHeader *run = &trend->runs[i];
        any_quick |= run->quick;
        chart.stops[i] =
            (Stop){short_text("%s%" PRId64, trend->run_count > 10 ? "" : "run ", run->id),
                   short_text("%s%s", run->quick ? "q" : "", trend_build_mark(trend, i))};
    }
    if (!html_line_chart(page, &chart, error))
        return false;
    page_put(page, PART_ASIDE, "The scale is logarithmic.%s",
             any_quick ? " q marks a quick run, whose timings are rough." : "");
    return true;
}
