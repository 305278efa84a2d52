/* Stepping through sets of cells. */
#pragma once

#include "core/game/board.h"

/* The least set of `size` cells, which is below 64. */
static inline Marks first_of_size(int size)
{
    return cell_bit(size) - 1;
}

/* The next greater set of the same size: the lowest run of cells carries its top one up, and the
 * rest of the run drops to the bottom. The empty set is followed by the full one, to end loops. */
static inline Marks next_of_size(Marks marks)
{
    if (!marks)
        return ~(Marks)0;
    Marks carried = marks + (marks & -marks);
    return carried | (marks ^ carried) >> 2 >> first_cell(marks);
}

/* The next greater subset of `within`; after the last, the empty set. */
static inline Marks next_subset(Marks subset, Marks within)
{
    return (subset - within) & within;
}
