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
    Lineup builtins;
    LIST(Lineup) guests;
} Roster;

/* Loads the plugins, and refuses a --strategy that names nothing. Call roster_close in every case.
 */
bool roster_open(Roster *roster, const Options *options, const Strings *plugins, bool with_builtins,
                 Limits limits, Error *error);
void roster_close(Roster *roster);

/* Whether any strategy is chosen for a game of this kind. */
bool roster_serves(const Roster *roster, GameKind kind);

/* Adds a Verification for each chosen strategy. */
bool roster_verify(Roster *roster, const Game *game, const VerifyOptions *settings, Run *run,
                   Error *error);

/* Adds Entrants for the strategies that the last roster_verify found no fault in. */
bool roster_enter(Roster *roster, Entrants *entrants, Error *error);

/* After timing: turns the verifications of any plugin that then broke down into errors. */
void roster_note_faults(const Roster *roster, const Game *game, Run *run);
