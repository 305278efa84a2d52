/* The rules of play on a board: whose result a position is, and what is legal. */
#pragma once

#include "core/game/game.h"

/* The result of a position that play can reach. */
Outcome rules_result(const Game *game, Position position);

enum { OFF_BOARD = -1 };

/* The cell in a row and a column, or OFF_BOARD. */
int shape_cell(Shape shape, int64_t row, int64_t column);

/* Appends a cell, or OFF_BOARD, to a legal game, or says why that move is illegal and which it is,
 * counting from 1. `name` is the move as it was written. */
bool rules_move(const Game *game, Moves *moves, int cell, const char *name, Error *error);

/* Whether play can reach the position; if not, says why. */
bool rules_reachable(Shape shape, Position position, Error *error);
