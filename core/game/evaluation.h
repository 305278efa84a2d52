/* What perfect play makes of one case. */
#pragma once

#include "core/coins/takes.h"
#include "core/game/input.h"

typedef struct {
    /* Boards: how the game stands. Pairs: the winner, or OUTCOME_PENDING if it is unsolved. */
    Outcome result;

    /* The result under perfect play; OUTCOME_PENDING if the case was too large to solve, and then
     * `unsolved` says why and what would help, and the rest is zero. */
    Outcome value;
    char unsolved[256];

    /* Boards. A length is the number of plies to the end, when the winner hurries and the loser
     * delays; 0 for a draw, a finished game, or where it was not worked out. */
    int length;
    Marks best_moves;                /* every move that keeps the value */
    uint8_t move_values[MAX_CELLS];  /* an Outcome for each empty cell of an unfinished game */
    uint8_t move_lengths[MAX_CELLS]; /* counting that move */

    /* Pairs. The takes belong to the Evaluator, and last until its next call. */
    unsigned grundy;
    const Pair *winning_takes;
    size_t winning_take_count;
} Evaluation;
