#include "enumerate/solve/internal.h"

#include <stdlib.h>

#include "core/coins/reference.h"
#include "enumerate/solve/analyse.h"

bool pairs_memory(const Game *game, int max, uint64_t *bytes, Error *error)
{
    uint64_t last = (uint64_t)max;
    uint64_t rows = 1;
    Takes takes;
    bool ok = takes_derive(game, &takes, error);
    FOR_EACH (take, &takes)
        if (take->x <= last && take->y <= last)
            rows = MAX(rows, take->x + 1);
    free(takes.items);
    *bytes = rows * (last + 1) * sizeof(Grundy);
    return ok;
}

static void add_row(Analysis *analysis, int x, const Grundy *row)
{
    static const char digits[] = GRUNDY_DIGITS;
    int side = MIN(analysis->max, MAX_MAPPED_COINS);
    for (int y = 1; x <= side && y <= side; y++)
        analysis->map[(x - 1) * side + y - 1] = digits[MIN(row[y], sizeof digits - 2)];
    uint64_t lost = 0;
    for (int y = 1; y <= analysis->max; y++)
        lost += grundy_winner(row[y]) == OUTCOME_B;
    analysis->pairs[OUTCOME_A] += (uint64_t)analysis->max - lost;
    analysis->pairs[OUTCOME_B] += lost;
}

static Pair first_winning_take(const CoinSweep *sweep, uint32_t x, uint32_t y)
{
    FOR_EACH (take, &sweep->takes)
        if (take->x <= x && take->y <= y && !coin_sweep_row(sweep, x - take->x)[y - take->y])
            return *take;
    return (Pair){0, 0};
}

bool analysis_add_winning_takes(Analysis *analysis, Error *error)
{
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, &analysis->game, (Pair){TAKE_TABLE_X, TAKE_TABLE_Y}, error);
    for (uint32_t x = 0; ok && x <= TAKE_TABLE_X; x++) {
        coin_sweep_next(&sweep);
        for (uint32_t y = 0; y <= TAKE_TABLE_Y; y++)
            analysis->winning_takes[x][y] = first_winning_take(&sweep, x, y);
    }
    coin_sweep_close(&sweep);
    return ok;
}

bool pairs_analyse(int max, Analysis *analysis, const Progress *progress, Error *error)
{
    analysis->max = max;
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, &analysis->game, (Pair){(uint32_t)max, (uint32_t)max}, error);
    for (int x = 0; ok && x <= max; x++) {
        const Grundy *row = coin_sweep_next(&sweep);
        if (x > 0)
            add_row(analysis, x, row);
        ok = progress_report(progress, (double)x / max, error);
    }
    coin_sweep_close(&sweep);
    return ok && analysis_add_winning_takes(analysis, error);
}
