#include "enumerate/solve/evaluate.h"

#include <stdlib.h>

#include "core/base/text.h"
#include "enumerate/solve/endgame.h"
#include "enumerate/solve/grundy.h"
#include "enumerate/solve/retrograde.h"

/* The most empty cells that are solved unasked: about a second's work. Each more triples it. */
enum { QUICK_CELLS = 22 };

struct Appraiser {
    Game game;
    AppraiseOptions options;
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

Appraiser *appraiser_open(const Game *game, const AppraiseOptions *options, Error *error)
{
    Appraiser *appraiser = allocate(1, sizeof *appraiser, error);
    if (!appraiser)
        return NULL;
    appraiser->game = *game;
    appraiser->options = *options;
    appraiser->allowance = memory_allowance("", options->memory, options->jobs);
    if (game->kind == GAME_COINS) {
        if (grundy_open(&appraiser->grundy, game, options->deep, appraiser->allowance, error))
            return appraiser;
        appraiser_close(appraiser);
        return NULL;
    }
    lines_open_to(game->shape, (Position){{0, 0}}, 0, &appraiser->lines);
    appraiser->reach = MIN(shape_cells(game->shape), MAX_ENDGAME_CELLS);
    while (appraiser->reach > 0 && endgame_memory(appraiser->reach) > appraiser->allowance.bytes)
        appraiser->reach--;
    return appraiser;
}

void appraiser_close(Appraiser *appraiser)
{
    if (!appraiser)
        return;
    grundy_close(&appraiser->grundy);
    endgame_close(appraiser->endgame);
    retrograde_free(appraiser->solved);
    free(appraiser);
}

static bool both_fit(const Appraiser *appraiser)
{
    return appraiser->solved_bytes + endgame_memory(appraiser->reach) <= appraiser->allowance.bytes;
}

static void forget_solution(Appraiser *appraiser)
{
    retrograde_free(appraiser->solved);
    appraiser->solved = NULL;
}

static bool search_endgame(Appraiser *appraiser, Position position, Appraisal *appraisal,
                           Error *error)
{
    if (!appraiser->endgame) {
        if (!both_fit(appraiser))
            forget_solution(appraiser);
        appraiser->endgame = endgame_open(&appraiser->game, appraiser->reach, error);
        if (!appraiser->endgame)
            return false;
    }
    endgame_appraise(appraiser->endgame, position, appraisal);
    return true;
}

static int empty_count(const Appraiser *appraiser, Position position)
{
    return shape_cells(appraiser->game.shape) - position_ply(position);
}

/* It keeps the plies that lead down to the endgame, so one solution serves a whole game. */
static RetrogradeTask task_from(const Appraiser *appraiser, Position root)
{
    return (RetrogradeTask){.game = &appraiser->game,
                            .root = root,
                            .kept_plies =
                                1 + MAX(empty_count(appraiser, root) - MAX_ENDGAME_CELLS, 1),
                            .jobs = appraiser->options.jobs,
                            .cpu = appraiser->options.cpu};
}

static uint64_t bytes_needed(Appraiser *appraiser, Position root)
{
    uint64_t *bytes = &appraiser->bytes_needed[empty_count(appraiser, root)];
    if (!*bytes) {
        RetrogradeTask task = task_from(appraiser, root);
        *bytes = retrograde_memory(&task);
    }
    return *bytes;
}

/* This depends on the position alone, not on what came before it or on the clock. */
static bool is_within_reach(Appraiser *appraiser, Position position, Appraisal *appraisal)
{
    int empty = empty_count(appraiser, position);
    Error why;
    if (empty > MAX_SWEPT_CELLS)
        TEXT_SET(appraisal->unsolved, "%d empty cells are too many to solve, even with --deep",
                 empty);
    else if (!memory_suffices(appraiser->allowance, word("solving %d empty cells", empty).text,
                              (double)bytes_needed(appraiser, position), &why))
        TEXT_SET(appraisal->unsolved, "%s%s", why.message,
                 appraiser->options.deep ? "" : ", so --deep cannot help");
    else if (empty > QUICK_CELLS && !appraiser->options.deep)
        TEXT_SET(appraisal->unsolved,
                 "%d empty cells are too many to solve at once; --deep will solve it, using %s",
                 empty, bytes_text((double)bytes_needed(appraiser, position)).text);
    return !*appraisal->unsolved;
}

/* Where the whole board is quick to solve, that serves every position to come. */
static bool solve_around(Appraiser *appraiser, Position position, const Progress *progress,
                         Error *error)
{
    Position root = {{0, 0}};
    if (empty_count(appraiser, root) > QUICK_CELLS ||
        empty_count(appraiser, position) <= MAX_ENDGAME_CELLS ||
        bytes_needed(appraiser, root) > appraiser->allowance.bytes)
        root = position;
    forget_solution(appraiser);
    appraiser->solved_bytes = bytes_needed(appraiser, root);
    if (!both_fit(appraiser)) {
        endgame_close(appraiser->endgame);
        appraiser->endgame = NULL;
    }
    RetrogradeTask task = task_from(appraiser, root);
    appraiser->solved = retrograde_solve(&task, progress, error);
    return appraiser->solved;
}

static bool sweep(Appraiser *appraiser, Position position, Appraisal *appraisal,
                  const Progress *progress, Error *error)
{
    bool known = appraiser->solved && retrograde_knows_moves(appraiser->solved, position);
    if (!known && !solve_around(appraiser, position, progress, error))
        return false;
    FOR_EACH_CELL (cell, empty_cells(appraiser->game.shape, position))
        appraisal->move_values[cell] =
            (uint8_t)retrograde_value(appraiser->solved, position_after(position, cell));
    return true;
}

static void find_best_moves(Marks empty, int mover, Appraisal *appraisal)
{
    Marks moves[OUTCOME_COUNT] = {0};
    FOR_EACH_CELL (cell, empty)
        moves[appraisal->move_values[cell]] |= cell_bit(cell);
    appraisal->value = moves[outcome_win(mover)] ? outcome_win(mover)
                       : moves[OUTCOME_DRAW]     ? OUTCOME_DRAW
                                                 : outcome_win(!mover);
    appraisal->best_moves = moves[appraisal->value];
}

static bool appraise_board(Appraiser *appraiser, Position position, Appraisal *appraisal,
                           const Progress *progress, Error *error)
{
    int mover = position_mover(position);
    Marks empty = empty_cells(appraiser->game.shape, position);
    bool has_line = holds_line(&appraiser->lines, position.marks[!mover]);
    if (has_line || !empty) {
        appraisal->result = has_line ? outcome_of_line(&appraiser->game, !mover) : OUTCOME_DRAW;
        appraisal->value = appraisal->result;
        return true;
    }
    bool is_endgame = mark_count(empty) <= appraiser->reach;
    if (!is_endgame && !is_within_reach(appraiser, position, appraisal))
        return true;
    if (is_endgame ? !search_endgame(appraiser, position, appraisal, error)
                   : !sweep(appraiser, position, appraisal, progress, error))
        return false;
    find_best_moves(empty, mover, appraisal);
    return true;
}

bool appraise(Appraiser *appraiser, const Input *input, Appraisal *appraisal,
              const Progress *progress, Error *error)
{
    *appraisal = (Appraisal){0};
    return input->kind == INPUT_PAIR
               ? grundy_appraise(&appraiser->grundy, input, appraisal, progress, error)
               : appraise_board(appraiser, input_position(input), appraisal, progress, error);
}
