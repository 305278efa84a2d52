/* Small facts about boards that the solvers share. */
#pragma once

#include "core/board.h"

/* Sets of `marks` cells; 0 where they do not fit. */
static inline uint64_t binomial(int cells, int marks)
{
    uint64_t ways = marks >= 0 && marks <= cells;
    for (int i = 0; ways && i < marks; i++)
        ways = ways * (uint64_t)(cells - i) / (uint64_t)(i + 1);
    return ways;
}

/* Boards, legal or not: 3^cells. */
static inline uint64_t boards_of(int cells)
{
    uint64_t boards = 1;
    while (cells-- > 0)
        boards *= 3;
    return boards;
}

/* Whether `position` has all the marks of `earlier`. */
static inline bool position_extends(Position position, Position earlier)
{
    return !(earlier.marks[0] & ~position.marks[0]) && !(earlier.marks[1] & ~position.marks[1]);
}
