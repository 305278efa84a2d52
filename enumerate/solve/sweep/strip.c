/* A move in the row half is an OR of whole rows. A move in the column half would pick single bits
 * out of a row, so the strip is transposed: then it is an OR of whole columns, 256 rows at a time.
 *
 * The code is written once, on the compiler's generic vectors, and inlined into one function for
 * each instruction set. */
#include "enumerate/solve/sweep/internal.h"

#include "core/base/cpu.h"
#include "core/base/list.h"
#include "everyply/strategy.h"

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Vector){__VA_ARGS__})
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")

/* One step of a transposition. In each run of 2 * `width` bits, the upper half of `a` changes
 * places with the lower half of `b`. */
INLINE void exchange(Vector *a, Vector *b, size_t width)
{
    Vector first = *a;
    Vector second = *b;
    if (width == 128) {
        *a = SHUFFLE(first, second, 0, 1, 4, 5);
        *b = SHUFFLE(first, second, 2, 3, 6, 7);
    } else if (width == 64) {
        *a = SHUFFLE(first, second, 0, 4, 2, 6);
        *b = SHUFFLE(first, second, 1, 5, 3, 7);
    } else {
        uint64_t lower_halves = UINT64_MAX / (((uint64_t)1 << width) + 1);
        Vector difference = (first >> width ^ second) & lower_halves;
        *a = first ^ difference << width;
        *b = second ^ difference;
    }
}

/* The steps among `count` rows that are `apart`, done in registers. */
INLINE void exchange_rows(const Vector *from, Vector *to, size_t stride, size_t apart, size_t count)
{
    size_t gap = apart * stride;
    for (size_t start = 0; start < VECTOR_BITS * stride; start += count * gap) {
        for (size_t at = start; at < start + gap; at++) {
            Vector rows[8];
            UNROLLED
            for (size_t i = 0; i < count; i++)
                rows[i] = from[at + i * gap];
            if (apart == 1 && from != to) /* from memory: fetch the next rows, in address order */
                for (size_t i = 0; i < count; i += 2)
                    __builtin_prefetch(from + start + count * (gap + at - start) + i);
            UNROLLED
            for (size_t step = 0; step < 3; step++) {
                size_t distance = (size_t)1 << step;
                UNROLLED
                for (size_t i = 0; i < count; i++)
                    if (i & distance)
                        exchange(&rows[i - distance], &rows[i], distance * apart);
            }
            UNROLLED
            for (size_t i = 0; i < count; i++)
                to[at + i * gap] = rows[i];
        }
    }
}

/* Turns 256 rows into a vector per column, or back. `to` may be `from`. */
INLINE void transpose(const Vector *from, Vector *to, size_t stride)
{
    exchange_rows(from, to, stride, 1, 8);
    exchange_rows(to, to, stride, 8, 8);
    exchange_rows(to, to, stride, 64, 4);
}

/* Sets the bit of each position that has a good move in the column half. */
INLINE void move_in_columns(const BlockWork *work, size_t strip, Vector *good, Vector *children)
{
    int count = work->column_move_count;
    size_t stride = work->column_children_stride;
    if (count)
        transpose(work->column_children + strip * VECTOR_BITS * stride, children, stride);

    /* A full board is a draw, which is all that the side not in question wants. */
    bool draw_is_good = !count && !work->row_move_count && work->last_is_asked;
    Vector none = (Vector){0} - (uint64_t)draw_is_good;
    const uint32_t *moves = work->column_moves;
    for (size_t column = 0, columns = work->block.columns; column < columns; column++) {
        Vector any = none;
        for (int i = 0; i < count; i++)
            any |= children[*moves++];
        good[column] = any;
    }
    transpose(good, good, work->block.stride);
}

/* Counts in each word by adding neighbouring fields, which needs no special instruction. */
INLINE void add_bit_counts(Vector *counts, const Vector *bits)
{
    Vector sums = *bits - (*bits >> 1 & 0x5555555555555555);
    sums = (sums & 0x3333333333333333) + (sums >> 2 & 0x3333333333333333);
    sums = (sums + (sums >> 4)) & 0x0F0F0F0F0F0F0F0F;
    sums += sums >> 8;
    sums += sums >> 16;
    *counts += (sums + (sums >> 32)) & 0xFF;
}

/* Adds the moves in the row half to `good`, and writes the row. Returns its count of wins. */
INLINE uint64_t finish_row(const BlockWork *work, Arrangement marks, const uint32_t *moves,
                           const Vector *good, Vector *row)
{
    size_t stride = work->block.stride;
    const uint32_t *set_ranks = work->row_half->set_ranks;
    int mover = work->mover;
    const Vector *ended = work->line_masks[!mover] + set_ranks[marks.marks[!mover]] * stride;
    const Vector *illegal = work->line_masks[mover] + set_ranks[marks.marks[mover]] * stride;
    int count = work->row_move_count;
    const Vector *children[MAX_HALF_CELLS];
    for (int i = 0; i < count; i++)
        children[i] = work->row_children + moves[i] * stride;

    Vector line_wins = (Vector){0} - (uint64_t)!work->misere;
    Vector last_is_asked = (Vector){0} - (uint64_t)work->last_is_asked;
    Vector wins = {0};
    for (size_t at = 0; at < stride; at++) {
        Vector any = good[at];
        for (int i = 0; i < count; i++) {
            any |= children[i][at];
            __builtin_prefetch(&children[i][at + stride]); /* most often what the next row needs */
        }
        Vector won = (any ^ last_is_asked) & ~(ended[at] | illegal[at]);
        row[at] = (ended[at] & line_wins) | ~(ended[at] | any);
        add_bit_counts(&wins, &won);
    }
    return wins[0] + wins[1] + wins[2] + wins[3];
}

INLINE uint64_t solve_strip(const BlockWork *work, size_t strip, Vector *scratch)
{
    size_t stride = work->block.stride;
    move_in_columns(work, strip, scratch, scratch + VECTOR_BITS * stride);

    size_t first = strip * VECTOR_BITS;
    size_t count = MIN(work->block.rows - first, VECTOR_BITS);
    const Arrangement *rows = half_group(work->row_half, work->block.row_group) + first;
    uint32_t moves[VECTOR_BITS][MAX_HALF_CELLS] = {0};
    for (size_t i = 0; i < count; i++) /* first, so that their cache misses overlap */
        half_moves(work->row_half, rows[i], work->mover, moves[i]);
    uint64_t wins = 0;
    for (size_t i = 0; i < count; i++)
        wins += finish_row(work, rows[i], moves[i], scratch + i * stride,
                           work->bits + (first + i) * stride);
    return wins;
}

static uint64_t solve_portably(const BlockWork *work, size_t strip, Vector *scratch)
{
    return solve_strip(work, strip, scratch);
}

#if HAVE_AVX2
TARGET_AVX2 static uint64_t solve_with_avx2(const BlockWork *work, size_t strip, Vector *scratch)
{
    return solve_strip(work, strip, scratch);
}
#endif

StripSolver *strip_solver(unsigned cpu)
{
#if HAVE_AVX2
    if (cpu & EVERYPLY_CPU_AVX2)
        return solve_with_avx2;
#endif
    (void)cpu;
    return solve_portably;
}
