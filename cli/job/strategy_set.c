#include "cli/job/internal.h"

#include <stdlib.h>

#include "cli/terminal.h"
#include "core/strategies/strategies.h"

static bool is_named(const Strings *names, const char *strategy)
{
    FOR_EACH (name, names)
        if (strcmp(*name, strategy) == 0)
            return true;
    return false;
}

static bool has_kind(const Games *games, GameKind kind)
{
    FOR_EACH (game, games)
        if (game->kind == kind)
            return true;
    return false;
}

static bool add_builtins(StrategySet *set, const Games *games, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && has_kind(games, GAME_BOARD) && builtin_strategies[i]; i++) {
        Strategy strategy = {.kind = GAME_BOARD,
                             .candidate = candidate_in_process(builtin_strategies[i])};
        ok = LIST_ADD(&set->strategies, strategy, error);
    }
    for (size_t i = 0; ok && has_kind(games, GAME_COINS) && coin_solvers[i]; i++) {
        Strategy strategy = {
            .kind = GAME_COINS, .candidate.name = coin_solvers[i]->name, .solver = coin_solvers[i]};
        ok = LIST_ADD(&set->strategies, strategy, error);
    }
    return ok;
}

/* A name is a key in the database, so the second plugin to use one is at fault. If --strategy names
 * none of a plugin's strategies, all are chosen, since it was put on the command line to be run. */
static bool add_plugin(StrategySet *set, Plugin *plugin, const Strings *names, Error *error)
{
    Strategy strategy = {
        .kind = GAME_BOARD, .candidate.name = plugin->path, .plugin = plugin, .is_chosen = true};
    for (size_t i = 0; i < plugin->count; i++) {
        strategy.is_chosen &= !is_named(names, plugin->names[i]);
        FOR_EACH (other, &set->strategies) {
            if (other->plugin && strcmp(other->candidate.name, plugin->names[i]) == 0) {
                Error why;
                error_set(&why, "the name '%s' is taken by %s", plugin->names[i],
                          other->plugin->path);
                plugin_reject(plugin, FINDING_BAD_PLUGIN, why.message);
            }
        }
    }
    strategy.is_chosen |= !plugin_is_usable(plugin);
    bool ok = plugin_is_usable(plugin) || LIST_ADD(&set->strategies, strategy, error);
    for (size_t i = 0; ok && i < plugin->count; i++) {
        strategy.candidate = plugin_candidate(plugin, i);
        ok = LIST_ADD(&set->strategies, strategy, error);
    }
    return ok;
}

/* The names of a plugin that did not load are unknown, so then nothing can be called mistyped. */
static bool choose(StrategySet *set, const Games *games, const Strings *names, Error *error)
{
    Strings known = {0};
    bool ok = true;
    bool knows_all = true;
    FOR_EACH (strategy, &set->strategies) {
        strategy->is_chosen |= !names->count || is_named(names, strategy->candidate.name);
        knows_all &= !strategy->plugin || plugin_is_usable(strategy->plugin);
        ok = ok && LIST_ADD(&known, strategy->candidate.name, error);
    }
    ok = ok && LIST_ADD(&known, NULL, error);
    FOR_EACH (name, names) {
        if (ok && knows_all && text_find(known.items, *name) < 0) {
            ok = FAIL(error, "unknown strategy '%.200s'%s%s; %s", *name,
                      games->count == 1 ? " for " : "", games->count == 1 ? games->items->name : "",
                      *known.items ? "choose "
                                   : "--strategy chooses among built-in strategies and plugins");
            text_append_choices(error->message, sizeof error->message, known.items);
        }
    }
    free(known.items);
    return ok;
}

bool strategy_set_open(StrategySet *set, const JobSettings *settings, bool with_builtins,
                       const Submissions *plugins, Error *error)
{
    *set = (StrategySet){0};
    if (plugins->count && !has_kind(settings->games, GAME_BOARD))
        return FAIL(error, "%s is a plugin, and plugins are for boards, not coins",
                    plugins->items->path);
    bool ok = plugins_open(&set->plugins, plugins, settings->submissions.checking.grading.limits,
                           settings->session.cluster, error) &&
              (!with_builtins || add_builtins(set, settings->games, error));
    FOR_EACH (plugin, &set->plugins)
        ok = ok && add_plugin(set, plugin, settings->strategies, error);
    return ok && choose(set, settings->games, settings->strategies, error);
}

