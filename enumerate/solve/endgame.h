/* Values and lengths for a position with few empty cells, on a board of any size: alpha-beta search
 * that remembers its bounds from one position to the next. */
#pragma once

#include "core/game/evaluation.h"

enum { MAX_ENDGAME_CELLS = 16 };

typedef struct Endgame Endgame;

/* The bytes that it takes to serve positions of up to `reach` empty cells. */
uint64_t endgame_memory(int reach);

/* Or NULL. */
Endgame *endgame_open(const Game *game, int reach, Error *error);
void endgame_close(Endgame *endgame);

/* Fills in `length`, `move_values` and `move_lengths` for an unfinished position within reach. */
void endgame_evaluate(Endgame *endgame, Position position, Evaluation *evaluation);
