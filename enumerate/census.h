/* Counting a board's positions and move sequences without playing them. */
#pragma once

#include "core/base/progress.h"
#include "core/records.h"

/* The bytes that census_take needs: at most 20 MB. */
uint64_t census_memory(const Game *game, int jobs);

/* Fills in `sequences` and `positions` at each ply, exactly, for up to MAX_SOLVED_CELLS cells. Both
 * are by result: unfinished positions are left under OUTCOME_PENDING, for a solver to share out. */
bool census_take(const Game *game, int jobs, Ply plies[MAX_SOLVED_CELLS + 1],
                 const Progress *progress, Error *error);
