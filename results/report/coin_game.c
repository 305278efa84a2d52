#include <inttypes.h>
#include <stdlib.h>

#include "results/report/sections.h"

enum { LISTED_TAKES = 12, CORNER_ROWS = 16, CORNER_COLUMNS = 20, BRIEF_ROWS = TAKE_TABLE_Y };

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

static void start_pairs_table(Page *page, int columns)
{
    page_table(page, 1, HEADINGS("y \\ x"));
    for (int x = 1; x <= columns; x++)
        page_cell(page, "", short_text("%d", x).text);
    page_row_end(page);
}

static void put_winning_takes(Page *page, const Analysis *analysis)
{
    int columns = MIN(analysis->max, TAKE_TABLE_X);
    page_open(page, PART_CARD);
    page_put(page, PART_SUBHEADING, "A winning take; everyply judge lists them all, for any pair");
    start_pairs_table(page, columns);
    for (int y = MIN(analysis->max, TAKE_TABLE_Y); y >= 1; y--) {
        page_cell(page, "", short_text("%d", y).text);
        for (int x = 1; x <= columns; x++) {
            Pair take = analysis->winning_takes[x][y];
            page_cell(page, "", take.x || take.y ? short_text("%u,%u", take.x, take.y).text : ".");
        }
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

/* A game with one take offers no choices, so its Grundy values would only repeat who wins. */
static void put_corner(Page *page, const Analysis *analysis, int side, bool choices)
{
    int columns = MIN(side, CORNER_COLUMNS);
    page_open_styled(page, PART_CARD, "corner");
    page_put(page, PART_SUBHEADING, "The smallest pairs%s",
             page->markup->is_brief ? ": Grundy values; Bob wins at 0" : "");
    page_put(page, PART_EXPLANATION, "A column for each x and a row for each y. %s",
             choices ? GRUNDY_EXPLANATION : "A is a win for Alice, and B for Bob.");
    start_pairs_table(page, columns);
    for (int y = MIN(side, page->markup->is_brief ? BRIEF_ROWS : CORNER_ROWS); y >= 1; y--) {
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

static void put_totals(const Page *page, const Analysis *analysis)
{
    const uint64_t *pairs = analysis->pairs;
    if (page->markup->is_brief) {
        page_put(page, PART_PARAGRAPH,
                 "With x and y from 1 to %s, Alice wins %s pair%s and Bob %s.",
                 count_grouped((Count)analysis->max).text, count_grouped(pairs[OUTCOME_A]).text,
                 plural(pairs[OUTCOME_A]), count_grouped(pairs[OUTCOME_B]).text);
        return;
    }
    page_open_styled(page, PART_FACTS, "totals");
    page_fact(page, short_text("Pairs up to %d", analysis->max).text,
              count_grouped(pairs[OUTCOME_A] + pairs[OUTCOME_B]).text);
    page_fact(page, "Alice wins", count_grouped(pairs[OUTCOME_A]).text);
    page_fact(page, "Bob wins", count_grouped(pairs[OUTCOME_B]).text);
    page_close(page, PART_FACTS);
}

static void put_section(Page *page, const Analysis *analysis, const Takes *takes)
{
    bool brief = page->markup->is_brief;
    bool choices = takes->count > 1;
    page_open(page, PART_SECTION);
    page_put(page, PART_HEADING, "The game: %s", analysis->game.name);
    put_rules(page, &analysis->game.rules, takes);
    put_totals(page, analysis);
    int side = coin_map_side(analysis);
    if (side && page->markup->coin_map)
        page->markup->coin_map(page, analysis, takes);
    if (side && (choices || !brief))
        put_corner(page, analysis, side, choices);
    if (choices && !page->markup->coin_map)
        put_winning_takes(page, analysis);
    page_close(page, PART_SECTION);
}

bool report_coin_game(Page *page, const Analysis *analysis, Error *error)
{
    Takes takes;
    bool ok = takes_derive(&analysis->game, &takes, error);
    if (ok)
        put_section(page, analysis, &takes);
    free(takes.items);
    return ok;
}
