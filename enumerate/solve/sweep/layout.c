#include "enumerate/solve/sweep/internal.h"

#include "core/base/list.h"

/* With 11 cells a strip takes 370 KB, so the two that a thread works on stay in its cache. */
enum { MOST_COLUMN_CELLS = 11 };

Block layout_block(const PlyLayout *layout, int ply, int number)
{
    int x = number / GROUP_SPAN;
    int o = number % GROUP_SPAN;
    Block block = {.row_group = {{x, o}}, .column_group = {{(ply + 1) / 2 - x, ply / 2 - o}}};
    block.columns = group_size(layout->column_cells, block.column_group);
    block.rows = block.columns ? group_size(layout->row_cells, block.row_group) : 0;
    block.stride = vectors_for(block.columns);
    block.strips = vectors_for(block.rows);
    block.size = block.strips * VECTOR_BITS * block.stride;
    return block;
}

static uint64_t ply_size(const PlyLayout *layout, int ply)
{
    return layout->before[ply][BLOCK_COUNT];
}

static void measure_ply(PlyLayout *layout, int ply)
{
    uint64_t *before = layout->before[ply];
    for (int number = 0; number < BLOCK_COUNT; number++) {
        Block block = layout_block(layout, ply, number);
        before[number + 1] = before[number] + block.size;
        layout->strides[ply][number] = (uint16_t)block.stride;
        layout->most_stride = MAX(layout->most_stride, block.stride);
        layout->most_strips = MAX(layout->most_strips, block.strips);
    }
    before[BLOCK_COUNT + 1] = before[BLOCK_COUNT];
    layout->total_size += ply_size(layout, ply);
}

/* The most room that a ply takes along with what it still needs of the next. The children of block
 * n are in block n and, after a move in the row half, in n + GROUP_SPAN or (odd plies) n + 1. */
static uint64_t room_needed(const PlyLayout *layout, int ply)
{
    const uint64_t *own = layout->before[ply];
    const uint64_t *next = layout->before[ply + 1];
    uint64_t most = 0;
    for (int n = 0; n < BLOCK_COUNT; n++) {
        uint64_t room = ply % 2 ? ply_size(layout, ply) - own[n] + next[n + 2]
                                : own[n + 1] + ply_size(layout, ply + 1) - next[n];
        most = MAX(most, room);
    }
    return most;
}

void layout_plan(PlyLayout *layout, int cells, int kept_plies)
{
    int column_cells = MAX(MIN(cells / 2, MOST_COLUMN_CELLS), cells - MAX_HALF_CELLS);
    *layout = (PlyLayout){.cells = cells,
                          .row_cells = cells - column_cells,
                          .column_cells = column_cells,
                          .kept_plies = kept_plies};
    for (int ply = cells; ply >= 0; ply--) {
        measure_ply(layout, ply);
        uint64_t room = ply < kept_plies ? 0 : room_needed(layout, ply);
        layout->shared_size = MAX(layout->shared_size, room);
    }
    for (int ply = 0; ply <= cells; ply++) {
        if (ply < kept_plies) {
            layout->starts[ply] = layout->shared_size + layout->kept_size;
            layout->kept_size += ply_size(layout, ply);
        } else if (ply % 2) {
            layout->starts[ply] = layout->shared_size - ply_size(layout, ply);
        }
    }
}
