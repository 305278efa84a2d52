#include "enumerate/solve/evaluate.h"

#include <stdlib.h>

#include "core/base/text.h"
#include "core/game/reference.h"
#include "enumerate/solve/internal.h"
#include "enumerate/solve/sweep/retrograde.h"

/* The most empty cells that are solved unasked: about a second's work. Each more triples it. */
enum { QUICK_CELLS = 22 };

struct Evaluator {
    Game game;
    EvaluateOptions options;
    Allowance allowance;
    GrundyTable grundy;

    /* Only one of the two solvers holds memory at a time if both together might not fit. */
    LineList lines;
    int reach; /* of the endgame search: less than its most only if memory is short */
    Endgame *endgame;
    Retrograde *solved;
    uint64_t solved_bytes;
    uint64_t bytes_needed[MAX_SWEPT_CELLS + 1]; /* by empty cells, once worked out */
};

Evaluator *evaluator_open(const Game *game, const EvaluateOptions *options, Error *error)
{
    Evaluator *evaluator = allocate(1, sizeof *evaluator, error);
    if (!evaluator)
        return NULL;
    evaluator->game = *game;
    evaluator->options = *options;
    evaluator->allowance = memory_allowance("", options->memory, options->jobs);
    if (game->kind == GAME_COINS) {
        if (grundy_open(&evaluator->grundy, game, options->deep, evaluator->allowance, error))
            return evaluator;
        evaluator_close(evaluator);
        return NULL;
    }
    lines_open_to(game->shape, (Position){{0, 0}}, 0, &evaluator->lines);
    evaluator->reach = MIN(shape_cells(game->shape), MAX_ENDGAME_CELLS);
    while (evaluator->reach > 0 && endgame_memory(evaluator->reach) > evaluator->allowance.bytes)
        evaluator->reach--;
    return evaluator;
}

void evaluator_close(Evaluator *evaluator)
{
    if (!evaluator)
        return;
    grundy_close(&evaluator->grundy);
    endgame_close(evaluator->endgame);
    retrograde_free(evaluator->solved);
    free(evaluator);
}

static bool both_fit(const Evaluator *evaluator)
{
    return evaluator->solved_bytes + endgame_memory(evaluator->reach) <= evaluator->allowance.bytes;
}

static void forget_solution(Evaluator *evaluator)
{
    retrograde_free(evaluator->solved);
    evaluator->solved = NULL;
}

static bool search_endgame(Evaluator *evaluator, Position position, Evaluation *evaluation,
                           Error *error)
{
    if (!evaluator->endgame) {
        if (!both_fit(evaluator))
            forget_solution(evaluator);
        evaluator->endgame = endgame_open(&evaluator->game, evaluator->reach, error);
        if (!evaluator->endgame)
            return false;
    }
    endgame_evaluate(evaluator->endgame, position, evaluation);
    return true;
}

static int empty_count(const Evaluator *evaluator, Position position)
{
    return shape_cells(evaluator->game.shape) - position_ply(position);
}

/* It keeps the plies that lead down to the endgame, so one solution serves a whole game. */
static RetrogradeTask task_from(const Evaluator *evaluator, Position root)
{
    return (RetrogradeTask){.game = &evaluator->game,
                            .root = root,
                            .kept_plies =
                                1 + MAX(empty_count(evaluator, root) - MAX_ENDGAME_CELLS, 1),
                            .jobs = evaluator->options.jobs,
                            .cpu = evaluator->options.cpu};
}

static uint64_t bytes_needed(Evaluator *evaluator, Position root)
{
    uint64_t *bytes = &evaluator->bytes_needed[empty_count(evaluator, root)];
    if (!*bytes) {
        RetrogradeTask task = task_from(evaluator, root);
        *bytes = retrograde_memory(&task);
    }
    return *bytes;
}

