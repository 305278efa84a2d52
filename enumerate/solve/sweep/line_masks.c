#include "enumerate/solve/sweep/internal.h"

#include <string.h>

size_t line_masks_size(const PlyLayout *layout)
{
    size_t sets = binomial(layout->row_cells, layout->row_cells / 2);
    return (sets + 1 + MAX_HALF_CELLS + MAX_LINES) * layout->most_stride;
}

/* Writes a row that marks the padding, and then a row per cell that marks the columns with it. */
static void find_holders(const Block *block, const Half *half, int side, Vector *rows)
{
    size_t stride = block->stride;
    const Arrangement *columns = half_group(half, block->column_group);
    memset(rows, 0, (size_t)(1 + half->cells) * stride * sizeof *rows);
    for (size_t bit = 0; bit < VECTOR_BITS; bit++) {
        for (size_t at = 0; at < stride; at++) {
            size_t column = bit * stride + at;
            Marks held = column < block->columns ? (Marks)columns[column].marks[side] << 1 : 1;
            FOR_EACH_CELL (row, held)
                rows[(size_t)row * stride + at][bit / 64] |= (uint64_t)1 << bit % 64;
        }
    }
}

static void add_row(Vector *to, const Vector *from, size_t stride)
{
    for (size_t at = 0; at < stride; at++)
        to[at] |= from[at];
}

void line_masks_build(const PlyLayout *layout, const Block *block, const Half *column_half,
                      int side, const OpenLines *lines, Vector *masks)
{
    size_t stride = block->stride;
    int size = block->row_group.marks[side];
    Vector *always = masks + binomial(layout->row_cells, size) * stride;
    const Vector *holders = always + stride;
    Vector *completers = always + (size_t)(1 + column_half->cells) * stride;
    find_holders(block, column_half, side, always);

    /* The columns that complete each line, given its cells in the row half. */
    for (int line = 0; line < lines->count; line++) {
        Vector *row = completers + (size_t)line * stride;
        memset(row, 0xFF, stride * sizeof *row);
        FOR_EACH_CELL (cell, lines->lines[line].in_columns)
            for (size_t at = 0; at < stride; at++)
                row[at] &= holders[(size_t)cell * stride + at];
        if (!lines->lines[line].in_rows)
            add_row(always, row, stride);
    }

    for (Marks set = first_of_size(size); masks < always; set = next_of_size(set)) {
        memcpy(masks, always, stride * sizeof *masks);
        for (int line = 0; line < lines->count; line++) {
            Marks needed = lines->lines[line].in_rows;
            if (needed && (set & needed) == needed)
                add_row(masks, completers + (size_t)line * stride, stride);
        }
        masks += stride;
    }
}
