/* Users' source files and --exec, as `verify` and `bench` take them. Plugins are in strategy_set.h.
 */
#pragma once

#include "bench/bench.h"
#include "cli/options.h"
#include "harness/process/child.h"

typedef struct Solutions Solutions;

/* Whether a file's name says that it is source in a language that everyply can run. */
bool solutions_recognise(const char *path);

/* Takes the files, each of which exists, and --exec; there may be neither. Refuses bad usage at
 * once and runs nothing yet. The paths must outlive the result, which is NULL on failure. */
Solutions *solutions_open(const Options *options, const Strings *paths, Limits limits,
                          Error *error);

/* Removes every temporary file. Takes NULL too. */
void solutions_close(Solutions *solutions);

/* Whether any is for this game. */
bool solutions_play(const Solutions *solutions, const Game *game);

/* Adds a Verification for each solution to the run, in the order given, and does --write-tests. */
bool solutions_verify(Solutions *solutions, Run *run, Error *error);

/* Times those that passed a problem which no built-in strategy solves, in tables of their own. */
bool solutions_time_apart(Solutions *solutions, Run *run, Error *error);

/* Adds an TimingSource for each solution of this game that passed and can be timed. */
bool solutions_enter(Solutions *solutions, const Game *game, TimingSources *sources, Error *error);

/* After timing: turns the verification of any solution that then broke down into an error. */
void solutions_note_faults(const Solutions *solutions, Run *run);

/* Whether any was skipped, as for a missing toolchain, or the tests could not be written. */
bool solutions_incomplete(const Solutions *solutions);
