/* Finding runs of k marks by shifting, as `shift` does a position at a time and `simd` in lanes.
 *
 * `marks & marks >> stride` keeps the marks that start a run of two. Doing that to the result
 * with twice the stride keeps the runs of four, so k in a row takes about log2(k) steps. What is
 * left is ANDed with the cells where a line may start, which drops runs that wrap round an edge.
 */
#pragma once

#include "core/strategies/lines.h"

enum { MOST_RUN_STEPS = 6 };

typedef struct {
    int steps;
    Marks starts[4];
    uint64_t shifts[4][MOST_RUN_STEPS]; /* 0 beyond `steps`, which changes nothing */
} Runs;

/* In the host's memory, or NULL. */
const Runs *runs_plan(const everyply_host *host);

/* Non-zero if the marks hold a line. A constant `steps` lets the compiler unroll the loops. */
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
