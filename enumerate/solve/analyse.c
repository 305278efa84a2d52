#include "enumerate/solve/analyse.h"

#include "enumerate/cases.h"
#include "enumerate/census.h"

bool analysis_possible(const Game *game, const SolveOptions *options, Error *error)
{
    (void)options;
    if (game->kind == GAME_BOARD && shape_cells(game->shape) > MAX_DETAILED_CELLS)
        return FAIL(error, "%s has more than %d cells", game->name, MAX_DETAILED_CELLS);
    return true;
}

static bool add_position(void *context, const Case *item, Error *error)
{
    (void)error;
    Analysis *analysis = context;
    int ply = position_ply(item->input.board);
    analysis->plies[ply].positions[item->value]++;
    if (ply == 0)
        analysis->value = item->value;
    if (ply == 1)
        analysis->openings[first_cell(item->input.board.marks[0])] = item->value;
    return true;
}

static bool add_pair(void *context, const Case *item, Error *error)
{
    (void)error;
    Analysis *analysis = context;
    analysis->pairs[item->result]++;
    return true;
}

bool analyse(const Game *game, const SolveOptions *options, Analysis *analysis,
             const Progress *progress, Error *error)
{
    *analysis = (Analysis){.game = *game};
    if (game->kind == GAME_COINS) {
        analysis->max = options->max;
        return each_pair(game, options->max, add_pair, analysis, error);
    }
    return each_position(game, add_position, analysis, error) &&
           census_take(game, options->jobs, analysis->plies, progress, error);
}
