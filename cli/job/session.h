/* The start and the end of a command that makes a run. */
#pragma once

#include "cli/present.h"

/* What all such commands accept. */
#define SESSION_OPTIONS                                                                            \
    (OPTION(GAME) | OPTION(MAX) | OPTION(JOBS) | OPTION(PORTABLE) | OPTION(DB) |                   \
     OPTION(NO_STORE) | OPTION(LABEL) | RUN_OUTPUT_OPTIONS)

/* Refuses a database or an output that cannot be used, and fills in the run's header. */
bool session_begin(const Options *options, Run *run, Error *error);

/* Stores the run and prints it. What cannot be stored is still printed, and what cannot be printed
 * is still stored. Complains of each failure itself, and says whether there was none. */
bool session_finish(const Options *options, Run *run);
