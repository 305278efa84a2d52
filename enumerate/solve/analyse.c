#include "enumerate/solve/analyse.h"

#include <stdlib.h>
#include <string.h>

#include "core/symmetry.h"
#include "enumerate/cases.h"
#include "enumerate/census.h"
#include "enumerate/solve/minimax.h"
#include "enumerate/solve/pairs.h"

bool analysis_possible(const Game *game, const SolveOptions *options, Error *error)
{
    (void)options;
    if (game->kind == GAME_BOARD && shape_cells(game->shape) > MAX_DETAILED_CELLS)
        return FAIL(error, "%s has more than %d cells", game->name, MAX_DETAILED_CELLS);
    return true;
}

typedef struct {
    Analysis *analysis;
    Symmetries symmetries;
    Minimax minimax;
    uint64_t *flawless; /* by board: the ways to reach it without an error */
} Tally;

static bool add_position(void *context, const Case *item, Error *error)
{
    (void)error;
    Tally *tally = context;
    Analysis *analysis = tally->analysis;
    Position board = item->input.board;
    uint64_t index = minimax_index(&tally->minimax, board);
    int ply = position_ply(board);
    bool over = item->result != OUTCOME_PENDING;
    analysis->plies[ply].positions[item->value]++;
    analysis->plies[ply].unique += position_is_canonical(&tally->symmetries, board);
    if (ply == 0)
        analysis->value = item->value;
    if (ply == 1)
        analysis->openings[first_cell(board.marks[0])] = item->value;
    if (*analysis->map)
        analysis->map[index] = (over ? ".abd" : ".ABD")[item->value];
    analysis->flawless_games += over ? tally->flawless[index] : 0;
    FOR_EACH_CELL (cell, item->best_moves)
        tally->flawless[index + (tally->minimax.weights[cell] << ply % 2)] +=
            tally->flawless[index];
    return true;
}

bool analyse(const Game *game, const SolveOptions *options, Analysis *analysis,
             const Progress *progress, Error *error)
{
    *analysis = (Analysis){.game = *game};
    if (game->kind == GAME_COINS)
        return pairs_analyse(options->max, analysis, progress, error);
    int cells = shape_cells(game->shape);
    Tally tally = {.analysis = analysis, .symmetries = symmetries_of(game->shape)};
    bool ok = minimax_solve(&tally.minimax, game, error);
    uint64_t boards = 3 * tally.minimax.weights[cells - 1];
    if (cells <= MAX_MAPPED_CELLS)
        memset(analysis->map, '.', boards);
    tally.flawless = ok ? allocate(boards, sizeof *tally.flawless, error) : NULL;
    if (tally.flawless)
        tally.flawless[0] = 1;
    ok = tally.flawless && each_position(game, add_position, &tally, error) &&
         census_take(game, options->jobs, analysis->plies, progress, error);
    free(tally.flawless);
    minimax_free(&tally.minimax);
    return ok;
}
