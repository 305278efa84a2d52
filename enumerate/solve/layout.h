/* Where each position's bit is kept.
 *
 * The empty cells are split into a row half and a column half. A ply is then a few dense blocks of
 * bits, one for each way to share its marks between the halves, with a row for each arrangement of
 * the row half and a column for each arrangement of the other. A row is `stride` vectors, and
 * column c is bit c / stride of vector c % stride.
 *
 * A block is computed from just two blocks of the next ply, so a ply can overwrite the next one as
 * it goes. Even plies lie at the left end of the arena and are written rightwards; odd plies lie at
 * the right end and are written leftwards. That takes about 1.3 times the largest ply, not 2.
 *
 *     | ply 8, done ->|  spent  |   ply 9, still needed   |
 */
#pragma once

#include "enumerate/solve/half.h"

enum {
    VECTOR_BITS = 256,
    MAX_SWEPT_CELLS = 2 * MAX_HALF_CELLS,
    GROUP_SPAN = MAX_HALF_CELLS + 1,
    BLOCK_COUNT = GROUP_SPAN * GROUP_SPAN, /* of a ply; most are empty */
};

/* The compiler makes this one AVX2 register, or two of SSE2 or NEON, or four words. */
typedef uint64_t Vector __attribute__((vector_size(VECTOR_BITS / 8), aligned(VECTOR_BITS / 8)));

/* Sizes and offsets are in vectors. */
typedef struct {
    Group row_group, column_group;
    size_t rows, columns, stride;
    size_t strips; /* of VECTOR_BITS rows; the last is padded */
    size_t size;
} Block;

typedef struct {
    int cells, row_cells, column_cells;
    int kept_plies; /* the first plies are not overwritten, and have a place for each side's pass */
    uint64_t shared_size, kept_size;
    uint64_t total_size;                                   /* of all plies, end to end */
    uint64_t before[MAX_SWEPT_CELLS + 2][BLOCK_COUNT + 2]; /* a ply's size up to each block */
    uint64_t starts[MAX_SWEPT_CELLS + 1];                  /* of each ply */
    uint16_t strides[MAX_SWEPT_CELLS + 1][BLOCK_COUNT];
    size_t most_stride, most_strips;
} PlyLayout;

void layout_plan(PlyLayout *layout, int cells, int kept_plies);

/* Blocks are numbered by their row group. */
static inline int block_number(Group row_group)
{
    return row_group.marks[0] * GROUP_SPAN + row_group.marks[1];
}

Block layout_block(const PlyLayout *layout, int ply, int number);

/* The number of the block that a ply must write at `step`, from 0 to BLOCK_COUNT - 1. */
static inline int layout_order(int ply, int step)
{
    return ply % 2 ? BLOCK_COUNT - 1 - step : step;
}

static inline uint64_t layout_offset(const PlyLayout *layout, int pass, int ply, int number)
{
    return layout->starts[ply] + layout->before[ply][number] +
           (pass && ply < layout->kept_plies ? layout->kept_size : 0);
}

static inline uint64_t layout_arena_size(const PlyLayout *layout)
{
    return layout->shared_size + 2 * layout->kept_size;
}

static inline size_t vectors_for(size_t bits)
{
    return (bits + VECTOR_BITS - 1) / VECTOR_BITS;
}
