/* Every case of a game with its right answer, one at a time and in a fixed order. */
#pragma once

#include "core/game/input.h"

/* Legal move lists of one move or more, in dictionary order of their cells: 0, 01, 012, ... */
bool each_sequence(const Game *game, CaseVisitor *visit, void *context, Error *error);

/* Positions that play can reach, with their values and best moves, for up to MAX_DETAILED_CELLS
 * cells. They come by ply, then by X's marks read as a number, then by O's. */
bool each_position(const Game *game, CaseVisitor *visit, void *context, Error *error);

/* Coin pairs from (1, 1) to (max, max), by x and then y. */
bool each_pair(const Game *game, int max, CaseVisitor *visit, void *context, Error *error);
