/* Finding lines by shifts. A line is known by its lowest bit, its start. Each function is given
 * first in plain C for any k, and then for k = 4 with a direction in each lane of an AVX2 register.
 * `avx2` is a constant wherever they are inlined, so choosing costs nothing. */
#pragma once

#include "enumerate/solve/gravity/grid.h"

#define INLINE static inline __attribute__((always_inline))

static inline Bits line_starts(Bits cells, Bits step, int k)
{
    for (int length = 1; length < k; length++)
        cells &= cells >> step;
    return cells;
}

static inline Bits line_cells(Bits starts, Bits step, int k)
{
    for (int length = 1; length < k; length++)
        starts |= starts << step;
    return starts;
}

static inline Bits plain_threats(const Grid *grid, Bits discs, int k)
{
    Bits cells = 0;
    for (int direction = 0; direction < grid->directions; direction++) {
        Bits whole = discs;
        Bits lacking_one = ~discs;
        Bits next = discs;
        for (int length = 1; length < k; length++) {
            next >>= grid->steps[direction];
            lacking_one = (lacking_one & next) | (whole & ~next);
            whole &= next;
        }
        cells |= line_cells(lacking_one, grid->steps[direction], k);
    }
    return cells;
}

static inline Bits plain_on_lines(const Grid *grid, Bits cells, int k)
{
    Bits found = 0;
    for (const Bits *step = grid->steps; step < grid->steps + grid->directions; step++)
        found |= line_cells(line_starts(cells, *step, k), *step, k);
    return found;
}

static inline bool plain_has_clear_line(const Grid *grid, Bits cells, Bits rival, int k)
{
    Bits starts = 0;
    for (const Bits *step = grid->steps; step < grid->steps + grid->directions; step++)
        starts |= line_starts(cells, *step, k) & ~(line_starts(rival, *step, k) << 1);
    return starts;
}

#if HAVE_AVX2
#include <immintrin.h>

#define VECTOR TARGET_AVX2 static inline

VECTOR __m256i in_each_lane(Bits bits)
{
    return _mm256_set1_epi64x((long long)bits);
}

VECTOR Bits in_any_lane(__m256i lanes)
{
    __m128i half = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
    return (Bits)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

VECTOR __m256i lane_steps(const Grid *grid)
{
    return _mm256_loadu_si256((const __m256i *)grid->steps);
}

VECTOR __m256i lane_starts(Bits cells, __m256i step)
{
    __m256i pairs = in_each_lane(cells) & _mm256_srlv_epi64(in_each_lane(cells), step);
    return pairs & _mm256_srlv_epi64(pairs, step + step);
}

/* A cell completes a line if it has two discs on one side, and a third beyond them or opposite. */
VECTOR Bits avx2_threats(const Grid *grid, Bits discs)
{
    __m256i step = lane_steps(grid);
    __m256i before = _mm256_sllv_epi64(in_each_lane(discs), step);
    __m256i after = _mm256_srlv_epi64(in_each_lane(discs), step);
    __m256i two_before = before & _mm256_sllv_epi64(before, step);
    __m256i two_after = after & _mm256_srlv_epi64(after, step);
    return in_any_lane((two_before & (after | _mm256_sllv_epi64(two_before, step))) |
                       (two_after & (before | _mm256_srlv_epi64(two_after, step))));
}

VECTOR Bits avx2_on_lines(const Grid *grid, Bits cells)
{
    __m256i step = lane_steps(grid);
    __m256i found = lane_starts(cells, step);
    found |= _mm256_sllv_epi64(found, step);
    return in_any_lane(found | _mm256_sllv_epi64(found, step + step));
}

VECTOR bool avx2_has_clear_line(const Grid *grid, Bits cells, Bits rival)
{
    __m256i step = lane_steps(grid);
    return !_mm256_testc_si256(_mm256_slli_epi64(lane_starts(rival, step), 1),
                               lane_starts(cells, step));
}

#define TWINS(name, ...)                                                                           \
    (avx2 ? avx2_##name(grid, __VA_ARGS__) : plain_##name(grid, __VA_ARGS__, grid->game.shape.k))
#else
#define TWINS(name, ...) ((void)avx2, plain_##name(grid, __VA_ARGS__, grid->game.shape.k))
#endif

/* The empty cells that would give `discs` a line. */
INLINE Bits threats(const Grid *grid, bool avx2, Bits discs, Bits empty)
{
    return TWINS(threats, discs) & empty;
}

/* The cells of all the lines that lie within `cells`. */
INLINE Bits on_lines(const Grid *grid, bool avx2, Bits cells)
{
    return TWINS(on_lines, cells);
}

/* Whether `cells` hold a line that does not lie directly on top of a line within `rival`. */
INLINE bool has_clear_line(const Grid *grid, bool avx2, Bits cells, Bits rival)
{
    return TWINS(has_clear_line, cells, rival);
}
