/* How well each bot plays: a table for each game and problem, and charts if it has several. */
#include <math.h>
#include <stdlib.h>

#include "results/report/sections.h"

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

bool run_compares_agents(const Run *run)
{
    FOR_EACH (row, &run->verifications)
        if (!is_agent(&run->verifications, row))
            return false;
    return submissions_count(&run->verifications) > 1;
}

/* Measures the words and folders that every name begins with, such as a command's. */
static size_t shared_start(const Agents *agents)
{
    const char *first = agents->items->name.text;
    size_t length = agents->count > 1 ? strlen(first) : 0;
    FOR_EACH (agent, agents)
        while (length &&
               (!strchr(" /", first[length - 1]) || strncmp(first, agent->name.text, length) != 0))
            length--;
    return length;
}

/* Numbers the agents for the charts, and leaves of each name what tells it from the others. */
static void shorten_names(const Page *page, Agents *agents)
{
    size_t start = shared_start(agents);
    const char *first = agents->items->name.text;
    if (start)
        page_put(page, PART_ASIDE, "Each name begins: %.*s", (int)start - (first[start - 1] == ' '),
                 first);
    FOR_EACH (agent, agents) {
        Sentence whole = agent->name;
        TEXT_SET(agent->name.text, "#%td %s", agent - agents->items + 1, whole.text + start);
    }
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

static bool put_agents(Page *page, const Verifications *all, const Verification *first,
                       Error *error)
{
    Agents agents = {0};
    bool ok = true;
    FOR_EACH (row, all)
        if (ok && verifications_share_table(first, row))
            ok = LIST_ADD(&agents, ((Agent){verification_name(all, row), row->sides}), error);
    if (ok && agents.count) {
        page_open_styled(page, PART_CARD, "agents");
        page_put(page, PART_SUBHEADING, "%s", verification_title(first).text);
        if (agents.count > 1)
            shorten_names(page, &agents);
        if (agents.count > 1 && page->markup->agent_charts)
            page->markup->agent_charts(page, &agents);
        put_table(page, &agents);
        if (page->markup->is_brief)
            page_put(page, PART_ASIDE, "Wins, draws and losses are against random play.");
        page_close(page, PART_CARD);
    }
    free(agents.items);
    return ok;
}

bool report_agents(Page *page, const Verifications *all, Error *error)
{
    bool ok = true;
    bool is_open = false;
    FOR_EACH (row, all) {
        if (!ok || !verification_starts_table(all, row) || !is_agent(all, row))
            continue;
        if (!is_open) {
            page_open(page, PART_SECTION);
            page_put(page, PART_HEADING, "Agents");
            page_put(page, PART_EXPLANATION,
                     "Exploitability is how much less a side scores against the best reply to it "
                     "than perfect play would, with a win as 1 and a loss as -1: the best is 0. "
                     "Keeps value is the share of its moves that throw nothing away, in the "
                     "positions that it was asked about. Wins, draws and losses are against random "
                     "play. A dash is a figure that is not exact or was not computed.");
        }
        is_open = true;
        ok = put_agents(page, all, row, error);
    }
    if (is_open)
        page_close(page, PART_SECTION);
    return ok;
}
