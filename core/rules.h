/* The rules of play on a board: whose result a position is, and what is legal. */
#pragma once

#include "core/game.h"

/* The result of a position that play can reach. */
Outcome rules_result(const Game *game, Position position);

/* Appends a move to a legal game, or says why it is illegal and names it, counting from 1. */
bool rules_move(const Game *game, Moves *moves, int64_t row, int64_t column, Error *error);

/* Whether play can reach the position; if not, says why. */
bool rules_reachable(Shape shape, Position position, Error *error);
