/* libeveryply: the evaluator behind everyply/solver.h. The solvers take it on trust that play can
 * reach a position, so every one is checked here first. */
#include "everyply/solver.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/cpu.h"
#include "core/game/reference.h"
#include "core/game/rules.h"
#include "enumerate/solve/evaluate.h"
#include "harness/process/machine.h"

_Static_assert(EVERYPLY_A == (int)OUTCOME_A && EVERYPLY_B == (int)OUTCOME_B &&
                   EVERYPLY_DRAW == (int)OUTCOME_DRAW,
               "a result is an Outcome");

/* This many positions are solved at a time: enough for threads to share, and few enough for their
 * evaluations to stay in the cache. */
enum { CHUNK = 1024 };

#define SECONDS_BETWEEN_ASKING 0.05

typedef struct {
    everyply_solver public;
    Game game;
    LineList lines;
    Evaluator *evaluator;
    Evaluation evaluations[CHUNK];
} Solver;

typedef struct {
    const everyply_batch *batch;
    double last_asked;
    bool stopped;
} Watch;

/* Copies a caller's struct, which is `least` bytes long in the first release, over a zeroed one of
 * this release. A later release's struct will do as long as its new members are unused. */
static bool copy_struct(void *own, size_t own_size, const void *given, size_t least, Error *error)
{
    size_t size = *(const size_t *)given;
    if (size < least)
        return FAIL(error, "a struct's `size` is %zu; set it to the struct's sizeof", size);
    for (size_t i = own_size; i < size; i++)
        if (((const char *)given)[i])
            return FAIL(error, "a struct has members set that only a later libeveryply knows");
    memcpy(own, given, MIN(size, own_size));
    return true;
}

/* `last` is the struct's last member in the first release. */
#define COPY_STRUCT(own, given, last, error)                                                       \
    copy_struct(own, sizeof *(own), given, offsetof(__typeof__(*(own)), last) + sizeof(own)->last, \
                error)

static void tell(char *message, const Error *error)
{
    if (message) {
        *message = '\0';
        text_append(message, EVERYPLY_MESSAGE_SIZE, "%s", error->message);
    }
}

static bool start(Solver *solver, const char *name, const everyply_options *given, Error *error)
{
    Game *game = &solver->game;
    everyply_options options = {0};
    if ((given && !COPY_STRUCT(&options, given, memory, error)) ||
        !game_parse(name ? name : "", game, error))
        return false;
    if (game->kind != GAME_BOARD)
        return FAIL(error, "the library solves boards, and %s is not one", game->name);
    Shape shape = game->shape;
    solver->lines = board_lines(shape);
    solver->public = (everyply_solver){.size = sizeof solver->public,
                                       .rows = shape.rows,
                                       .columns = shape.columns,
                                       .k = shape.k,
                                       .width = game->gravity ? shape.columns : shape_cells(shape),
                                       .gravity = game->gravity,
                                       .misere = game->misere};
    unsigned cpus = (unsigned)usable_cpus("");
    int jobs = (int)(options.threads ? MIN(options.threads, cpus) : cpus);
    Allowance cap = {options.memory ? options.memory : UINT64_MAX, "under the option `memory`"};
    EvaluateOptions settings = {.deep = options.deep,
                                .jobs = jobs,
                                .cpu = cpu_features(),
                                .memory = memory_allowance("", cap, jobs)};
    solver->evaluator = evaluator_open(game, &settings, error);
    return solver->evaluator;
}

const everyply_solver *everyply_open(const char *game, const everyply_options *options,
                                     char *message)
{
    Error error = {""};
    Solver *solver = allocate(1, sizeof *solver, &error);
    if (solver && start(solver, game, options, &error))
        return &solver->public;
    free(solver);
    tell(message, &error);
    return NULL;
}

void everyply_close(const everyply_solver *solver)
{
    if (solver)
        evaluator_close(((Solver *)solver)->evaluator);
    free((Solver *)solver);
}

static bool read_board(const Game *game, const int8_t *cells, Position *position, Error *error)
{
    for (int cell = 0; cell < shape_cells(game->shape); cell++) {
        int8_t mark = cells[cell];
        if (mark < -1 || mark > 2)
            return FAIL(error, "cell %d is %d, but a cell is 0, 1 for X, or 2 or -1 for O", cell,
                        mark);
        position->marks[0] |= (Marks)(mark == 1) << cell;
        position->marks[1] |= (Marks)(mark == 2 || mark == -1) << cell;
    }
    return rules_reachable(game, *position, error);
}

/* rules_move is too slow for every move, so it only words the refusal of one. */
static bool read_moves(const Solver *solver, const int *moves, int plies, Position *position,
                       Error *error)
{
    const Game *game = &solver->game;
    if (plies < 0 || (plies && !moves))
        return FAIL(error, "`plies` is %d%s", plies, moves ? "" : ", but `moves` is NULL");
    Moves played = {0};
    for (int ply = 0; ply < plies; ply++) {
        int move = moves[ply];
        int cell = move < 0 || move >= solver->public.width ? OFF_BOARD : move;
        if (game->gravity)
            cell = landing_cell(game->shape, *position, move);
        if (cell == OFF_BOARD || !has_cell(legal_moves(game, *position), cell) ||
            holds_line(&solver->lines, position->marks[1 - ply % 2])) {
            ShortText name = short_text(game->gravity ? "column %d from 0" : "cell %d", move);
            return rules_move(game, FIRST_X, &played, cell, name.text, error);
        }
        played.cells[played.length++] = (uint8_t)cell;
        position->marks[ply % 2] |= cell_bit(cell);
    }
    return true;
}

