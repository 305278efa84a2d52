/* Half of the cells, and a number for each way to mark them.
 *
 * Arrangements are grouped by how many marks each side has, and ranked within their group. They
 * keep the order of their codes, so that neighbours have neighbouring children. */
#pragma once

#include "core/base/error.h"
#include "core/game/board.h"
#include "enumerate/solve/boards.h"

enum { MAX_HALF_CELLS = 16 };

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

/* 0 where the marks do not fit. */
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
