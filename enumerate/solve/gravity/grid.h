/* Bitboards for gravity. Each column has a bit for each cell, from the bottom up, and a spare bit
 * above them, so that no line runs on into the next column and no carry does. On 6x7:
 *
 *      .  .  .  .  .  .  .     the spare bits
 *      5 12 19 26 33 40 47
 *      4 11 18 25 32 39 46
 *      3 10 17 24 31 38 45
 *      2  9 16 23 30 37 44
 *      1  8 15 22 29 36 43
 *      0  7 14 21 28 35 42
 *
 * A line's cells are thus 1, 7, 6 or 8 bits apart, and one shift moves every disc along a line. */
#pragma once

#include "core/base/cpu.h"
#include "core/game/game.h"

typedef uint64_t Bits;

enum { GRID_BITS = 64, MOST_COLUMNS = GRID_BITS / 2, DIRECTIONS = 4 };

typedef struct {
    Game game;
    bool avx2; /* the functions of lines.h may use vectors */
    Bits cells, bottom;
    Bits from_top; /* the top row, the third from the top, and so on */

    /* The bits from a cell to the next, in each direction that a line fits in. Any others are 64,
     * which shifts all out of a vector's lane. */
    int directions;
    Bits steps[DIRECTIONS];

    /* The first 64 lines are numbered, and these are sets of their numbers. */
    uint64_t lines_through[GRID_BITS], vertical_lines;
} Grid;

static inline bool grid_holds(Shape shape)
{
    return (shape.rows + 1) * shape.columns <= GRID_BITS;
}

Grid grid_of(const Game *game, unsigned cpu);

Bits grid_bits(const Grid *grid, Marks marks);

/* The left column becomes the right, and so on. */
Bits grid_mirror(const Grid *grid, Bits bits);

static inline Bits lowest_bit(Bits bits)
{
    return bits & -bits;
}

static inline bool has_several(Bits bits)
{
    return bits & (bits - 1);
}

/* The lowest empty cell of each column. Adding 1 to a column carries past its discs. */
static inline Bits playable(const Grid *grid, Bits taken)
{
    return (taken + grid->bottom) & grid->cells;
}

/* Each column up to and including its lowest cell in `stops`, or all of it if it has none. */
static inline Bits up_to(const Grid *grid, Bits stops)
{
    stops |= grid->cells + grid->bottom;
    return (stops ^ (stops - grid->bottom)) & grid->cells;
}

/* The whole of each column that has a cell in `bits`. Such a cell carries into the spare bit. */
static inline Bits columns_of(const Grid *grid, Bits bits)
{
    Bits spare = (bits + grid->cells) & ~grid->cells;
    return spare - (spare >> grid->game.shape.rows);
}