static bool keep_going(void *context, const char *task, double done)
{
    (void)task;
    (void)done;
    Watch *watch = context;
    if (watch->batch->should_stop && !watch->stopped &&
        clock_seconds() > watch->last_asked + SECONDS_BETWEEN_ASKING) {
        watch->stopped = watch->batch->should_stop(watch->batch->context);
        watch->last_asked = clock_seconds();
    }
    return !watch->stopped;
}

static bool read_positions(const Solver *solver, const everyply_batch *batch, Position *positions,
                           const Progress *progress, Error *error)
{
    if (batch->count && !batch->boards == !batch->plies)
        return FAIL(error, "a batch needs either `boards` or `plies`");
    size_t cells = (size_t)shape_cells(solver->game.shape);
    const int *moves = batch->moves;
    for (size_t i = 0; i < batch->count; i++) {
        if (i % CHUNK == 0 && !progress_report(progress, 0, error))
            return false;
        bool ok = batch->boards
                      ? read_board(&solver->game, batch->boards + i * cells, &positions[i], error)
                      : read_moves(solver, moves, batch->plies[i], &positions[i], error);
        if (!ok)
            return batch->count > 1 && FAIL(error, "position %zu: %s", i, error->message);
        if (moves && batch->plies)
            moves += batch->plies[i];
    }
    return true;
}

/* Writes one element of each array that is not NULL, and returns whether those are proved. */
static bool write_value(float *values, int8_t *lengths, size_t index, int mover, Outcome value,
                        int length, bool is_over)
{
    static const float scores[2][OUTCOME_COUNT] = {{NAN, 1, -1, 0}, {NAN, -1, 1, 0}};
    bool has_length = length || is_over || value == OUTCOME_DRAW;
    if (values)
        values[index] = scores[mover][value];
    if (lengths)
        lengths[index] = (int8_t)(has_length ? length : -1);
    return (!values || value != OUTCOME_PENDING) && (!lengths || has_length);
}

/* Returns whether all that it wrote is proved. */
static bool write_answers(const Solver *solver, const everyply_batch *batch, size_t index,
                          Position position, const Evaluation *evaluation)
{
    int mover = position_mover(position);
    bool is_over = evaluation->result != OUTCOME_PENDING;
    if (batch->results)
        batch->results[index] = (int8_t)evaluation->result;
    bool proved = write_value(batch->values, batch->lengths, index, mover, evaluation->value,
                              evaluation->length, is_over);
    int width = solver->public.width;
    size_t row = index * (size_t)width;
    for (int move = 0; batch->move_values && move < width; move++)
        batch->move_values[row + (size_t)move] = -INFINITY;
    if (batch->move_lengths)
        memset(batch->move_lengths + row, 0, (size_t)width);
    FOR_EACH_CELL (cell, is_over ? 0 : legal_moves(&solver->game, position))
        proved &= write_value(batch->move_values, batch->move_lengths, row + (size_t)(cell % width),
                              mover, evaluation->move_values[cell], evaluation->move_lengths[cell],
                              false);
    return proved;
}

/* On success `error` may say why something is not proved. */
static bool solve(Solver *solver, const everyply_batch *batch, const Position *positions,
                  const Progress *progress, Error *error)
{
    Wanted wanted = (batch->lengths || batch->move_lengths ? WANT_LENGTHS : WANT_VALUE) |
                    (batch->move_values || batch->move_lengths ? WANT_MOVES : WANT_VALUE);
    if (wanted == WANT_VALUE && !batch->values) {
        for (size_t i = 0; batch->results && i < batch->count; i++)
            batch->results[i] = (int8_t)rules_result(&solver->game, positions[i]);
        return true;
    }
    Error unproved = {""};
    for (size_t first = 0; first < batch->count; first += CHUNK) {
        size_t count = MIN(batch->count - first, CHUNK);
        if (!progress_report(progress, 0, error) ||
            !evaluate_positions(solver->evaluator, positions + first, count, wanted,
                                solver->evaluations, progress, error))
            return false;
        for (size_t i = 0; i < count; i++) {
            const Evaluation *evaluation = &solver->evaluations[i];
            if (!write_answers(solver, batch, first + i, positions[first + i], evaluation))
                error_set(&unproved, "%s", evaluation->unsolved);
        }
    }
    *error = unproved;
    return true;
}

static bool evaluate_batch(Solver *solver, const everyply_batch *given, Error *error)
{
    if (!solver || !given)
        return FAIL(error, "%s", solver ? "there is no batch" : "the solver is not open");
    everyply_batch batch = {0};
    if (!COPY_STRUCT(&batch, given, context, error))
        return false;
    Watch watch = {.batch = &batch, .last_asked = clock_seconds()};
    Progress progress = {.report = keep_going, .context = &watch, .task = "solving", .to = 1};
    Position *positions = allocate(batch.count, sizeof *positions, error);
    bool ok = positions && read_positions(solver, &batch, positions, &progress, error) &&
              solve(solver, &batch, positions, &progress, error);
    free(positions);
    return ok;
}

bool everyply_evaluate(const everyply_solver *solver, const everyply_batch *batch, char *message)
{
    Error error = {""};
    bool ok = evaluate_batch((Solver *)solver, batch, &error);
    tell(message, &error);
    return ok;
}
