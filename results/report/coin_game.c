#include <inttypes.h>
#include <stdlib.h>

#include "results/report/coin_map.h"
#include "results/report/findings.h"
#include "results/report/sections.h"

enum { LISTED_TAKES = 12, CORNER_ROWS = 16, CORNER_COLUMNS = 20 };

static void put_rules(const Page *page, const CoinRules *rules, const Takes *takes)
{
    Sentence text;
    TEXT_SET(text.text,
             "There are x coins worth %" PRIu32 " and y worth %" PRIu32 ". Alice moves first. A "
             "turn takes coins worth exactly ",
             rules->coins[0], rules->coins[1]);
    for (int i = 0; i < rules->target_count; i++)
        TEXT_APPEND(text.text, "%s%" PRIu32,
                    list_joint((size_t)i, (size_t)rules->target_count, " or "), rules->targets[i]);
    TEXT_APPEND(text.text, ", and a player who cannot loses. ");
    if (takes->count == 0)
        TEXT_APPEND(text.text, "No take is ever possible");
    else if (takes->count == 1)
        TEXT_APPEND(text.text, "The only take (x,y) is ");
    else
        TEXT_APPEND(text.text, "The %zu takes (x,y) are ", takes->count);
    for (size_t i = 0; i < MIN(takes->count, LISTED_TAKES); i++)
        TEXT_APPEND(text.text, "%s(%" PRIu32 ",%" PRIu32 ")", list_joint(i, takes->count, " and "),
                    takes->items[i].x, takes->items[i].y);
    if (takes->count > LISTED_TAKES)
        TEXT_APPEND(text.text, " and %zu more", takes->count - LISTED_TAKES);
    page_put(page, PART_PARAGRAPH, "%s.", text.text);
}

/* With one take there is nothing to choose, and a Grundy value says no more than the winner. */
static void put_corner(Page *page, const Analysis *analysis, int side, bool choices)
{
    int columns = MIN(side, CORNER_COLUMNS);
    page_open_styled(page, PART_CARD, "corner");
    page_put(page, PART_SUBHEADING, "The smallest pairs");
    page_put(page, PART_ASIDE, "A column for each x and a row for each y. %s",
             choices ? "Each cell has the Grundy value: the least number, from 0 up, that is not "
                       "the value of a pair one take away. Bob wins at 0, and Alice at any other."
                     : "A is a win for Alice, and B for Bob.");
    page_table(page, 1, HEADINGS("y \\ x"));
    for (int x = 1; x <= columns; x++)
        page_cell(page, "", short_text("%d", x).text);
    page_row_end(page);
    for (int y = MIN(side, CORNER_ROWS); y >= 1; y--) {
        page_cell(page, "", short_text("%d", y).text);
        for (int x = 1; x <= columns; x++) {
            int grundy = coin_map_grundy(analysis, side, x, y);
            ShortText value = short_text("%d%s", grundy, grundy >= GRUNDY_BEYOND ? "+" : "");
            page_cell(page, grundy ? "alice" : "bob", choices ? value.text : grundy ? "A" : "B");
        }
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

static void put_section(Page *page, const Run *run, const Analysis *analysis, const Takes *takes)
{
    const uint64_t *pairs = analysis->pairs;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "The game: %s", analysis->game.name);
    put_rules(page, &analysis->game.rules, takes);
    page_open_styled(page, PART_FACTS, "totals");
    page_fact(page, short_text("Pairs up to %d", analysis->max).text,
              count_grouped(pairs[OUTCOME_A] + pairs[OUTCOME_B]).text);
    page_fact(page, "Alice wins", count_grouped(pairs[OUTCOME_A]).text);
    page_fact(page, "Bob wins", count_grouped(pairs[OUTCOME_B]).text);
    page_close(page, PART_FACTS);
    int side = coin_map_side(analysis);
    if (side && page->markup->coin_map)
        page->markup->coin_map(page, analysis, takes);
    if (side)
        put_corner(page, analysis, side, takes->count > 1);
    Sentence simulation = finding_simulation(run, &analysis->game);
    if (*simulation.text) {
        page_open(page, PART_CARD);
        page_put(page, PART_SUBHEADING, "Simulation against the formula");
        page_put(page, PART_PARAGRAPH, "%s", simulation.text);
        page_close(page, PART_CARD);
    }
    page_close(page, PART_SECTION);
}

bool report_coin_game(Page *page, const Run *run, const Analysis *analysis, Error *error)
{
    Takes takes;
    bool ok = takes_derive(&analysis->game, &takes, error);
    if (ok)
        put_section(page, run, analysis, &takes);
    free(takes.items);
    return ok;
}
