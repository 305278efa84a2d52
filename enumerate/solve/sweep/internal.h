/* The parts of the sweep: half.c, layout.c, line_masks.c, strip.c and the rest, in that order. */
#pragma once

#include <stdatomic.h>

#include "core/base/count.h"
#include "core/game/reference.h"
#include "enumerate/solve/sweep/retrograde.h"

/* Half of the cells, and a number for each way to mark them.
 *
 * Arrangements are grouped by how many marks each side has, and ranked within their group. They
 * keep the order of their codes, so that neighbours have neighbouring children. */

enum { MAX_HALF_CELLS = MAX_SWEPT_CELLS / 2 };

/* Each side's cells within one half. */
typedef struct {
    uint16_t marks[2];
} Arrangement;

/* Each side's number of marks within one half. */
typedef struct {
    int marks[2];
} Group;

typedef struct {
    int cells;
    uint32_t *codes;     /* by set: the sum of 3^cell */
    uint32_t *set_ranks; /* by set: its place among the sets of its size */
    uint32_t *ranks;     /* by code, in which the second side's marks count double */
    Arrangement *arrangements;
    uint32_t starts[MAX_HALF_CELLS + 1][MAX_HALF_CELLS + 1]; /* of each group, in `arrangements` */
} Half;

/* Call half_close in every case. */
bool half_open(Half *half, int cells, Error *error);
void half_close(Half *half);

/* The bytes that half_open takes. */
uint64_t half_memory(int cells);

/* Returns the number of arrangements in a group, which is 0 if the marks do not fit. */
uint64_t group_size(int cells, Group group);

static inline const Arrangement *half_group(const Half *half, Group group)
{
    return half->arrangements + half->starts[group.marks[0]][group.marks[1]];
}

static inline uint32_t half_code(const Half *half, Arrangement arrangement)
{
    return half->codes[arrangement.marks[0]] + 2 * half->codes[arrangement.marks[1]];
}

/* Writes the rank of the arrangement after each move of `mover`. */
static inline void half_moves(const Half *half, Arrangement from, int mover, uint32_t *ranks)
{
    uint32_t code = half_code(half, from);
    Marks empty = cell_bit(half->cells) - 1 - from.marks[0] - from.marks[1];
    for (; empty; empty &= empty - 1)
        *ranks++ = half->ranks[code + (half->codes[empty & -empty] << mover)];
}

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

enum {
    VECTOR_BITS = 256,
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

/* Which positions of a block hold a line.
 *
 * Along a row, that depends only on one side's marks in the row half, and there are far fewer such
 * sets than rows. So each set gets one mask, which all of its rows share. */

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

/* The solver's inner loops: 256 rows of one block, from the ply that follows it. */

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

    /* For each side, a row per set of its marks in the row half: see line_masks_build. */
    const Vector *line_masks[2];
} BlockWork;

/* Writes the strip, and returns how many of its positions without a line the side in question wins.
 * `scratch` has room for the strip and for the same rows of `column_children`. */
typedef uint64_t StripSolver(const BlockWork *work, size_t strip, Vector *scratch);

/* The fastest that the EVERYPLY_CPU_* features allow. */
StripSolver *strip_solver(unsigned cpu);

/* The sweep itself, in retrograde.c, and the passes that find lengths, in lengths.c. */

typedef struct {
    uint32_t wins;
    bool changed; /* since the pass before */
} StripCount;

typedef struct Lengths Lengths;

struct Retrograde {
    Shape shape;
    Position root;
    int first_player; /* the player who is side 0 */
    bool misere;
    OpenLines lines[2];
    PlyLayout layout;
    Half row_half, column_half;
    int jobs;
    StripSolver *solve_strip;

    /* One mapping holds all of these. */
    size_t mapped_bytes;
    Vector *arena, *line_masks[2], *scratch;
    uint32_t *column_moves;

    BlockWork work;
    uint64_t vectors_done, vectors_to_do; /* for reports of progress */
    Lengths *lengths;                     /* NULL unless they are counted */
    StripCount *strip_counts;             /* those of `work`, if lengths are counted */
    atomic_uint_fast64_t *counter;        /* the one of `wins` that `work` adds to */
    atomic_uint_fast64_t wins[MAX_SWEPT_CELLS + 1][2];
};

/* Solves a ply from the next one, for the pass that asks about `side`. At the ply `horizon` no
 * more moves are made, so an unfinished position there is no win. */
bool sweep_ply(Retrograde *solver, int side, int ply, int horizon, const Progress *progress,
               Error *error);

static inline Vector *block_bits(const Retrograde *solver, int pass, int ply, Group row_group)
{
    return solver->arena + layout_offset(&solver->layout, pass, ply, block_number(row_group));
}

/* Whether the side that the pass asks about wins the position in one column of a row. */
static inline bool row_has_win(const Vector *row, uint32_t stride, uint32_t column, int pass,
                               int ply)
{
    uint32_t bit = column / stride;
    return (row[column % stride][bit / 64] >> bit % 64 & 1) == (ply % 2 != pass);
}

uint64_t lengths_memory(const PlyLayout *layout);

/* Makes all the passes, the two whole ones among them. Call lengths_free even if it fails. */
bool lengths_sweep(Retrograde *solver, const Progress *progress, Error *error);
void lengths_free(Lengths *lengths);

/* Returns the counts of a block's strips, or NULL if `lengths` is NULL. */
StripCount *lengths_strips(const Lengths *lengths, int ply, int number);
