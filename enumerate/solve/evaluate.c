/* Chooses a solver for each position. What is proved depends on the position and the options alone:
 * wherever the choice depends on anything else, each of the solvers gives the whole answer. */
#include "enumerate/solve/evaluate.h"

#include <stdlib.h>

#include "core/game/reference.h"
#include "core/game/rules.h"
#include "enumerate/solve/gravity/gravity.h"
#include "enumerate/solve/internal.h"
#include "enumerate/solve/minimax.h"
#include "enumerate/solve/search/search.h"

/* With up to this many empty cells, each method takes about a second at most. */
enum { SEARCHED_CELLS = 25, SEARCHED_MISERE_CELLS = 16, SWEPT_CELLS = 22 };

/* A larger position has this budget for its value, and again for its moves: about a second each.
 * Where the sweep will give the values, a little is spent on finding the shorter lengths. */
enum { BUDGET = 100000000, BUDGET_BESIDE_SWEEP = BUDGET / 100 };

#define BUDGET_SPENT "the search used up its budget, which --deep lifts"

/* The search's table with a budget, without one, and with --deep. */
#define BUDGET_MEMORY (UINT64_C(33) << 20)
#define USUAL_MEMORY (UINT64_C(257) << 20)
#define DEEP_MEMORY (UINT64_C(2049) << 20)

/* Minimax solves this many boards in the time that the search takes for one position. */
enum { BOARDS_PER_SEARCH = 8192 };

struct Evaluator {
    Game game;
    EvaluateOptions options;
    GrundyTable grundy;
    LineList lines;
    GravitySolver *gravity;

    /* A small board is solved whole, once enough of its positions have been asked about. */
    uint64_t searches_left;
    Minimax minimax;

    /* If the search and the sweep might not fit together, only one holds memory at a time. */
    Search *search;
    uint64_t search_bytes;
    Retrograde *swept;
    uint64_t swept_bytes;
    uint64_t sweep_needs[MAX_SWEPT_CELLS + 1]; /* bytes by empty cells, once worked out */
};

static void plan_memory(Evaluator *evaluator)
{
    int cells = shape_cells(evaluator->game.shape);
    uint64_t allowed = evaluator->options.memory.bytes;
    uint64_t wanted = evaluator->options.deep ? DEEP_MEMORY : USUAL_MEMORY;
    evaluator->search_bytes = MAX(MIN(wanted, allowed), LEAST_SEARCH_MEMORY);
    bool is_small = cells <= MAX_DETAILED_CELLS && 2 * boards_of(cells) <= allowed;
    evaluator->searches_left = is_small ? boards_of(cells) / BOARDS_PER_SEARCH : UINT64_MAX;
    if (cells <= MAX_MAPPED_CELLS)
        evaluator->searches_left = 0;
}

Evaluator *evaluator_open(const Game *game, const EvaluateOptions *options, Error *error)
{
    Evaluator *evaluator = allocate(1, sizeof *evaluator, error);
    if (!evaluator)
        return NULL;
    evaluator->game = *game;
    evaluator->options = *options;
    if (game->kind == GAME_COINS) {
        if (grundy_open(&evaluator->grundy, game, options->deep, options->memory, error))
            return evaluator;
        evaluator_close(evaluator);
        return NULL;
    }
    evaluator->lines = board_lines(game->shape);
    plan_memory(evaluator);
    return evaluator;
}

static void forget_search(Evaluator *evaluator)
{
    search_close(evaluator->search);
    evaluator->search = NULL;
}

static void forget_sweep(Evaluator *evaluator)
{
    retrograde_free(evaluator->swept);
    evaluator->swept = NULL;
}

void evaluator_close(Evaluator *evaluator)
{
    if (!evaluator)
        return;
    grundy_close(&evaluator->grundy);
    gravity_close(evaluator->gravity);
    minimax_free(&evaluator->minimax);
    forget_search(evaluator);
    forget_sweep(evaluator);
    free(evaluator);
}

static bool both_fit(const Evaluator *evaluator)
{
    return evaluator->swept_bytes + evaluator->search_bytes <= evaluator->options.memory.bytes;
}

static int empty_count(const Evaluator *evaluator, Position position)
{
    return shape_cells(evaluator->game.shape) - position_ply(position);
}

static bool look_up(Evaluator *evaluator, Position position, Evaluation *evaluation, Error *error)
{
    if (!evaluator->minimax.scores) {
        forget_search(evaluator);
        if (!minimax_solve(&evaluator->minimax, &evaluator->game, error))
            return false;
    }
    minimax_evaluate(&evaluator->minimax, position, evaluation);
    return true;
}

