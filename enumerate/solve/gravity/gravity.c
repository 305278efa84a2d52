/* Turns positions into tasks for the threads, and their scores into values and lengths. */
#include "enumerate/solve/gravity/gravity.h"

#include <stdlib.h>

#include "core/game/rules.h"
#include "enumerate/solve/gravity/team.h"

/* The table has 2 to the power of these buckets. It starts at 2 MB, and grows with the work to
 * 512 MB, or 4 GB with --deep. With a budget it is 8 MB. */
enum { FIRST_BITS = 15, USUAL_BITS = 23, DEEP_BITS = 26, BUDGET_BITS = 17, FEWEST_BITS = 10 };

/* A position that may be out of reach has this many nodes for itself, and as many for its moves. */
enum { BUDGET = 5000000 };

enum { POSITIONS_AT_ONCE = 1024 };

struct GravitySolver {
    Team team;
    size_t bytes;
    bool deep;
};

bool gravity_can_search(const Game *game, Error *error)
{
    Shape shape = game->shape;
    return grid_holds(shape) ||
           FAIL(error,
                "%s is too large for the search, which needs (rows + 1) x columns to be at "
                "most %d; here it is %d",
                game->name, GRID_BITS, (shape.rows + 1) * shape.columns);
}

GravitySolver *gravity_open(const Game *game, const EvaluateOptions *options, Error *error)
{
    int bits =
        MAX(FEWEST_BITS, MIN(shape_cells(game->shape) - 6, options->deep ? DEEP_BITS : USUAL_BITS));
    while (bits > FEWEST_BITS && sizeof(Bucket) << bits > options->memory.bytes)
        bits--;
    GravitySolver *solver = allocate(1, sizeof *solver, error);
    if (!solver)
        return NULL;
    solver->bytes = sizeof(Bucket) << bits;
    solver->deep = options->deep;
    solver->team = (Team){.grid = grid_of(game, options->cpu),
                          .table = {memory_map(solver->bytes, error), MIN(bits, FIRST_BITS), bits},
                          .jobs = MAX(options->jobs, 1)};
    if (solver->team.table.buckets)
        return solver;
    free(solver);
    return NULL;
}

void gravity_close(GravitySolver *solver)
{
    if (solver)
        memory_unmap(solver->team.table.buckets, solver->bytes);
    free(solver);
}

/* Whether any such position is solved in seconds: all of Connect Four, and any endgame. */
static bool is_within_reach(const GravitySolver *solver, Position position)
{
    const Game *game = &solver->team.grid.game;
    int empty = mark_count(empty_cells(game->shape, position));
    bool is_like_connect4 = !game->misere && game->shape.k <= 4 && game->shape.columns <= 7 &&
                            shape_cells(game->shape) <= 42;
    return solver->deep || is_like_connect4 || empty <= (game->shape.columns <= 7 ? 28 : 20);
}

static Board board_of(const Grid *grid, Position position)
{
    Bits own = grid_bits(grid, position.marks[position_mover(position)]);
    Bits taken = grid_bits(grid, position_taken(position));
    Bits empty = grid->cells ^ taken;
    return (Board){own, taken, threats(grid, false, own, empty),
                   threats(grid, false, own ^ taken, empty), mark_count(empty)};
}

static Task task_of(const Grid *grid, Board board, int floor, int ceiling)
{
    int best = score_after(&board, 0);
    bool wins_at_once = !grid->game.misere && board.own_threats & playable(grid, board.taken);
    return (Task){board, floor, ceiling, wins_at_once ? best : -best, best};
}

/* No move is better than the position that it is made in. */
static Task task_after(const Grid *grid, const Task *before, int cell)
{
    Bits move = grid_bits(grid, cell_bit(cell));
    Task task = task_of(grid, board_after(grid, false, &before->board, move), before->floor,
                        before->ceiling);
    task.least = MAX(task.least, -before->most);
    if (move & before->board.own_threats)
        task.least = task.most = (grid->game.misere ? 1 : -1) * score_after(&before->board, 0);
    return task;
}

static Outcome value_of(const Task *task, int mover)
{
    if (task->least > 0 || task->most < 0)
        return outcome_win(task->least > 0 ? mover : !mover);
    return task->least == task->most ? OUTCOME_DRAW : OUTCOME_PENDING;
}

/* Counts `plies_before` too. Returns 0 for a draw, or if the score is not known. */
static uint8_t length_of(const Grid *grid, const Task *task, int plies_before)
{
    int score = task->least;
    if (!score || score != task->most)
        return 0;
    return (uint8_t)(plies_before +
                     plies_to_score(&task->board, abs(score), (score > 0) != grid->game.misere));
}

/* Some positions, and what is to be done for them. */
typedef struct {
    GravitySolver *solver;
    const Position *positions;
    Evaluation *evaluations;
    size_t count;
    Wanted wanted;
    bool has_budget;
    const Progress *progress;
} Batch;

