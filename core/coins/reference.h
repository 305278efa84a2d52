/* The reference for coin games: work back from the end, over every pair and every take. It assumes
 * neither that there is just one take nor any rule of parity.
 *
 * A pair's Grundy value is the least number that is not the value of a pair one take away. The
 * player to move loses exactly where it is 0. Pairs are swept a row (one x) at a time, and only
 * the rows that a take can reach back to are kept. */
#pragma once

#include "core/coins/takes.h"

typedef uint16_t Grundy; /* never more than the number of takes */

typedef struct {
    Takes takes;    /* those that fit within the sweep */
    uint32_t x;     /* the next row */
    size_t width;   /* values in a row */
    size_t depth;   /* rows kept */
    Grundy *rows;   /* row x is at x % depth */
    uint64_t *seen; /* seen[value] is the number of the last pair that had it one take away */
} CoinSweep;

/* Prepares to sweep the pairs from (0, 0) to `last`. Call coin_sweep_close even if it fails. */
bool coin_sweep_open(CoinSweep *sweep, const Game *game, Pair last, Error *error);
void coin_sweep_close(CoinSweep *sweep);

/* Works out the next row, from x = 0, and returns it indexed by y. */
const Grundy *coin_sweep_next(CoinSweep *sweep);

/* The last row that was worked out, or one that a take reaches from it. */
const Grundy *coin_sweep_row(const CoinSweep *sweep, uint32_t x);

static inline Outcome grundy_winner(Grundy value)
{
    return value ? OUTCOME_A : OUTCOME_B;
}
