/* A pass that begins at an earlier ply, its horizon, asks whether a side can win by that ply. A
 * position's length is the least horizon that it is won by, less its own ply. So with a pass for
 * each horizon in turn, the growth of a ply's count of wins is the number that have one length.
 *
 * Each pass overwrites the one before, so an example is found in two steps. Counts by strip show a
 * strip that has gained a win, and it is copied. At the end the pass before is made again. */
#include <stdlib.h>
#include <string.h>

#include "enumerate/solve/sweep/internal.h"

struct Lengths {
    uint64_t counts[MAX_SWEPT_CELLS + 1][2]; /* by length and side */
    size_t first_strips[MAX_SWEPT_CELLS + 1][BLOCK_COUNT];
    StripCount *strips;
    struct {
        int length, side, ply, number;
        size_t strip;
        Vector *bits;
    } longest;
};

/* Returns how many strips there are. If `lengths` is not NULL, it notes where each block's begin.
 */
static size_t number_strips(const PlyLayout *layout, Lengths *lengths)
{
    size_t count = 0;
    for (int ply = 0; ply <= layout->cells; ply++) {
        for (int number = 0; number < BLOCK_COUNT; number++) {
            if (lengths)
                lengths->first_strips[ply][number] = count;
            count += layout_block(layout, ply, number).strips;
        }
    }
    return count;
}

static size_t strip_bytes(size_t stride)
{
    return VECTOR_BITS * stride * sizeof(Vector);
}

uint64_t lengths_memory(const PlyLayout *layout)
{
    return sizeof(Lengths) + number_strips(layout, NULL) * sizeof(StripCount) +
           strip_bytes(layout->most_stride);
}

void lengths_free(Lengths *lengths)
{
    if (!lengths)
        return;
    free(lengths->strips);
    free(lengths->longest.bits);
    free(lengths);
}

StripCount *lengths_strips(const Lengths *lengths, int ply, int number)
{
    return lengths ? lengths->strips + lengths->first_strips[ply][number] : NULL;
}

/* A side wins at every second ply: after its own move or, in misère, after the other's. */
static int first_horizon(const Retrograde *solver, int side)
{
    return side == solver->misere ? 1 : 2;
}

static uint64_t pass_size(const PlyLayout *layout, int horizon, int last_ply)
{
    uint64_t size = 0;
    for (int ply = MIN(horizon, layout->cells); ply >= last_ply; ply--)
        size += layout->before[ply][BLOCK_COUNT];
    return size;
}

static const Vector *strip_bits(const Retrograde *solver, int side, int ply, const Block *block,
                                size_t strip)
{
    return block_bits(solver, side, ply, block->row_group) + strip * VECTOR_BITS * block->stride;
}

/* Copies the first strip that has gained a win, of the ply that has just been solved. */
static void keep_example(const Retrograde *solver, int side, int ply, int length)
{
    Lengths *lengths = solver->lengths;
    for (int number = 0; number < BLOCK_COUNT; number++) {
        Block block = layout_block(&solver->layout, ply, number);
        for (size_t strip = 0; strip < block.strips; strip++) {
            if (!lengths_strips(lengths, ply, number)[strip].changed)
                continue;
            lengths->longest.length = length;
            lengths->longest.side = side;
            lengths->longest.ply = ply;
            lengths->longest.number = number;
            lengths->longest.strip = strip;
            memcpy(lengths->longest.bits, strip_bits(solver, side, ply, &block, strip),
                   strip_bytes(block.stride));
            return;
        }
    }
}

/* The last pass begins at the full board, whichever side moves last, to give every value. */
static bool count_side(Retrograde *solver, int side, const Progress *progress, Error *error)
{
    Lengths *lengths = solver->lengths;
    int cells = solver->layout.cells;
    for (int horizon = first_horizon(solver, side), start = 0; start < cells; horizon += 2) {
        start = horizon + 2 > cells ? cells : horizon;
        for (int ply = start; ply >= 0; ply--) {
            uint64_t before = solver->wins[ply][side];
            if (!sweep_ply(solver, side, ply, start, progress, error))
                return false;
            uint64_t gained = solver->wins[ply][side] - before;
            if (!gained)
                continue;
            lengths->counts[horizon - ply][side] += gained;
            if (horizon - ply > lengths->longest.length)
                keep_example(solver, side, ply, horizon - ply);
        }
    }
    return true;
}

