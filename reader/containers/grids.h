/* Boards that are drawn over several lines. */
#pragma once

#include "reader/notation.h"

typedef enum {
    GRID_NOTHING,
    GRID_RULE,
    GRID_GAP, /* a blank line, which within a grid is an empty row */
    GRID_ROW,
} GridLine;

/* `numeric` says whether rows of numbers count: "0 1 2" is also a game. */
GridLine grid_line(const Notation *notation, Span line, bool numeric);

/* Whether the text, from its start, is drawn grids of numbers rather than games. */
bool grids_are_numeric(const Notation *notation, Span text);

/* Takes the grid that the text starts with, if it does. One with too few or too many rows is taken
 * too, to be refused as a whole. */
bool grid_take(const Notation *notation, Span *rest, bool numeric, Span *grid);
