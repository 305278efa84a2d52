/* The solver's inner loops: 256 rows of one block, from the ply that follows it. */
#pragma once

#include "enumerate/solve/layout.h"

/* What all the strips of a block share. See retrograde.c for the meaning of a bit. */
typedef struct {
    Block block;
    const Half *row_half;
    int mover;
    bool misere;
    bool last_is_asked; /* whether the pass asks about the side that has just moved */
    Vector *bits;

    /* A move in the row half leads to another row of `row_children`, which has the same columns. */
    int row_move_count;
    const Vector *row_children;

    /* A move in the column half leads to another column of a block with the same rows. */
    int column_move_count;
    const uint32_t *column_moves; /* those of each column in turn */
    const Vector *column_children;
    size_t column_children_stride;

    /* For each side, a row per set of its marks in the row half: see line_masks.h. */
    const Vector *line_masks[2];
} BlockWork;

/* Writes the strip, and returns how many of its positions without a line the side in question wins.
 * `scratch` has room for the strip and for the same rows of `column_children`. */
typedef uint64_t StripSolver(const BlockWork *work, size_t strip, Vector *scratch);

/* The fastest that the EVERYPLY_CPU_* features allow. */
StripSolver *strip_solver(unsigned cpu);
