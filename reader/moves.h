/* Games as people write them:
 *
 *     [[0,0],[1,1]]    (0,0) (1,1)    0,0 1,1    coordinates
 *     0 4    [0,4]    04    0,4,?,?              cell numbers
 *     a1 b2                                      squares
 */
#pragma once

#include "reader/notation.h"

typedef enum { STYLE_CELLS, STYLE_COORDINATES, STYLE_SQUARES } MoveStyle;

/* Enough for a full board and one move too many. */
enum { MAX_WRITTEN_NUMBERS = 2 * (MAX_CELLS + 1) };

/* Coordinates take two numbers a move, and so do squares: the row from 1 and the letter from 0. */
typedef struct {
    MoveStyle style;
    int count;
    int64_t numbers[MAX_WRITTEN_NUMBERS];
} WrittenMoves;

/* Returns NULL, or why the text is not a list of moves. */
const char *moves_read(const Notation *notation, Span text, WrittenMoves *written);

/* Whether the text stands in for a move that was never made, as "?" does. */
bool is_padding(Span text);
