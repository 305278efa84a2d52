#include "enumerate/solve/pairs.h"

#include "core/coins/reference.h"

static void add_row(Analysis *analysis, int x, const Grundy *row)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz+";
    int side = MIN(analysis->max, MAX_MAPPED_COINS);
    for (int y = 1; x <= side && y <= side; y++)
        analysis->map[(x - 1) * side + y - 1] = digits[MIN(row[y], sizeof digits - 2)];
    uint64_t lost = 0;
    for (int y = 1; y <= analysis->max; y++)
        lost += grundy_winner(row[y]) == OUTCOME_B;
    analysis->pairs[OUTCOME_A] += (uint64_t)analysis->max - lost;
    analysis->pairs[OUTCOME_B] += lost;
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
    return ok;
}
