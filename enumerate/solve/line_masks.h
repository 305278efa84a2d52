/* Which positions of a block hold a line.
 *
 * Along a row, that depends only on one side's marks in the row half, and there are far fewer such
 * sets than rows. So each set gets one mask, which all of its rows share. */
#pragma once

#include "enumerate/solve/layout.h"

/* The lines that one side can still make, as the cells that it lacks in each half. */
typedef struct {
    int count;
    struct {
        uint16_t in_rows, in_columns;
    } lines[MAX_LINES];
} OpenLines;

/* The vectors that line_masks_build needs for any block, its working space included. */
size_t line_masks_size(const PlyLayout *layout);

/* Writes a row for each set that `side` can have in the block's row half, in the order of
 * `set_ranks`, with a bit set where it has a line. The bits past the last column are set too. */
void line_masks_build(const PlyLayout *layout, const Block *block, const Half *column_half,
                      int side, const OpenLines *lines, Vector *masks);