bool lengths_sweep(Retrograde *solver, const Progress *progress, Error *error)
{
    const PlyLayout *layout = &solver->layout;
    Lengths *lengths = solver->lengths = allocate(1, sizeof *lengths, error);
    if (!lengths)
        return false;
    size_t strips = number_strips(layout, lengths);
    lengths->strips = allocate(strips, sizeof *lengths->strips, error);
    lengths->longest.bits = aligned_alloc(sizeof(Vector), strip_bytes(layout->most_stride));
    if (!lengths->strips || !lengths->longest.bits)
        return FAIL(error, "out of memory while counting lengths");
    for (int horizon = 1; horizon <= layout->cells; horizon++)
        solver->vectors_to_do += pass_size(layout, horizon + (horizon + 1 == layout->cells), 0);

    bool ok = true;
    for (int side = 0; ok && side < 2; side++) {
        memset(lengths->strips, 0, strips * sizeof *lengths->strips);
        ok = count_side(solver, side, progress, error);
    }
    return ok;
}

uint64_t retrograde_wins_in(const Retrograde *solved, int length, int player)
{
    return solved->lengths->counts[length][player];
}

static bool sweep_again(Retrograde *solver, int side, int horizon, int last_ply,
                        const Progress *progress, Error *error)
{
    solver->vectors_done = 0;
    solver->vectors_to_do = pass_size(&solver->layout, horizon, last_ply);
    bool ok = true;
    for (int ply = horizon; ok && ply >= last_ply; ply--)
        ok = sweep_ply(solver, side, ply, horizon, progress, error);
    return ok;
}

static Position position_at(const Retrograde *solver, const Block *block, size_t row, size_t column)
{
    Arrangement high = half_group(&solver->row_half, block->row_group)[row];
    Arrangement low = half_group(&solver->column_half, block->column_group)[column];
    int shift = solver->layout.column_cells;
    return (Position){{(Marks)high.marks[0] << shift | low.marks[0],
                       (Marks)high.marks[1] << shift | low.marks[1]}};
}

bool retrograde_find_longest(Retrograde *solved, Position *position, int *length,
                             const Progress *progress, Error *error)
{
    const Lengths *lengths = solved->lengths;
    int side = lengths->longest.side;
    int ply = lengths->longest.ply;
    *length = lengths->longest.length;
    if (!*length)
        return true;
    bool can_be_shorter = *length > 2;
    if (can_be_shorter && !sweep_again(solved, side, ply + *length - 2, ply, progress, error))
        return false;

    Block block = layout_block(&solved->layout, ply, lengths->longest.number);
    const Vector *shorter = strip_bits(solved, side, ply, &block, lengths->longest.strip);
    uint32_t stride = (uint32_t)block.stride;
    size_t first = lengths->longest.strip * VECTOR_BITS;
    for (size_t row = 0; row < MIN(block.rows - first, VECTOR_BITS); row++) {
        for (uint32_t column = 0; column < block.columns; column++) {
            if (!row_has_win(lengths->longest.bits + row * stride, stride, column, side, ply) ||
                (can_be_shorter && row_has_win(shorter + row * stride, stride, column, side, ply)))
                continue;
            *position = position_at(solved, &block, first + row, column);
            if (!reference_has_line(solved->shape, position->marks[0]) &&
                !reference_has_line(solved->shape, position->marks[1]))
                return true;
        }
    }
    return FAIL(error, "a win in %d was counted but cannot be found, which is a bug", *length);
}

/* A normal game is won early if at all, and a misère game late, so the passes start from that end.
 * The last horizon needs no pass, since the game is known to be won by then. */
bool retrograde_find_length(Retrograde *solved, int player, int *length, const Progress *progress,
                            Error *error)
{
    int least = first_horizon(solved, player);
    *length = least + (solved->layout.cells - least) / 2 * 2;
    while (least < *length) {
        int horizon = solved->misere ? *length - 2 : least;
        if (!sweep_again(solved, player, horizon, 0, progress, error))
            return false;
        if (solved->wins[0][player])
            *length = horizon;
        else
            least = horizon + 2;
    }
    return true;
}
