#include "enumerate/solve/analyse.h"

#include "enumerate/census.h"
#include "enumerate/solve/internal.h"
#include "enumerate/solve/memory.h"

enum { PROGRAM_BYTES = 8 << 20 }; /* code, stacks, the run and the database */

/* The census's share of the time on a large board, and the solver's on a small one. */
#define MINOR_SHARE 0.05

static bool wants_details(const Game *game, const SolveOptions *options)
{
    return !options->plain && shape_cells(game->shape) <= MAX_DETAILED_CELLS;
}

static RetrogradeTask whole_board(const Game *game, const SolveOptions *options)
{
    return (RetrogradeTask){.game = game,
                            .kept_plies =
                                wants_details(game, options) ? shape_cells(game->shape) + 1 : 2,
                            .jobs = options->jobs,
                            .cpu = options->cpu};
}

static uint64_t board_memory(const Game *game, const SolveOptions *options)
{
    RetrogradeTask task = whole_board(game, options);
    return census_memory(game, options->jobs) + retrograde_memory(&task) +
           (wants_details(game, options) ? details_memory(game->shape) : 0);
}

bool analysis_possible(const Game *game, const SolveOptions *options, Error *error)
{
    uint64_t bytes = 0;
    if (game->kind == GAME_COINS) {
        if (!pairs_memory(game, options->max, &bytes, error))
            return false;
    } else if (shape_cells(game->shape) <= MAX_SOLVED_CELLS) {
        bytes = board_memory(game, options);
    } else {
        return FAIL(error,
                    "%s has %d cells, and whole boards are solved up to %d; `judge` solves late "
                    "positions on larger ones",
                    game->name, shape_cells(game->shape), MAX_SOLVED_CELLS);
    }
    return memory_suffices(memory_allowance("", options->memory, options->jobs), game->name,
                           (double)(bytes + PROGRAM_BYTES), error);
}

/* Gives a value to the positions that the census left as unfinished. */
static void add_values(Analysis *analysis, const Retrograde *solved)
{
    Position empty = {{0, 0}};
    analysis->value = retrograde_value(solved, empty);
    for (int i = 0; i < shape_cells(analysis->game.shape); i++) {
        analysis->openings[i] = retrograde_value(solved, position_after(empty, i));
        uint64_t *positions = analysis->plies[i].positions;
        for (int player = 0; player < 2; player++) {
            positions[outcome_win(player)] += retrograde_wins(solved, i, player);
            positions[OUTCOME_PENDING] -= retrograde_wins(solved, i, player);
        }
        positions[OUTCOME_DRAW] = positions[OUTCOME_PENDING];
        positions[OUTCOME_PENDING] = 0;
    }
}

static bool analyse_board(const Game *game, const SolveOptions *options, Analysis *analysis,
                          const Progress *progress, Error *error)
{
    bool detailed = wants_details(game, options);
    double solved_at = detailed ? 2 * MINOR_SHARE : 1;
    Progress counting = progress_part(progress, NULL, 0, MINOR_SHARE);
    Progress solving = progress_part(progress, NULL, MINOR_SHARE, solved_at);
    Progress detailing = progress_part(progress, NULL, solved_at, 1);
    if (!census_take(game, options->jobs, analysis->plies, &counting, error))
        return false;
    RetrogradeTask task = whole_board(game, options);
    Retrograde *solved = retrograde_solve(&task, &solving, error);
    if (!solved)
        return false;
    add_values(analysis, solved);
    bool ok = !detailed || details_add(analysis, solved, &detailing, error);
    retrograde_free(solved);
    return ok;
}

bool analyse(const Game *game, const SolveOptions *options, Analysis *analysis,
             const Progress *progress, Error *error)
{
    *analysis = (Analysis){.game = *game};
    SolveOptions alone = *options;
    alone.jobs = 1; /* the stacks of earlier threads are in use by now, and must not count twice */
    if (!analysis_possible(game, &alone, error))
        return false;
    return game->kind == GAME_COINS ? pairs_analyse(options->max, analysis, progress, error)
                                    : analyse_board(game, options, analysis, progress, error);
}