void strategy_set_close(StrategySet *set)
{
    plugins_close(&set->plugins);
    free(set->strategies.items);
    free(set->plugin_groups.items);
}

size_t strategy_set_count(const StrategySet *set, GameKind kind)
{
    size_t count = 0;
    FOR_EACH (strategy, &set->strategies)
        count += strategy->is_chosen && strategy->kind == kind;
    return count;
}

static bool verify_on_board(const BoardVerifier *board, const Strategy *strategy, Verification *row,
                            const Progress *progress, Error *error)
{
    const Plugin *plugin = strategy->plugin;
    if (!plugin || plugin_is_usable(plugin))
        return verify_candidate(board, &strategy->candidate, row, progress, error);
    *row = (Verification){.game = board->game, .problem = BOARD_PROBLEM, .method = board->method};
    verification_settle(row, plugin->finding);
    TEXT_SET(row->strategy, "%s", plugin->path);
    TEXT_SET(row->reason, "%s", plugin->reason);
    return true;
}

static bool verify_on_coins(const Game *game, const CoinSolver *solver,
                            const VerifyOptions *settings, Verification *row,
                            const Progress *progress, Error *error)
{
    enum { LONG_SIMULATION_MAX = 3000 };
    ReadySolver ready;
    if (!coin_solver_prepare(solver, game, &ready, error))
        return false;
    if (ready.loop && solver->cubic && settings->max >= LONG_SIMULATION_MAX)
        terminal_say("Warning: %s is cubic in --max, since it plays out each of the %s pairs. "
                     "This may take long; --strategy can leave it out.",
                     solver->name, count_grouped((Count)settings->max * (Count)settings->max).text);
    return verify_coin_solver(game, solver, settings, row, progress, error);
}

/* `row` is the index of its verification. */
static bool queue_for_timing(StrategySet *set, const Strategy *strategy, size_t row, Error *error)
{
    TimingGroup own = {.plugin = strategy->plugin, .row = row};
    timing_group_add(strategy->plugin ? &own : &set->builtins, strategy->candidate.name);
    return !strategy->plugin || LIST_ADD(&set->plugin_groups, own, error);
}

bool strategy_set_verify(StrategySet *set, const Game *game, const VerifyOptions *settings,
                         Verifications *rows, Error *error)
{
    set->builtins.count = set->plugin_groups.count = 0;
    size_t total = strategy_set_count(set, game->kind);
    size_t done = 0;
    ShortText task = short_text("counting the games of %s", game->name);
    Progress progress = terminal_progress(task.text);
    BoardVerifier board = {0};
    bool ok = !total || game->kind == GAME_COINS ||
              board_verifier_open(&board, game, settings, &progress, error);
    progress = terminal_progress("");
    FOR_EACH (strategy, &set->strategies) {
        if (!ok || !strategy->is_chosen || strategy->kind != game->kind)
            continue;
        task = short_text("verifying %s on %s", strategy->candidate.name, game->name);
        Progress step = progress_step(&progress, task.text, done++, total);
        Verification row;
        ok = (strategy->solver
                  ? verify_on_coins(game, strategy->solver, settings, &row, &step, error)
                  : verify_on_board(&board, strategy, &row, &step, error)) &&
             LIST_ADD(rows, row, error);
        if (ok && (row.status == STATUS_PASS || row.status == STATUS_UNPROVED))
            ok = queue_for_timing(set, strategy, rows->count - 1, error);
    }
    board_verifier_close(&board);
    return ok;
}

/* The built-in group measures the floor, so it is timed whenever anything else is. */
bool strategy_set_timing_sources(const StrategySet *set, TimingSources *sources, Error *error)
{
    FOR_EACH (group, &set->plugin_groups)
        if (!LIST_ADD(sources, timing_group_source(group), error))
            return false;
    return (!set->builtins.count && !sources->count) ||
           LIST_ADD(sources, timing_group_source(&set->builtins), error);
}