static bool search(Evaluator *evaluator, Position position, uint64_t budget, Wanted wanted,
                   Evaluation *evaluation, const Progress *progress, Error *error)
{
    if (!evaluator->search) {
        if (!both_fit(evaluator))
            forget_sweep(evaluator);
        evaluator->search = search_open(&evaluator->game, evaluator->search_bytes, error);
    }
    SearchLimits limits = {.value_budget = budget,
                           .move_budget = budget,
                           .memory = budget == NO_BUDGET ? evaluator->search_bytes : BUDGET_MEMORY,
                           .values_only = !(wanted & WANT_LENGTHS),
                           .skips_moves = !(wanted & (WANT_MOVES | WANT_BEST_MOVE))};
    return evaluator->search &&
           search_position(evaluator->search, position, &limits, evaluation, progress, error);
}

/* The sweep keeps the plies down to where the search takes over, so one serves a whole game. */
static RetrogradeTask task_from(const Evaluator *evaluator, Position root)
{
    return (RetrogradeTask){.game = &evaluator->game,
                            .root = root,
                            .kept_plies = 1 + empty_count(evaluator, root) - SEARCHED_MISERE_CELLS,
                            .jobs = evaluator->options.jobs,
                            .cpu = evaluator->options.cpu};
}

static uint64_t sweep_needs(Evaluator *evaluator, Position root)
{
    uint64_t *bytes = &evaluator->sweep_needs[empty_count(evaluator, root)];
    if (!*bytes) {
        RetrogradeTask task = task_from(evaluator, root);
        *bytes = retrograde_memory(&task);
    }
    return *bytes;
}

/* Little can be pruned in misère, so there the sweep reaches further than the search. */
static bool can_sweep(Evaluator *evaluator, Position position)
{
    int empty = empty_count(evaluator, position);
    return evaluator->game.misere && empty > SEARCHED_MISERE_CELLS &&
           empty <= (evaluator->options.deep ? MAX_SWEPT_CELLS : SWEPT_CELLS) &&
           sweep_needs(evaluator, position) <= evaluator->options.memory.bytes;
}

/* Where the whole board is quick to sweep, that serves every position to come. */
static bool sweep_around(Evaluator *evaluator, Position position, const Progress *progress,
                         Error *error)
{
    Position root = {{0, 0}};
    if (empty_count(evaluator, root) > SWEPT_CELLS || !can_sweep(evaluator, root))
        root = position;
    forget_sweep(evaluator);
    evaluator->swept_bytes = sweep_needs(evaluator, root);
    if (!both_fit(evaluator))
        forget_search(evaluator);
    RetrogradeTask task = task_from(evaluator, root);
    evaluator->swept = retrograde_solve(&task, progress, error);
    return evaluator->swept;
}

static bool sweep(Evaluator *evaluator, Position position, Evaluation *evaluation,
                  const Progress *progress, Error *error)
{
    bool known = evaluator->swept && retrograde_knows_moves(evaluator->swept, position);
    if (!known && !sweep_around(evaluator, position, progress, error))
        return false;
    FOR_EACH_CELL (cell, empty_cells(evaluator->game.shape, position))
        evaluation->move_values[cell] =
            (uint8_t)retrograde_value(evaluator->swept, position_after(position, cell));
    return true;
}

static bool lacks_length(Outcome value, int length)
{
    return (value == OUTCOME_A || value == OUTCOME_B) && !length;
}

/* Finds the best moves, and says what is not proved. The moves may settle the position's value. */
static void sum_up(const Game *game, Position position, Wanted wanted, const char *why,
                   Evaluation *evaluation)
{
    int mover = position_mover(position);
    Marks moves[OUTCOME_COUNT] = {0};
    bool lacks_lengths = false;
    FOR_EACH_CELL (cell, legal_moves(game, position)) {
        moves[evaluation->move_values[cell]] |= cell_bit(cell);
        lacks_lengths |= wanted & WANT_MOVES && lacks_length(evaluation->move_values[cell],
                                                             evaluation->move_lengths[cell]);
    }
    if (moves[outcome_win(mover)])
        evaluation->value = outcome_win(mover);
    else if (!moves[OUTCOME_PENDING])
        evaluation->value = moves[OUTCOME_DRAW] ? OUTCOME_DRAW : outcome_win(!mover);

    int unproved = mark_count(moves[OUTCOME_PENDING]);
    if (evaluation->value == OUTCOME_PENDING) {
        TEXT_SET(evaluation->unsolved, "the value is not proved: %s", why);
        return;
    }
    evaluation->best_moves = moves[evaluation->value];
    if (unproved && (wanted & WANT_MOVES || (wanted & WANT_BEST_MOVE && !evaluation->best_moves)))
        TEXT_SET(evaluation->unsolved, "%d move%s not proved, and may be as good: %s", unproved,
                 unproved == 1 ? " is" : "s are", why);
    else if (wanted & WANT_LENGTHS &&
             (lacks_lengths || lacks_length(evaluation->value, evaluation->length)))
        TEXT_SET(evaluation->unsolved, "some lengths are not proved: %s", why);
}

