/* What the commands that make a run share. */
#pragma once

#include "cli/present.h"
#include "enumerate/solve/analyse.h"

/* session.c and solving.c: the steps that all such commands have in common. */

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

/* job.c: verifying, to which `bench` adds timing, and `run` solving as well. */

typedef enum { JOB_VERIFY, JOB_BENCH, JOB_RUN } JobKind;

#define JOB_OPTIONS                                                                                \
    (SESSION_OPTIONS | OPTION(STRATEGY) | OPTION(METHOD) | OPTION(SAMPLE) | OPTION(SEED) |         \
     OPTION(MEMORY) | OPTION(QUICK))
#define SOLUTION_OPTIONS                                                                           \
    (OPTION(CALL) | OPTION(BOARD) | OPTION(MARKS) | OPTION(AS) | OPTION(FIRST) | OPTION(PROBLEM) | \
     OPTION(ENTRY) | OPTION(EXEC) | OPTION(TIMEOUT))
#define SOLUTION_HELP                                                                              \
    "A SOLUTION is a source file, a plugin, or a folder of them. A file written for LeetCode may " \
    "be in C, C++, Go, Java, JavaScript, Python, Rust or TypeScript. An ordinary tic-tac-toe "     \
    "program may be in any of these but Go and Rust; its win checks and bots are found and "       \
    "checked."

Exit job_do(JobKind kind, const Options *options, Error *error);

/* The exit status for a finished run. `complete` says that every file could be tried, and that the
 * results were stored and printed. */
Exit job_exit(const Run *run, bool complete, Error *error);
