#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "results/report/sections.h"

/* Tells whether a run had another compiler or other flags than the report's own. */
static bool is_other_build(const Trend *trend, const RunHeader *run)
{
    const Machine *own = &trend->runs[trend->run_count - 1].machine;
    return strcmp(run->machine.compiler, own->compiler) != 0 ||
           strcmp(run->machine.flags, own->flags) != 0;
}

static ShortText run_name(const Trend *trend, const RunHeader *run)
{
    return short_text("run %" PRId64 "%s%s", run->id, run->quick ? " q" : "",
                      is_other_build(trend, run) ? "†" : "");
}

static void put_chart(const Page *page, const Trend *trend)
{
    LineChart chart = {.axis = AXIS_TIME};
    for (int i = 0; i < trend->run_count; i++)
        FOR_EACH (series, &trend->series)
            chart_add(page, &chart, series->strategy, run_name(trend, &trend->runs[i]),
                      series->ns[i] > 0 ? series->ns[i] : NAN);
    page->markup->line_chart(page, &chart);
    free(chart.points.items);
}

static void put_table(Page *page, const Trend *trend)
{
    page_table(page, 3, HEADINGS("Run", "Date", "Label"));
    FOR_EACH (series, &trend->series)
        page_cell(page, "", series->strategy);
    page_row_end(page);
    for (int i = 0; i < trend->run_count; i++) {
        const RunHeader *run = &trend->runs[i];
        page_cell(page, "", run_name(trend, run).text);
        page_cell(page, "", short_text("%.10s", run->started).text);
        page_cell(page, "name", run->label);
        FOR_EACH (series, &trend->series)
            page_cell(page, "", series->ns[i] > 0 ? figure_text(series->ns[i]).text : "-");
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
}

static void put_trend(Page *page, const Trend *trend)
{
    const Timing *group = trend->group;
    page_card(page, "", "%s, %s", group->game.name, workload_names[group->workload]);
    page_put(page, PART_ASIDE, "Nanoseconds a %s, shuffled, in %s%d runs.",
             workload_case_names[group->workload],
             trend->run_count == MAX_POINTS ? "the latest " : "", trend->run_count);
    if (page->markup->line_chart)
        put_chart(page, trend);
    page_open(page, PART_DETAILS);
    page_put(page, PART_SUMMARY, "Each run's figures");
    put_table(page, trend);
    for (const RunHeader *run = trend->runs; run < trend->runs + trend->run_count; run++)
        if (is_other_build(trend, run))
            page_put(page, PART_ASIDE, "† Run %" PRId64 " was built with %s %s.", run->id,
                     run->machine.compiler, run->machine.flags);
    page_close(page, PART_DETAILS);
    page_close(page, PART_CARD);
}

void report_trends(Page *page, const Trends *trends)
{
    if (!trends->count)
        return;
    page_section(page, "Across runs");
    page_put(page, PART_ASIDE,
             "This run and those before it that timed the same cases on the same processor, with "
             "the same vector code. Times vary from run to run: everyply compare says whether a "
             "change is real. q marks a quick run, whose timings are rough, and † another build.%s",
             page->markup->line_chart ? " The scale is logarithmic." : "");
    FOR_EACH (trend, trends)
        put_trend(page, trend);
    page_close(page, PART_SECTION);
}