static bool solve_position(Evaluator *evaluator, Position position, Wanted wanted,
                           Evaluation *evaluation, const Progress *progress, Error *error)
{
    bool deep = evaluator->options.deep;
    bool sweeps = can_sweep(evaluator, position);
    int reach = evaluator->game.misere ? SEARCHED_MISERE_CELLS : SEARCHED_CELLS;
    uint64_t budget = deep || empty_count(evaluator, position) <= reach ? NO_BUDGET : BUDGET;
    if (sweeps)
        budget = deep ? BUDGET : BUDGET_BESIDE_SWEEP;

    Error why = {""};
    if (budget == NO_BUDGET ||
        memory_suffices(evaluator->options.memory, "the search", BUDGET_MEMORY, &why)) {
        if (!search(evaluator, position, budget, wanted, evaluation, progress, error))
            return false;
        TEXT_SET(why.message, "%s", sweeps ? "in misère they take too long to find" : BUDGET_SPENT);
    }
    if (sweeps && !sweep(evaluator, position, evaluation, progress, error))
        return false;
    sum_up(&evaluator->game, position, wanted, why.message, evaluation);
    return true;
}

/* Starts an evaluation, and returns whether the game is over, which completes it. */
static bool is_over(const Evaluator *evaluator, Position position, Evaluation *evaluation)
{
    int last = !position_mover(position);
    *evaluation = (Evaluation){0};
    if (holds_line(&evaluator->lines, position.marks[last]))
        evaluation->result = outcome_of_line(&evaluator->game, last);
    else if (!empty_count(evaluator, position))
        evaluation->result = OUTCOME_DRAW;
    evaluation->value = evaluation->result;
    return evaluation->result != OUTCOME_PENDING;
}

static bool evaluate_board(Evaluator *evaluator, Position position, Wanted wanted,
                           Evaluation *evaluation, const Progress *progress, Error *error)
{
    if (!evaluator->searches_left) {
        *evaluation = (Evaluation){0};
        return look_up(evaluator, position, evaluation, error);
    }
    if (is_over(evaluator, position, evaluation))
        return true;
    evaluator->searches_left--;
    return solve_position(evaluator, position, wanted, evaluation, progress, error);
}

static bool evaluate_with_gravity(Evaluator *evaluator, const Position *positions, size_t count,
                                  Wanted wanted, Evaluation *evaluations, const Progress *progress,
                                  Error *error)
{
    bool all_are_over = true;
    for (size_t i = 0; i < count; i++)
        all_are_over &= is_over(evaluator, positions[i], &evaluations[i]);
    Error why = {BUDGET_SPENT};
    if (!all_are_over && gravity_can_search(&evaluator->game, &why)) {
        if (!evaluator->gravity)
            evaluator->gravity = gravity_open(&evaluator->game, &evaluator->options, error);
        if (!evaluator->gravity || !gravity_evaluate(evaluator->gravity, positions, count, wanted,
                                                     evaluations, progress, error))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        if (evaluations[i].result == OUTCOME_PENDING)
            sum_up(&evaluator->game, positions[i], wanted, why.message, &evaluations[i]);
    return true;
}

bool evaluate_positions(Evaluator *evaluator, const Position *positions, size_t count,
                        Wanted wanted, Evaluation *evaluations, const Progress *progress,
                        Error *error)
{
    if (evaluator->game.gravity)
        return evaluate_with_gravity(evaluator, positions, count, wanted, evaluations, progress,
                                     error);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = evaluate_board(evaluator, positions[i], wanted, &evaluations[i], progress, error);
    return ok;
}

bool evaluate_pair(Evaluator *evaluator, const Input *pair, Evaluation *evaluation,
                   const Progress *progress, Error *error)
{
    *evaluation = (Evaluation){0};
    return grundy_evaluate(&evaluator->grundy, pair, evaluation, progress, error);
}
