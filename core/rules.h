/* The rules of play on a board: whose result a position is, and what is legal. */
#pragma once

#include "core/game.h"

/* The result of a position that play can reach. */
Outcome rules_result(const Game *game, Position position);

/* Appends a move to a legal game, or says why it is illegal and names it, counting from 1. */
bool rules_move(const Game *game, Moves *moves, int64_t row, int64_t column, Error *error);

enum { OFF_BOARD = -1 };

/* The cell in a row and a column, or OFF_BOARD. */
int shape_cell(Shape shape, int64_t row, int64_t column);

/* Like rules_move, for a cell or OFF_BOARD. `name` is the move as it was written. */
bool rules_move_to(const Game *game, Moves *moves, int cell, const char *name, Error *error);

/* Whether play can reach the position; if not, says why. */
bool rules_reachable(Shape shape, Position position, Error *error);
