/* Small facts about boards that the solvers share. */
#pragma once

#include "core/base/count.h"
#include "core/game/reference.h"

/* Sets of `marks` cells; 0 where they do not fit. */
static inline uint64_t binomial(int cells, int marks)
{
    uint64_t ways = marks >= 0 && marks <= cells;
    for (int i = 0; ways && i < marks; i++)
        ways = ways * (uint64_t)(cells - i) / (uint64_t)(i + 1);
    return ways;
}

/* Whether `position` has all the marks of `earlier`. */
static inline bool position_extends(Position position, Position earlier)
{
    return !(earlier.marks[0] & ~position.marks[0]) && !(earlier.marks[1] & ~position.marks[1]);
}

static inline Marks empty_cells(Shape shape, Position position)
{
    return shape_marks(shape) - position_taken(position);
}

/* The lines that the other player has not blocked. */
static inline void lines_open_to(Shape shape, Position position, int player, LineList *lines)
{
    lines->count =
        reference_lines(shape, shape_marks(shape) - position.marks[!player], lines->cells);
}

/* The cells, empty or not, that are all that `marks` lacks of some line. */
static inline Marks completing_cells(const LineList *lines, Marks marks)
{
    Marks cells = 0;
    for (int line = 0; line < lines->count; line++) {
        Marks lacking = lines->cells[line] & ~marks;
        cells |= lacking & (lacking - 1) ? 0 : lacking;
    }
    return cells;
}