/* This depends on the position alone, not on what came before it or on the clock. */
static bool is_within_reach(Evaluator *evaluator, Position position, Evaluation *evaluation)
{
    int empty = empty_count(evaluator, position);
    Error why;
    if (empty > MAX_SWEPT_CELLS)
        TEXT_SET(evaluation->unsolved, "%d empty cells are too many to solve, even with --deep",
                 empty);
    else if (!memory_suffices(evaluator->allowance,
                              short_text("solving %d empty cells", empty).text,
                              (double)bytes_needed(evaluator, position), &why))
        TEXT_SET(evaluation->unsolved, "%s%s", why.message,
                 evaluator->options.deep ? "" : ", so --deep cannot help");
    else if (empty > QUICK_CELLS && !evaluator->options.deep)
        TEXT_SET(evaluation->unsolved,
                 "%d empty cells are too many to solve at once; --deep will solve it, using %s",
                 empty, bytes_text((double)bytes_needed(evaluator, position)).text);
    return !*evaluation->unsolved;
}

/* Where the whole board is quick to solve, that serves every position to come. */
static bool solve_around(Evaluator *evaluator, Position position, const Progress *progress,
                         Error *error)
{
    Position root = {{0, 0}};
    if (empty_count(evaluator, root) > QUICK_CELLS ||
        empty_count(evaluator, position) <= MAX_ENDGAME_CELLS ||
        bytes_needed(evaluator, root) > evaluator->allowance.bytes)
        root = position;
    forget_solution(evaluator);
    evaluator->solved_bytes = bytes_needed(evaluator, root);
    if (!both_fit(evaluator)) {
        endgame_close(evaluator->endgame);
        evaluator->endgame = NULL;
    }
    RetrogradeTask task = task_from(evaluator, root);
    evaluator->solved = retrograde_solve(&task, progress, error);
    return evaluator->solved;
}

static bool sweep(Evaluator *evaluator, Position position, Evaluation *evaluation,
                  const Progress *progress, Error *error)
{
    bool known = evaluator->solved && retrograde_knows_moves(evaluator->solved, position);
    if (!known && !solve_around(evaluator, position, progress, error))
        return false;
    FOR_EACH_CELL (cell, empty_cells(evaluator->game.shape, position))
        evaluation->move_values[cell] =
            (uint8_t)retrograde_value(evaluator->solved, position_after(position, cell));
    return true;
}

static void find_best_moves(Marks empty, int mover, Evaluation *evaluation)
{
    Marks moves[OUTCOME_COUNT] = {0};
    FOR_EACH_CELL (cell, empty)
        moves[evaluation->move_values[cell]] |= cell_bit(cell);
    evaluation->value = moves[outcome_win(mover)] ? outcome_win(mover)
                        : moves[OUTCOME_DRAW]     ? OUTCOME_DRAW
                                                  : outcome_win(!mover);
    evaluation->best_moves = moves[evaluation->value];
}

static bool evaluate_board(Evaluator *evaluator, Position position, Evaluation *evaluation,
                           const Progress *progress, Error *error)
{
    int mover = position_mover(position);
    Marks empty = empty_cells(evaluator->game.shape, position);
    bool has_line = holds_line(&evaluator->lines, position.marks[!mover]);
    if (has_line || !empty) {
        evaluation->result = has_line ? outcome_of_line(&evaluator->game, !mover) : OUTCOME_DRAW;
        evaluation->value = evaluation->result;
        return true;
    }
    bool is_endgame = mark_count(empty) <= evaluator->reach;
    if (!is_endgame && !is_within_reach(evaluator, position, evaluation))
        return true;
    if (is_endgame ? !search_endgame(evaluator, position, evaluation, error)
                   : !sweep(evaluator, position, evaluation, progress, error))
        return false;
    find_best_moves(empty, mover, evaluation);
    return true;
}

bool evaluate(Evaluator *evaluator, const Input *input, Evaluation *evaluation,
              const Progress *progress, Error *error)
{
    *evaluation = (Evaluation){0};
    return input->kind == INPUT_PAIR
               ? grundy_evaluate(&evaluator->grundy, input, evaluation, progress, error)
               : evaluate_board(evaluator, input_position(input), evaluation, progress, error);
}
