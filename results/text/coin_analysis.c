#include "results/text/coin_analysis.h"

#include <stdlib.h>

#include "core/coins/reference.h"

enum { LISTED_TAKES = 24, TABLE_ROWS = 8, VALUE_COLUMNS = 24, TAKE_COLUMNS = 12 };

static void print_takes(const TextWriter *writer, const CoinRules *rules, const Takes *takes)
{
    char line[1024];
    TEXT_SET(line, "There are x coins of %u and y of %u. ", rules->coins[0], rules->coins[1]);
    if (takes->count == 0)
        TEXT_APPEND(line, "No take is possible");
    else if (takes->count == 1)
        TEXT_APPEND(line, "The only take is");
    else
        TEXT_APPEND(line, "The %zu takes are", takes->count);
    for (size_t i = 0; i < MIN(takes->count, LISTED_TAKES); i++)
        TEXT_APPEND(line, " [%u,%u]", takes->items[i].x, takes->items[i].y);
    if (takes->count > LISTED_TAKES)
        TEXT_APPEND(line, " and %zu more", takes->count - LISTED_TAKES);
    TEXT_APPEND(line, takes->count == 1
                          ? ", so Alice wins when it can be made an odd number of times."
                          : ".");
    write_paragraph(writer, STYLE_PLAIN, "  ", line);
}

static void print_winners(const TextWriter *writer, const Analysis *analysis)
{
    char line[256];
    TEXT_SET(line, "With x and y from 1 to %s, Alice wins %s pair%s and Bob %s.",
             count_grouped((Count)analysis->max).text,
             count_grouped(analysis->pairs[OUTCOME_A]).text, plural(analysis->pairs[OUTCOME_A]),
             count_grouped(analysis->pairs[OUTCOME_B]).text);
    write_paragraph(writer, STYLE_PLAIN, "  ", line);
}

typedef ShortText Table[TABLE_ROWS][VALUE_COLUMNS];

static void print_table(const TextWriter *writer, const char *title, Table table, int max,
                        int columns)
{
    int width = 3 * VALUE_COLUMNS / columns;
    write_text(writer, STYLE_PLAIN, "\n  %s\n", title);
    write_text(writer, STYLE_FAINT, "  y\\x");
    for (int x = 1; x <= MIN(max, columns); x++)
        write_text(writer, STYLE_FAINT, "%*d", width, x);
    for (int y = 1; y <= MIN(max, TABLE_ROWS); y++) {
        write_text(writer, STYLE_FAINT, "\n  %-3d", y);
        for (int x = 1; x <= MIN(max, columns); x++)
            write_text(writer, STYLE_PLAIN, "%*s", width, table[y - 1][x - 1].text);
    }
    write_text(writer, STYLE_PLAIN, "\n");
}

static void print_values(const TextWriter *writer, const Analysis *analysis)
{
    int side = MIN(analysis->max, MAX_MAPPED_COINS);
    Table table;
    for (int x = 0; x < MIN(side, VALUE_COLUMNS); x++)
        for (int y = 0; y < MIN(side, TABLE_ROWS); y++)
            table[y][x] = short_text("%c", analysis->map[x * side + y]);
    print_table(writer, "Grundy values, in base 36; Bob wins where it is 0:", table, side,
                VALUE_COLUMNS);
}

static ShortText winning_take(const CoinSweep *sweep, uint32_t x, uint32_t y)
{
    FOR_EACH (take, &sweep->takes)
        if (take->x <= x && take->y <= y && !coin_sweep_row(sweep, x - take->x)[y - take->y])
            return short_text("%u,%u", take->x, take->y);
    return short_text(".");
}

/* A take may leave none of a coin, and the map starts at 1, so this corner is worked out again. */
static bool print_winning_takes(const TextWriter *writer, const Analysis *analysis, Error *error)
{
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, &analysis->game, (Pair){TAKE_COLUMNS, TABLE_ROWS}, error);
    Table table;
    for (uint32_t x = 0; ok && x <= TAKE_COLUMNS; x++) {
        coin_sweep_next(&sweep);
        for (uint32_t y = 1; x > 0 && y <= TABLE_ROWS; y++)
            table[y - 1][x - 1] = winning_take(&sweep, x, y);
    }
    coin_sweep_close(&sweep);
    if (ok)
        print_table(writer, "A winning take; `everyply judge` lists them all, for any pair:", table,
                    analysis->max, TAKE_COLUMNS);
    return ok;
}

void text_coin_analysis(const TextWriter *writer, const Analysis *analysis)
{
    Error error;
    Takes takes;
    bool ok = takes_derive(&analysis->game, &takes, &error);
    if (ok)
        print_takes(writer, &analysis->game.rules, &takes);
    print_winners(writer, analysis);
    if (ok && takes.count > 1) {
        print_values(writer, analysis);
        ok = print_winning_takes(writer, analysis, &error);
    }
    if (!ok)
        write_paragraph(writer, STYLE_WARNING, "  The takes cannot be shown: ", error.message);
    free(takes.items);
}
