/* What the built-in strategies share: a board's lines, worked out by arithmetic on cell numbers. */
#pragma once

#include "core/game/board.h"
#include "everyply/strategy.h"

enum { LINES_PER_BOARD = 4 * MAX_CELLS, LINES_PER_CELL = MAX_CELLS / 2 };

/* The reason to give when the host's `allocate` fails. */
#define NO_MEMORY "out of memory"

typedef struct {
    int count;
    Marks masks[LINES_PER_BOARD];
    struct {
        uint8_t count, lines[LINES_PER_CELL];
    } through[MAX_CELLS];
} Lines;

void lines_find(const everyply_host *host, Lines *lines);

/* Several strategies have a form for tic-tac-toe in which the compiler knows every constant. */
static inline bool is_tictactoe(const everyply_host *host)
{
    return host->rows == 3 && host->columns == 3 && host->k == 3;
}

/* Finding runs of k marks by shifting, as `shift` does a position at a time and `simd` in lanes.
 *
 * `marks & marks >> stride` keeps the marks that start a run of two. Doing that to the result
 * with twice the stride keeps the runs of four, so k in a row takes about log2(k) steps. What is
 * left is ANDed with the cells where a line may start, which drops runs that wrap round an edge.
 */

enum { MOST_RUN_STEPS = 6 };

typedef struct {
    int steps;
    Marks starts[4];
    uint64_t shifts[4][MOST_RUN_STEPS]; /* 0 beyond `steps`, which changes nothing */
} Runs;

/* Returns a plan in the host's memory, or NULL if the host has none. */
const Runs *runs_plan(const everyply_host *host);

/* The result is non-zero if the marks hold a line. A constant `steps` unrolls the loops. */
EVERYPLY_INLINE Marks runs_find(const Runs *runs, Marks marks, int steps)
{
    Marks found = 0;
    for (int direction = 0; direction < 4; direction++) {
        Marks run = marks;
        for (int step = 0; step < steps; step++)
            run &= run >> runs->shifts[direction][step];
        found |= run & runs->starts[direction];
    }
    return found;
}
