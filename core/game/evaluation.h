/* What perfect play makes of one case. */
#pragma once

#include "core/coins/takes.h"
#include "core/game/input.h"

typedef struct Evaluation {
    /* Boards: how the game stands. Pairs: the winner, or OUTCOME_PENDING if it is unsolved. */
    Outcome result;

    /* The result under perfect play, or OUTCOME_PENDING if it is not proved. If that or anything
     * below is not proved, `unsolved` says why and what would help. Otherwise it is empty. */
    Outcome value;
    char unsolved[256];

    /* Boards. A length is the number of plies to the end, when the winner hurries and the loser
     * delays; 0 for a draw, a finished game, or where it is not proved. A move's value may be
     * proved when the position's is not, and the other way round. */
    Marks best_moves; /* every move that is proved to keep the value */
    int length;
    uint8_t move_values[MAX_CELLS];  /* an Outcome for each legal move, as in `value` */
    uint8_t move_lengths[MAX_CELLS]; /* counting that move */

    /* Pairs. The takes belong to the Evaluator, and last until its next call. */
    unsigned grundy;
    const Pair *winning_takes;
    size_t winning_take_count;
} Evaluation;
