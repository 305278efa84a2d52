/* With gravity a board needs more than the right counts: its marks must stack up turn by turn. */
#pragma once

#include "core/base/error.h"
#include "core/game/board.h"

/* Finds moves that give the board, X's first, or says why there are none. No mark may float, and
 * the counts must be right. The last move is to be one of `last_marks`. */
bool drops_leading_to(Shape shape, Position board, Marks last_marks, Moves *moves, Error *error);
