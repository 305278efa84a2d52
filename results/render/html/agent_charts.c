/* Several agents side by side, such as the checkpoints of one training run. */
#include <math.h>

#include "results/render/html/figures.h"

typedef struct {
    const Agents *agents;
    bool is_share;
    int first_ply;
} Source;

static const char *side_name(const void *source, int side)
{
    (void)source;
    return side ? "as O" : "as X";
}

static const char *agent_name(const void *source, int agent)
{
    return ((const Source *)source)->agents->items[agent].name.text;
}

static ShortText agent_number(const void *source, int agent)
{
    (void)source;
    return short_text("%d", agent + 1);
}

static ShortText ply_number(const void *source, int stop)
{
    return short_text("%d", ((const Source *)source)->first_ply + stop);
}

static double side_figure(const void *context, int side, int agent)
{
    const Source *source = context;
    const SideMeasures *measures = &source->agents->items[agent].sides[side];
    if (!measures->played)
        return NAN;
    return source->is_share ? measures->keeps_value : measures->exploitability;
}

static double ply_share(const void *context, int agent, int stop)
{
    const Source *source = context;
    int ply = source->first_ply + stop;
    for (int side = 0; side < 2; side++) {
        const SideMeasures *measures = &source->agents->items[agent].sides[side];
        if (measures->played && measures->plies[ply].positions)
            return measures->plies[ply].keeps_value;
    }
    return NAN;
}

static void put_chart(const Page *page, const char *title, const LineChart *chart)
{
    if (!line_chart_has_points(chart))
        return;
    page_open(page, PART_PARAGRAPH);
    page_put(page, PART_STRONG, "%s", title);
    page_close(page, PART_PARAGRAPH);
    html_line_chart(page, chart);
}

void html_agent_charts(const Page *page, const Agents *agents)
{
    Source source = {.agents = agents};
    LineChart chart = {.axis = AXIS_SCORE,
                       .line_count = 2,
                       .stop_count = (int)agents->count,
                       .source = &source,
                       .line_name = side_name,
                       .stop_name = agent_number,
                       .value = side_figure};
    put_chart(page, "Exploitability, by agent", &chart);
    source.is_share = true;
    chart.axis = AXIS_SHARE;
    put_chart(page, "Moves that keep the value, by agent", &chart);

    int first = MAX_CELLS;
    int last = 0;
    for (int agent = 0; agent < (int)agents->count; agent++) {
        for (int ply = 0; ply < MAX_CELLS; ply++) {
            if (!isnan(ply_share(&source, agent, ply))) {
                first = MIN(first, ply);
                last = MAX(last, ply);
            }
        }
    }
    source.first_ply = first;
    chart = (LineChart){.axis = AXIS_SHARE,
                        .line_count = (int)agents->count,
                        .stop_count = last - first + 1,
                        .source = &source,
                        .line_name = agent_name,
                        .stop_name = ply_number,
                        .value = ply_share};
    put_chart(page, "Moves that keep the value, by ply", &chart);
}
