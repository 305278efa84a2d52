/* Works back from the full board, a ply at a time. There are two passes, and each asks whether one
 * side can force a win: its aim is to win, and the other's is to prevent that. A position's bit
 * says that the side that has just moved achieves its aim, so every ply has the same rule:
 *
 *     if that side has a line, the bit is set (in misère, clear);
 *     otherwise it is set unless some move leads to a position whose bit is set.
 *
 * Only the root's empty cells take part. They are renumbered from 0, plies count from the root, and
 * side 0 is whoever moves there. */
#include "enumerate/solve/sweep/retrograde.h"

#include <assert.h>
#include <stdlib.h>

#include "enumerate/parallel.h"
#include "enumerate/solve/memory.h"
#include "enumerate/solve/sweep/internal.h"

enum {
    TABLE_UNITS = 3,
    VECTORS_PER_THREAD = 1 << 13, /* less work than this would not repay starting one */
};

/* Takes the root's cells out of `marks` and closes the gaps. */
static Marks renumber(const Retrograde *solver, Marks marks)
{
    int removed = 0;
    FOR_EACH_CELL (cell, position_taken(solver->root)) {
        Marks below = cell_bit(cell - removed++) - 1;
        marks = (marks & below) | (marks >> 1 & ~below);
    }
    return marks;
}

static uint16_t in_rows(const Retrograde *solver, Marks renumbered)
{
    return (uint16_t)(renumbered >> solver->layout.column_cells);
}

static uint16_t in_columns(const Retrograde *solver, Marks renumbered)
{
    return (uint16_t)(renumbered & (cell_bit(solver->layout.column_cells) - 1));
}

static void find_open_lines(Retrograde *solver, Shape shape, int side)
{
    Marks blocked = solver->root.marks[side == solver->first_player];
    LineList lines = lines_within(shape, shape_marks(shape) - blocked);
    OpenLines *open = &solver->lines[side];
    open->count = lines.count;
    for (int line = 0; line < lines.count; line++) {
        Marks lacking = renumber(solver, lines.cells[line]);
        open->lines[line].in_rows = in_rows(solver, lacking);
        open->lines[line].in_columns = in_columns(solver, lacking);
    }
}

static size_t scratch_size(const PlyLayout *layout)
{
    return 2 * VECTOR_BITS * layout->most_stride;
}

/* Fills in all that takes no memory, in a solver that is zeroed. */
static void plan(Retrograde *solver, const RetrogradeTask *task)
{
    Shape shape = task->game->shape;
    assert(!task->game->gravity && mark_count(empty_cells(shape, task->root)) <= MAX_SWEPT_CELLS);
    assert(!task->counts_lengths || !position_taken(task->root));
    PlyLayout *layout = &solver->layout;
    solver->shape = shape;
    solver->root = task->root;
    solver->first_player = position_mover(task->root);
    solver->misere = task->game->misere;
    solver->solve_strip = strip_solver(task->cpu);
    layout_plan(layout, shape_cells(shape) - position_ply(task->root), task->kept_plies);
    solver->jobs = (int)MIN((size_t)task->jobs, layout->most_strips);
    for (int side = 0; side < 2; side++)
        find_open_lines(solver, shape, side);

    size_t vectors = layout_arena_size(layout) + 2 * line_masks_size(layout) +
                     (size_t)solver->jobs * scratch_size(layout);
    size_t moves = VECTOR_BITS * layout->most_stride * (size_t)layout->column_cells;
    solver->mapped_bytes = vectors * sizeof(Vector) + moves * sizeof *solver->column_moves;
}

uint64_t retrograde_memory(const RetrogradeTask *task)
{
    Retrograde solver = {0};
    plan(&solver, task);
    return sizeof solver + solver.mapped_bytes + half_memory(solver.layout.row_cells) +
           half_memory(solver.layout.column_cells) +
           (task->counts_lengths ? lengths_memory(&solver.layout) : 0);
}

static bool take_memory(Retrograde *solver, Error *error)
{
    const PlyLayout *layout = &solver->layout;
    solver->arena = memory_map(solver->mapped_bytes, error);
    if (!solver->arena)
        return false;
    solver->line_masks[0] = solver->arena + layout_arena_size(layout);
    solver->line_masks[1] = solver->line_masks[0] + line_masks_size(layout);
    solver->scratch = solver->line_masks[1] + line_masks_size(layout);
    solver->column_moves =
        (uint32_t *)(solver->scratch + (size_t)solver->jobs * scratch_size(layout));
    return half_open(&solver->row_half, layout->row_cells, error) &&
           half_open(&solver->column_half, layout->column_cells, error);
}

static int moves_in(const Half *half, Group group)
{
    return half->cells - group.marks[0] - group.marks[1];
}

static void prepare_block(Retrograde *solver, int pass, int ply, bool moves_on, const Block *block)
{
    int mover = ply % 2;
    BlockWork *work = &solver->work;
    *work = (BlockWork){
        .block = *block,
        .row_half = &solver->row_half,
        .mover = mover,
        .misere = solver->misere,
        .last_is_asked = mover != pass,
        .bits = block_bits(solver, pass, ply, block->row_group),
        .row_move_count = moves_on ? moves_in(&solver->row_half, block->row_group) : 0,
        .column_move_count = moves_on ? moves_in(&solver->column_half, block->column_group) : 0,
        .column_moves = solver->column_moves,
        .line_masks = {solver->line_masks[0], solver->line_masks[1]},
    };
    if (work->row_move_count) {
        Group after = block->row_group;
        after.marks[mover]++;
        work->row_children = block_bits(solver, pass, ply + 1, after);
    }
    if (work->column_move_count) {
        work->column_children = block_bits(solver, pass, ply + 1, block->row_group);
        work->column_children_stride =
            solver->layout.strides[ply + 1][block_number(block->row_group)];
    }
    solver->counter = &solver->wins[ply][pass];
    solver->strip_counts = lengths_strips(solver->lengths, ply, block_number(block->row_group));
}

