#include "enumerate/solve/analyse.h"

#include "enumerate/census.h"
#include "enumerate/solve/internal.h"
#include "enumerate/solve/search/search.h"

enum { PROGRAM_BYTES = 8 << 20 }; /* code, stacks, the run and the database */

/* The census's share of the time on a large board, and the solver's on a small one. */
#define MINOR_SHARE 0.05

/* The search's table has one size on every machine, so that it proves the same openings on all. */
enum { SEARCH_MEMORY = 257 << 20, OPENINGS_BUDGET = 400000000 };

static bool wants_details(const Game *game, const SolveOptions *options)
{
    return !options->plain && shape_cells(game->shape) <= MAX_DETAILED_CELLS;
}

static RetrogradeTask whole_board(const Game *game, const SolveOptions *options)
{
    return (RetrogradeTask){.game = game,
                            .kept_plies =
                                wants_details(game, options) ? shape_cells(game->shape) + 1 : 2,
                            .counts_lengths = options->lengths,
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
    } else if (options->searches && !options->lengths) {
        bytes = SEARCH_MEMORY;
    } else {
        return FAIL(error, "%s has %d cells, and positions are counted for up to %d; %s",
                    game->name, shape_cells(game->shape), MAX_SOLVED_CELLS,
                    options->lengths ? "leave out --lengths to search for its value"
                                     : "`solve` searches for its value");
    }
    return memory_suffices(options->memory, game->name, (double)(bytes + PROGRAM_BYTES), error);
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

/* Call this before add_values, while the census's wins are still only the finished games. */
static void add_length_counts(Analysis *analysis, const Retrograde *solved)
{
    Totals finished = plies_total(analysis->plies);
    for (int player = 0; player < 2; player++) {
        analysis->lengths[0].wins[player] = finished.positions_by_value[outcome_win(player)];
        for (int length = 1; length <= shape_cells(analysis->game.shape); length++)
            analysis->lengths[length].wins[player] = retrograde_wins_in(solved, length, player);
    }
}

/* This sweeps again, so it comes last. */
static bool add_lengths(Analysis *analysis, Retrograde *solved, bool all, const Progress *progress,
                        Error *error)
{
    if (all) {
        int longest = 0;
        if (!retrograde_find_longest(solved, &analysis->longest_win.board, &longest, progress,
                                     error))
            return false;
        analysis->longest_win.kind = longest ? INPUT_BOARD : INPUT_NONE;
        analysis->length_count = longest + 1;
    }
    return analysis->value == OUTCOME_DRAW ||
           retrograde_find_length(solved, analysis->value == OUTCOME_B, &analysis->ends_in,
                                  progress, error);
}

static bool sweep_board(const Game *game, const SolveOptions *options, Analysis *analysis,
                        const Progress *progress, Error *error)
{
    bool detailed = wants_details(game, options);
    double solved_at = detailed ? 4 * MINOR_SHARE : 1 - MINOR_SHARE;
    Progress counting = progress_part(progress, NULL, 0, MINOR_SHARE);
    Progress solving = progress_part(progress, NULL, MINOR_SHARE, solved_at);
    Progress detailing = progress_part(progress, NULL, solved_at, 1 - MINOR_SHARE);
    Progress measuring = progress_part(progress, NULL, 1 - MINOR_SHARE, 1);
    if (!census_take(game, options->jobs, analysis->plies, &counting, error))
        return false;
    RetrogradeTask task = whole_board(game, options);
    Retrograde *solved = retrograde_solve(&task, &solving, error);
    if (!solved)
        return false;
    if (options->lengths)
        add_length_counts(analysis, solved);
    add_values(analysis, solved);
    bool ok = (!detailed || details_add(analysis, solved, &detailing, error)) &&
              add_lengths(analysis, solved, options->lengths, &measuring, error);
    retrograde_free(solved);
    return ok;
}

static bool search_board(const Game *game, Analysis *analysis, const Progress *progress,
                         Error *error)
{
    SearchLimits limits = {.value_budget = NO_BUDGET,
                           .move_budget = OPENINGS_BUDGET,
                           .memory = SEARCH_MEMORY,
                           .values_only = true};
    Evaluation evaluation = {0};
    Search *search = search_open(game, limits.memory, error);
    bool ok = search &&
              search_position(search, (Position){{0, 0}}, &limits, &evaluation, progress, error);
    search_close(search);
    analysis->value = evaluation.value;
    analysis->ends_in = evaluation.length;
    for (int cell = 0; cell < shape_cells(game->shape); cell++)
        analysis->openings[cell] = evaluation.move_values[cell];
    return ok;
}

bool analyse(const Game *game, const SolveOptions *options, Analysis *analysis,
             const Progress *progress, Error *error)
{
    *analysis = (Analysis){.game = *game};
    if (!analysis_possible(game, options, error))
        return false;
    if (game->kind == GAME_COINS)
        return pairs_analyse(options->max, analysis, progress, error);
    return analysis_is_counted(analysis) ? sweep_board(game, options, analysis, progress, error)
                                         : search_board(game, analysis, progress, error);
}
