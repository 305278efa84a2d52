#include <inttypes.h>
#include <stdlib.h>

#include "results/report/sections.h"

enum { LISTED_TAKES = 12, CORNER_ROWS = 16 };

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

typedef void PairWriter(Page *page, const Analysis *analysis, int x, int y);

/* Ends a card with a table of the smallest pairs, which is narrow enough for a phone. */
static void put_pairs(Page *page, const Analysis *analysis, int rows, PairWriter *put_pair)
{
    int columns = MIN(analysis->max, TAKE_TABLE_X);
    page_table(page, 1, HEADINGS("y \\ x"));
    for (int x = 1; x <= columns; x++)
        page_cell(page, "", short_text("%d", x).text);
    page_row_end(page);
    for (int y = MIN(analysis->max, rows); y >= 1; y--) {
        page_cell(page, "", short_text("%d", y).text);
        for (int x = 1; x <= columns; x++)
            put_pair(page, analysis, x, y);
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

static void put_take(Page *page, const Analysis *analysis, int x, int y)
{
    Pair take = analysis->winning_takes[x][y];
    page_cell(page, "", take.x || take.y ? short_text("%u,%u", take.x, take.y).text : ".");
}

static void put_grundy(Page *page, const Analysis *analysis, int x, int y)
{
    int grundy = coin_map_grundy(analysis, x, y);
    page_cell(page, grundy ? "alice" : "bob",
              short_text("%d%s", grundy, grundy >= GRUNDY_BEYOND ? "+" : "").text);
}

static void put_winner(Page *page, const Analysis *analysis, int x, int y)
{
    bool alice = coin_map_grundy(analysis, x, y);
    page_cell(page, alice ? "alice" : "bob", alice ? "A" : "B");
}

static void put_section(Page *page, const Analysis *analysis, const Takes *takes)
{
    const uint64_t *pairs = analysis->pairs;
    page_section(page, "The game: %s", analysis->game.name);
    put_rules(page, &analysis->game.rules, takes);
    page_put(page, PART_PARAGRAPH, "With x and y from 1 to %s, Alice wins %s pair%s and Bob %s.",
             count_grouped((Count)analysis->max).text, count_grouped(pairs[OUTCOME_A]).text,
             plural(pairs[OUTCOME_A]), count_grouped(pairs[OUTCOME_B]).text);

    /* A game with one take offers no choices, so its Grundy values would only repeat who wins. */
    bool choices = takes->count > 1;
    bool brief = page->markup->is_brief;
    if (choices)
        page_put(page, PART_EXPLANATION,
                 "A pair's Grundy value is the least number, from 0 up, that is not the value of a "
                 "pair one take away. Bob wins at 0, and Alice at any other.");
    if (coin_map_side(analysis) && page->markup->coin_map)
        page->markup->coin_map(page, analysis, takes);
    if (coin_map_side(analysis) && (choices || !brief)) {
        page_card(page, "corner", "The smallest pairs: %s",
                  choices ? "Grundy values; Bob wins at 0" : "A for Alice, B for Bob");
        put_pairs(page, analysis, brief ? TAKE_TABLE_Y : CORNER_ROWS,
                  choices ? put_grundy : put_winner);
    }
    if (choices && !page->markup->coin_map) {
        page_card(page, "", "A winning take; everyply judge lists them all, for any pair");
        put_pairs(page, analysis, TAKE_TABLE_Y, put_take);
    }
    page_close(page, PART_SECTION);
}

void report_coin_game(Page *page, const Analysis *analysis)
{
    Takes takes;
    if (takes_derive(&analysis->game, &takes, page->error))
        put_section(page, analysis, &takes);
    free(takes.items);
}