/* Units 0 and 1 are each side's line masks, and the last is the moves of each column. */
static void tabulate_unit(void *context, uint64_t unit, int worker)
{
    (void)worker;
    Retrograde *solver = context;
    const BlockWork *work = &solver->work;
    if (unit < 2) {
        line_masks_build(&solver->layout, &work->block, &solver->column_half, (int)unit,
                         &solver->lines[unit], solver->line_masks[unit]);
        return;
    }
    const Arrangement *columns = half_group(&solver->column_half, work->block.column_group);
    for (size_t column = 0; work->column_move_count && column < work->block.columns; column++)
        half_moves(&solver->column_half, columns[column], work->mover,
                   solver->column_moves + column * (size_t)work->column_move_count);
}

static void solve_unit(void *context, uint64_t strip, int worker)
{
    Retrograde *solver = context;
    Vector *scratch = solver->scratch + (size_t)worker * scratch_size(&solver->layout);
    uint32_t wins = (uint32_t)solver->solve_strip(&solver->work, strip, scratch);
    *solver->counter += wins;
    if (solver->strip_counts)
        solver->strip_counts[strip] = (StripCount){wins, wins != solver->strip_counts[strip].wins};
}

bool sweep_ply(Retrograde *solver, int side, int ply, int horizon, const Progress *progress,
               Error *error)
{
    double total = (double)solver->vectors_to_do;
    solver->wins[ply][side] = 0;
    for (int step = 0; step < BLOCK_COUNT; step++) {
        Block block = layout_block(&solver->layout, ply, layout_order(ply, step));
        if (!block.size)
            continue;
        double from = (double)solver->vectors_done / total;
        solver->vectors_done += block.size;
        Progress part = progress_part(progress, NULL, from, (double)solver->vectors_done / total);
        prepare_block(solver, side, ply, ply < horizon, &block);
        int jobs = (int)MIN((size_t)solver->jobs, 1 + block.size / VECTORS_PER_THREAD);
        if (!parallel_for(jobs, TABLE_UNITS, tabulate_unit, solver, NULL, error) ||
            !parallel_for(jobs, block.strips, solve_unit, solver, &part, error))
            return false;
    }
    return true;
}

static bool sweep_twice(Retrograde *solver, const Progress *progress, Error *error)
{
    int cells = solver->layout.cells;
    solver->vectors_to_do = 2 * solver->layout.total_size;
    bool ok = true;
    for (int side = 0; side < 2; side++)
        for (int ply = cells; ok && ply >= 0; ply--)
            ok = sweep_ply(solver, side, ply, cells, progress, error);
    return ok;
}

Retrograde *retrograde_solve(const RetrogradeTask *task, const Progress *progress, Error *error)
{
    Retrograde *solver = allocate(1, sizeof *solver, error);
    if (!solver)
        return NULL;
    plan(solver, task);
    if (!take_memory(solver, error) ||
        !(task->counts_lengths ? lengths_sweep : sweep_twice)(solver, progress, error)) {
        retrograde_free(solver);
        return NULL;
    }
    if (!task->counts_lengths) /* Finding the longest win will sweep again. */
        memory_release(solver->arena, solver->layout.shared_size * sizeof(Vector));
    return solver;
}

void retrograde_free(Retrograde *solved)
{
    if (!solved)
        return;
    memory_unmap(solved->arena, solved->mapped_bytes);
    half_close(&solved->row_half);
    half_close(&solved->column_half);
    lengths_free(solved->lengths);
    free(solved);
}

bool retrograde_knows_moves(const Retrograde *solved, Position position)
{
    return position_extends(position, solved->root) &&
           position_ply(position) + 1 - position_ply(solved->root) < solved->layout.kept_plies;
}

Outcome retrograde_value(const Retrograde *solved, Position position)
{
    Arrangement row_marks;
    Arrangement column_marks;
    Group row_group;
    int ply = position_ply(position) - position_ply(solved->root);
    assert(position_extends(position, solved->root) && ply < solved->layout.kept_plies);
    for (int side = 0; side < 2; side++) {
        Marks marks = renumber(solved, position.marks[side ^ solved->first_player]);
        row_marks.marks[side] = in_rows(solved, marks);
        column_marks.marks[side] = in_columns(solved, marks);
        row_group.marks[side] = mark_count(row_marks.marks[side]);
    }
    uint32_t stride = solved->layout.strides[ply][block_number(row_group)];
    size_t row = solved->row_half.ranks[half_code(&solved->row_half, row_marks)];
    uint32_t column = solved->column_half.ranks[half_code(&solved->column_half, column_marks)];
    for (int pass = 0; pass < 2; pass++) {
        const Vector *bits = block_bits(solved, pass, ply, row_group);
        if (row_has_win(bits + row * stride, stride, column, pass, ply))
            return outcome_win(pass ^ solved->first_player);
    }
    return OUTCOME_DRAW;
}

uint64_t retrograde_wins(const Retrograde *solved, int depth, int player)
{
    return solved->wins[depth][player ^ solved->first_player];
}
