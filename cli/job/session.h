/* The steps that the commands which make a run have in common. */
#pragma once

#include "cli/present.h"
#include "enumerate/solve/analyse.h"

/* What all such commands accept. */
#define SESSION_OPTIONS                                                                            \
    (OPTION(GAME) | OPTION(MAX) | OPTION(JOBS) | OPTION(PORTABLE) | OPTION(DB) |                   \
     OPTION(NO_STORE) | OPTION(LABEL) | RUN_OUTPUT_OPTIONS)

/* Refuses a database or an output that cannot be used, and fills in the run's header. */
bool session_begin(const Options *options, Run *run, Error *error);

SolveOptions solving_settings(const Options *options);

/* Adds the game's analysis to the run, showing progress. */
bool solving_add(const SolveOptions *settings, const Game *game, Run *run, Error *error);

/* Stores the run and prints it. What cannot be stored is still printed, and what cannot be printed
 * is still stored. Complains of each failure itself, and says whether there was none. */
bool session_finish(const Options *options, Run *run);
