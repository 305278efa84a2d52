/* How well each bot plays: a table for each game and problem, and charts if it has several. */
#include <math.h>
#include <stdlib.h>

#include "results/report/sections.h"

/* A bot, under the name that the report gives it. */
typedef struct {
    Sentence name;
    const SideMeasures *sides; /* as X and as O */
} Agent;

typedef LIST(Agent) Agents;

static bool has_figures(const SideMeasures *side)
{
    return side->played && !(isnan(side->exploitability) && isnan(side->keeps_value) &&
                             isnan(side->against_random.win));
}

/* A bot without figures, such as one that crashed, keeps its place among those that have them. */
static bool is_agent(const Verifications *all, const Verification *row)
{
    FOR_EACH (other, all)
        if ((has_figures(&other->sides[0]) || has_figures(&other->sides[1])) &&
            verifications_share_table(row, other))
            return true;
    return false;
}

/* Numbers the agents for the charts. Long names lose the folders or words that all begin with. */
static void number_names(const Page *page, Agents *agents)
{
    enum { SHORT_NAME = 24 };
    const char *first = agents->items->name.text;
    size_t start = strlen(first) > SHORT_NAME ? strlen(first) : 0;
    FOR_EACH (agent, agents)
        start = shared_start(first, agent->name.text, start, " /");
    if (start)
        page_put(page, PART_ASIDE, "Each name begins: %.*s", (int)start - (first[start - 1] == ' '),
                 first);
    FOR_EACH (agent, agents) {
        Sentence whole = agent->name;
        TEXT_SET(agent->name.text, "#%td %s", agent - agents->items + 1, whole.text + start);
    }
}

/* Draws the chart, unless it has no figure, and releases it. */
static void put_chart(const Page *page, const char *title, LineChart *chart)
{
    bool has_figure = false;
    FOR_EACH (point, &chart->points)
        has_figure |= !isnan(point->value);
    if (has_figure) {
        page_put(page, PART_CAPTION, "%s", title);
        page->markup->line_chart(page, chart);
    }
    free(chart->points.items);
}

static void put_charts(const Page *page, const Agents *agents)
{
    LineChart scores = {.axis = AXIS_SCORE};
    LineChart shares = {.axis = AXIS_SHARE};
    LineChart plies = {.axis = AXIS_SHARE};
    FOR_EACH (agent, agents) {
        ShortText number = short_text("#%td", agent - agents->items + 1);
        for (int player = 0; player < 2; player++) {
            const SideMeasures *side = &agent->sides[player];
            const char *line = player ? "as O" : "as X";
            chart_add(page, &scores, line, number, side->played ? side->exploitability : NAN);
            chart_add(page, &shares, line, number, side->played ? side->keeps_value : NAN);
        }
    }
    for (int ply = 0; ply < MAX_CELLS; ply++)
        FOR_EACH (agent, agents)
            for (const SideMeasures *side = agent->sides; side < agent->sides + 2; side++)
                if (side->played && side->plies[ply].positions)
                    chart_add(page, &plies, agent->name.text, short_text("%d", ply),
                              side->plies[ply].keeps_value);
    put_chart(page, "Exploitability, by agent", &scores);
    put_chart(page, "Moves that keep the value, by agent", &shares);
    put_chart(page, "Moves that keep the value, by ply", &plies);
}

static void put_side(Page *page, const char *name, const char *mark, const SideMeasures *side)
{
    page_cell(page, "name", name);
    page_cell(page, "", side->played ? mark : "-");
    const double figures[] = {side->exploitability, side->keeps_value, side->against_random.win,
                              side->against_random.draw, side->against_random.loss};
    for (size_t i = 0; i < LENGTH(figures); i++)
        page_cell(page, "", measure_text(side->played ? figures[i] : NAN, i > 0).text);
    page_row_end(page);
}

static void put_table(Page *page, const Agents *agents)
{
    page_table(page, 2,
               HEADINGS("Agent", "As", "Exploitability", "Keeps value", "Wins", "Draws", "Loses"));
    page_row_end(page);
    FOR_EACH (agent, agents) {
        bool has_x_row = agent->sides[0].played || !agent->sides[1].played;
        if (has_x_row)
            put_side(page, agent->name.text, "X", &agent->sides[0]);
        if (agent->sides[1].played)
            put_side(page, has_x_row ? "" : agent->name.text, "O", &agent->sides[1]);
    }
    page_close(page, PART_TABLE);
}

static void put_agents(Page *page, const Verifications *all, const Verification *first)
{
    Agents agents = {0};
    FOR_EACH (row, all)
        if (verifications_share_table(first, row))
            (void)LIST_ADD(&agents, ((Agent){verification_name(all, row), row->sides}),
                           page->error);
    /* Beside the game, the word "unbeatable" would be taken for a verdict. */
    bool is_usual = strcmp(first->problem, "unbeatable") == 0;
    page_card(page, "agents", "%s", is_usual ? first->game.name : verification_title(first).text);
    if (agents.count > 1)
        number_names(page, &agents);
    if (agents.count > 1 && page->markup->line_chart)
        put_charts(page, &agents);
    put_table(page, &agents);
    if (page->markup->is_brief)
        page_put(page, PART_ASIDE,
                 "Perfect play has an exploitability of 0, and keeps the value with every move. "
                 "Wins, draws and losses are against random play.");
    page_close(page, PART_CARD);
    free(agents.items);
}

void report_agents(Page *page, const Verifications *all)
{
    bool is_open = false;
    FOR_EACH (row, all) {
        if (!verification_starts_table(all, row) || !is_agent(all, row))
            continue;
        if (!is_open) {
            page_section(page, "Agents");
            page_put(page, PART_EXPLANATION,
                     "Exploitability is what a side loses against the best reply to it, compared "
                     "with perfect play; a win is 1 and a loss -1, so 0 is best. "
                     "Keeps value is the share of its moves that throw nothing away, in the "
                     "positions that it was asked about. Wins, draws and losses are against random "
                     "play. A dash is a figure that is not exact or was not computed.");
        }
        is_open = true;
        put_agents(page, all, row);
    }
    if (is_open)
        page_close(page, PART_SECTION);
}
