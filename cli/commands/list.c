#include <stdlib.h>

#include "cli/command.h"
#include "cli/output.h"
#include "core/coins/solver.h"
#include "core/strategies/detector.h"
#include "core/strategies/strategies.h"
#include "results/report/strategy_list.h"

static bool offer_strategy(const Options *options, Offer *offer, const everyply_strategy *strategy,
                           Error *error)
{
    Detector detector;
    bool ok = detector_open(&detector, strategy, offer->game->shape, options_cpu(options), error);
    offer->strategy = strategy->name;
    offer->summary = strategy->summary;
    TEXT_SET(offer->declined, "%s", detector.declined);
    detector_close(&detector);
    return ok;
}

static bool offer_solver(Offer *offer, const CoinSolver *solver, Error *error)
{
    ReadySolver ready;
    bool ok = coin_solver_prepare(solver, offer->game, &ready, error);
    offer->strategy = solver->name;
    offer->summary = solver->summary;
    TEXT_SET(offer->declined, "%s", ready.declined);
    return ok;
}

static bool gather(const Options *options, Offers *offers, Error *error)
{
    bool ok = true;
    FOR_EACH (game, &options->games) {
        Offer offer = {.game = game};
        for (size_t i = 0; ok && game->kind == GAME_BOARD && builtin_strategies[i]; i++)
            ok = offer_strategy(options, &offer, builtin_strategies[i], error) &&
                 LIST_ADD(offers, offer, error);
        for (size_t i = 0; ok && game->kind == GAME_COINS && coin_solvers[i]; i++)
            ok = offer_solver(&offer, coin_solvers[i], error) && LIST_ADD(offers, offer, error);
    }
    return ok;
}

static Exit list(const Options *options, Error *error)
{
    Offers offers = {0};
    Output output;
    bool ok = output_check(options, "--output", options->output, error) &&
              gather(options, &offers, error) && output_open(&output, options->output, error);
    if (ok) {
        if (options->format == FORMAT_JSON)
            ok = offers_print_json(output.pen.out, &offers, error);
        else
            offers_print_text(&output.pen, &offers);
        ok = output_close(&output, ok, error);
    }
    free(offers.items);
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