static bool do_tasks(const Batch *batch, Task *tasks, size_t count, Error *error)
{
    Team *team = &batch->solver->team;
    return batch->has_budget
               ? team_attempt(team, tasks, count, BUDGET / MAX(count, 1), batch->progress, error)
               : team_finish(team, tasks, count, batch->progress, error);
}

static void set_move(const Batch *batch, size_t index, int cell, const Task *task)
{
    Evaluation *evaluation = &batch->evaluations[index];
    evaluation->move_values[cell] =
        (uint8_t)value_of(task, !position_mover(batch->positions[index]));
    if (batch->wanted & WANT_LENGTHS)
        evaluation->move_lengths[cell] = length_of(&batch->solver->team.grid, task, 1);
}

static Marks moves_of(const Batch *batch, size_t index)
{
    if (batch->evaluations[index].result != OUTCOME_PENDING)
        return 0;
    return legal_moves(&batch->solver->team.grid.game, batch->positions[index]);
}

static bool solve_moves(const Batch *batch, const Task *own, Task *tasks, Error *error)
{
    Task *task = tasks;
    for (size_t i = 0; i < batch->count; i++)
        FOR_EACH_CELL (cell, moves_of(batch, i))
            *task++ = task_after(&batch->solver->team.grid, &own[i], cell);
    if (!do_tasks(batch, tasks, (size_t)(task - tasks), error))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        FOR_EACH_CELL (cell, moves_of(batch, i))
            set_move(batch, i, cell, tasks++);
    return true;
}

/* Asks of one column after another, from the centre outwards, only whether it keeps the score. */
static bool find_best_move(const Batch *batch, size_t index, const Task *own, Error *error)
{
    const Grid *grid = &batch->solver->team.grid;
    Shape shape = grid->game.shape;
    int score = MAX(own->floor, MIN(own->least, own->ceiling));
    for (int i = 0; i < shape.columns; i++) {
        int column = shape.columns / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);
        int cell = landing_cell(shape, batch->positions[index], column);
        if (!has_cell(moves_of(batch, index), cell))
            continue;
        Task task = task_after(grid, own, cell);
        task.floor = -score;
        task.ceiling = MIN(task.ceiling, 1 - score);
        if (!do_tasks(batch, &task, 1, error))
            return false;
        if (task.most <= -score || score == own->floor) {
            set_move(batch, index, cell, &task);
            break;
        }
    }
    return true;
}

/* `tasks` has room for one for each position, and one for each of its columns. */
static bool solve_batch(const Batch *batch, Task *tasks, Error *error)
{
    const Grid *grid = &batch->solver->team.grid;
    int limit = batch->wanted & WANT_LENGTHS ? GRID_BITS : 1;
    for (size_t i = 0; i < batch->count; i++)
        tasks[i] = moves_of(batch, i)
                       ? task_of(grid, board_of(grid, batch->positions[i]), -limit, limit)
                       : (Task){0};
    bool ok = do_tasks(batch, tasks, batch->count, error);
    bool wants_moves =
        batch->wanted & (batch->has_budget ? WANT_MOVES | WANT_BEST_MOVE : WANT_MOVES);
    for (size_t i = 0; ok && i < batch->count; i++) {
        if (!moves_of(batch, i))
            continue;
        batch->evaluations[i].value = value_of(&tasks[i], position_mover(batch->positions[i]));
        if (batch->wanted & WANT_LENGTHS)
            batch->evaluations[i].length = length_of(grid, &tasks[i], 0);
        if (batch->wanted & WANT_BEST_MOVE && !wants_moves)
            ok = find_best_move(batch, i, &tasks[i], error);
    }
    return ok && (!wants_moves || solve_moves(batch, tasks, tasks + batch->count, error));
}

bool gravity_evaluate(GravitySolver *solver, const Position *positions, size_t count, Wanted wanted,
                      Evaluation *evaluations, const Progress *progress, Error *error)
{
    size_t columns = (size_t)solver->team.grid.game.shape.columns;
    Task *tasks = allocate(MIN(count, POSITIONS_AT_ONCE) * (1 + columns), sizeof *tasks, error);
    bool ok = tasks;
    for (size_t done = 0; ok && done < count;) {
        Batch batch = {solver, positions + done, evaluations + done, 0, wanted, false, progress};
        while (batch.count < MIN(count - done, POSITIONS_AT_ONCE) &&
               (!moves_of(&batch, batch.count) ||
                is_within_reach(solver, batch.positions[batch.count])))
            batch.count++;
        batch.has_budget = batch.count == 0;
        batch.count += batch.has_budget;

        /* So that a budget proves the same on every machine and after any other work, it is spent
         * by one thread on an empty table of one size. */
        if (batch.has_budget) {
            table_clear(&solver->team.table, BUDGET_BITS);
            solver->team.nodes = 0;
        }
        ok = solve_batch(&batch, tasks, error);
        done += batch.count;
    }
    free(tasks);
    return ok;
}
