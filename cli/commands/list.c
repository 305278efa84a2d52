#include <stdlib.h>

#include "cli/output.h"
#include "cli/settings.h"
#include "core/coins/solver.h"
#include "core/strategies/detector.h"
#include "core/strategies/strategies.h"
#include "results/report/report.h"

static bool add_strategy(const Options *options, StrategyInfo *info,
                         const everyply_strategy *strategy, Error *error)
{
    Detector detector;
    bool ok = detector_open(&detector, strategy, info->game->shape, options_cpu(options), error);
    info->strategy = strategy->name;
    info->summary = strategy->summary;
    TEXT_SET(info->declined, "%s", detector.declined);
    detector_close(&detector);
    return ok;
}

static bool add_solver(StrategyInfo *info, const CoinSolver *solver, Error *error)
{
    ReadySolver ready;
    bool ok = coin_solver_prepare(solver, info->game, &ready, error);
    info->strategy = solver->name;
    info->summary = solver->summary;
    TEXT_SET(info->declined, "%s", ready.declined);
    return ok;
}

static bool gather(const Options *options, StrategyInfos *infos, Error *error)
{
    bool ok = true;
    FOR_EACH (game, &options->games) {
        StrategyInfo info = {.game = game};
        for (size_t i = 0; ok && game->kind == GAME_BOARD && builtin_strategies[i]; i++)
            ok = add_strategy(options, &info, builtin_strategies[i], error) &&
                 LIST_ADD(infos, info, error);
        for (size_t i = 0; ok && game->kind == GAME_COINS && coin_solvers[i]; i++)
            ok = add_solver(&info, coin_solvers[i], error) && LIST_ADD(infos, info, error);
    }
    return ok;
}

static Exit list(const Options *options, Error *error)
{
    StrategyInfos infos = {0};
    Output output;
    bool ok = gather(options, &infos, error) && output_open(&output, options->output, error);
    if (ok) {
        if (options->format == FORMAT_JSON)
            ok = strategy_list_print_json(output.writer.out, &infos, error);
        else
            strategy_list_print_text(&output.writer, &infos);
        ok = output_close(&output, ok, error);
    }
    free(infos.items);
    return ok ? EXIT_FINE : EXIT_UNABLE;
}

const Command command_list = {
    .name = "list",
    .summary = "the strategies, and whether each runs here",
    .description =
        "Lists the built-in strategies for each game. One whose method does not hold for "
        "a game says why.",
    .examples = "everyply list\n"
                "everyply list --game 6x7k4",
    .options = OPTION(GAME) | OPTION(FORMAT) | OPTION(OUTPUT),
    .formats = FORMAT(JSON),
    .both_games = true,
    .run = list,
};
