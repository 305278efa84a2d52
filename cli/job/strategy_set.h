/* The strategies that a job verifies and times: the built-in ones and those of plugins. */
#pragma once

#include "bench/timing_group.h"
#include "cli/job/plugins.h"
#include "enumerate/verify/plan.h"

typedef struct {
    const Options *options;
    bool with_builtins;
    Plugins plugins;

    /* Who passed on the current game. Each of a plugin's strategies is timed in processes of its
     * own, so that one cannot bring down another. */
    TimingGroup builtins;
    LIST(TimingGroup) guests;
} StrategySet;

/* Loads the plugins, and refuses a --strategy that names nothing. Call strategy_set_close in every
 * case.
 */
bool strategy_set_open(StrategySet *set, const Options *options, const Strings *plugins,
                       bool with_builtins, Limits limits, Error *error);
void strategy_set_close(StrategySet *set);

/* Whether any strategy is chosen for a game of this kind. */
bool strategy_set_serves(const StrategySet *set, GameKind kind);

/* Adds a Verification for each chosen strategy. */
bool strategy_set_verify(StrategySet *set, const Game *game, const VerifyOptions *settings,
                         Run *run, Error *error);

/* Adds TimingSources for the strategies that the last strategy_set_verify found no fault in. */
bool strategy_set_enter(StrategySet *set, TimingSources *sources, Error *error);

/* After timing: turns the verifications of any plugin that then broke down into errors. */
void strategy_set_note_faults(const StrategySet *set, const Game *game, Run *run);
