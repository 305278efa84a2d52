#include "enumerate/solve/analyse.h"

#include <stdlib.h>

#include "enumerate/census.h"
#include "enumerate/solve/gravity/gravity.h"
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

/* Finds the bytes that sweep_pairs takes. Fails for rules that have too many takes. */
static bool pairs_memory(const Game *game, int max, uint64_t *bytes, Error *error)
{
    uint64_t last = (uint64_t)max;
    uint64_t rows = 1;
    Takes takes;
    bool ok = takes_derive(game, &takes, error);
    FOR_EACH (take, &takes)
        if (take->x <= last && take->y <= last)
            rows = MAX(rows, take->x + 1);
    free(takes.items);
    *bytes = rows * (last + 1) * sizeof(Grundy);
    return ok;
}

bool analysis_possible(const Game *game, const SolveOptions *options, Error *error)
{
    uint64_t bytes = 0;
    if (game->kind == GAME_COINS) {
        if (!pairs_memory(game, options->max, &bytes, error))
            return false;
    } else if (game->gravity) {
        if (options->lengths)
            return FAIL(error,
                        "positions are not counted with gravity; leave out --lengths to search for "
                        "the value of %s",
                        game->name);
        if (!options->searches && shape_cells(game->shape) > MAX_SOLVED_CELLS)
            return FAIL(error, "%s takes a long search, which `solve` makes", game->name);
        return gravity_can_search(game, error);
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

/* Gravity leaves few openings, so all are proved, however long that takes. */
static bool search_with_gravity(const Game *game, const SolveOptions *options,
                                Evaluation *evaluation, const Progress *progress, Error *error)
{
    EvaluateOptions settings = {
        .deep = true, .jobs = options->jobs, .cpu = options->cpu, .memory = options->memory};
    const Position empty = {{0, 0}};
    Progress own = progress_step(progress, NULL, 0, 3);
    Progress moves = progress_part(progress, NULL, 1.0 / 3, 1);
    GravitySolver *solver = gravity_open(game, &settings, error);
    bool ok = solver &&
              gravity_evaluate(solver, &empty, 1, WANT_LENGTHS, evaluation, &own, error) &&
              gravity_evaluate(solver, &empty, 1, WANT_MOVES, evaluation, &moves, error);
    gravity_close(solver);
    return ok;
}

static bool search_board(const Game *game, Evaluation *evaluation, const Progress *progress,
                         Error *error)
{
    SearchLimits limits = {.value_budget = NO_BUDGET,
                           .move_budget = OPENINGS_BUDGET,
                           .memory = SEARCH_MEMORY,
                           .values_only = true};
    Search *search = search_open(game, limits.memory, error);
    bool ok =
        search && search_position(search, (Position){{0, 0}}, &limits, evaluation, progress, error);
    search_close(search);
    return ok;
}

static bool search_openings(const Game *game, const SolveOptions *options, Analysis *analysis,
                            const Progress *progress, Error *error)
{
    Evaluation evaluation = {0};
    bool ok = game->gravity ? search_with_gravity(game, options, &evaluation, progress, error)
                            : search_board(game, &evaluation, progress, error);
    analysis->value = evaluation.value;
    analysis->ends_in = evaluation.length;
    for (int cell = 0; cell < shape_cells(game->shape); cell++)
        analysis->openings[cell] = evaluation.move_values[cell];
    return ok;
}

static void add_pairs(Analysis *analysis, int x, const Grundy *row)
{
    static const char digits[] = GRUNDY_DIGITS;
    int side = MIN(analysis->max, MAX_MAPPED_COINS);
    for (int y = 1; x <= side && y <= side; y++)
        analysis->map[(x - 1) * side + y - 1] = digits[MIN(row[y], sizeof digits - 2)];
    uint64_t lost = 0;
    for (int y = 1; y <= analysis->max; y++)
        lost += grundy_winner(row[y]) == OUTCOME_B;
    analysis->pairs[OUTCOME_A] += (uint64_t)analysis->max - lost;
    analysis->pairs[OUTCOME_B] += lost;
}

bool analysis_add_winning_takes(Analysis *analysis, Error *error)
{
    GrundyTable grundy;
    bool ok = grundy_open(&grundy, &analysis->game, false, NO_MEMORY_LIMIT, error);
    for (Input pair = {.kind = INPUT_PAIR}; ok && pair.x <= TAKE_TABLE_X; pair.x++) {
        for (pair.y = 0; ok && pair.y <= TAKE_TABLE_Y; pair.y++) {
            Evaluation found = {0};
            ok = grundy_evaluate(&grundy, &pair, &found, NULL, error);
            analysis->winning_takes[pair.x][pair.y] =
                found.winning_take_count ? *found.winning_takes : (Pair){0, 0};
        }
    }
    grundy_close(&grundy);
    return ok;
}

static bool sweep_pairs(int max, Analysis *analysis, const Progress *progress, Error *error)
{
    analysis->max = max;
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, &analysis->game, (Pair){(uint32_t)max, (uint32_t)max}, error);
    for (int x = 0; ok && x <= max; x++) {
        const Grundy *row = coin_sweep_next(&sweep);
        if (x > 0)
            add_pairs(analysis, x, row);
        ok = progress_report(progress, (double)x / max, error);
    }
    coin_sweep_close(&sweep);
    return ok && analysis_add_winning_takes(analysis, error);
}

bool analyse(const Game *game, const SolveOptions *options, Analysis *analysis,
             const Progress *progress, Error *error)
{
    *analysis = (Analysis){.game = *game};
    if (!analysis_possible(game, options, error))
        return false;
    if (game->kind == GAME_COINS)
        return sweep_pairs(options->max, analysis, progress, error);
    return analysis_is_counted(analysis)
               ? sweep_board(game, options, analysis, progress, error)
               : search_openings(game, options, analysis, progress, error);
}
