/* The reference solver: plain minimax, memoised in a table of 3^cells bytes. */
#pragma once

#include "core/game/evaluation.h"

typedef struct {
    Game game;
    uint8_t *has_line;           /* by set of marks */
    uint64_t weights[MAX_CELLS]; /* 3^cell */
    uint8_t *scores;             /* by board; 0 where play cannot reach */
} Minimax;

/* Solves every position that play can reach. Call minimax_free in every case. */
bool minimax_solve(Minimax *minimax, const Game *game, Error *error);
void minimax_free(Minimax *minimax);

/* The result under perfect play, or OUTCOME_PENDING if play cannot reach the position. */
Outcome minimax_value(const Minimax *minimax, Position position);

/* Fills in a zeroed evaluation of a position that play can reach. */
void minimax_evaluate(const Minimax *minimax, Position position, Evaluation *evaluation);
