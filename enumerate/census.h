/* Counting a board's move sequences without playing them. */
#pragma once

#include "core/progress.h"
#include "core/records.h"

/* Fills in `sequences` at each ply, exactly, for up to MAX_SOLVED_CELLS cells. It takes 4 MB, and
 * 1 MB a thread. */
bool census_take(const Game *game, int jobs, Ply plies[MAX_SOLVED_CELLS + 1],
                 const Progress *progress, Error *error);
