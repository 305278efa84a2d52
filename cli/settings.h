/* What several commands share: sets of options, and the settings that each part of the program
 * takes from them. Nothing below the commands sees Options. */
#pragma once

#include "cli/command.h"
#include "enumerate/solve/evaluate.h"

/* What every command that prints a run accepts. */
#define RUN_FORMATS (FORMAT(JSON) | FORMAT(CSV) | FORMAT(MARKDOWN) | FORMAT(HTML) | FORMAT(GBENCH))
#define RUN_OUTPUT_OPTIONS (OPTION(FORMAT) | OPTION(TABLE) | OPTION(OUTPUT))

/* What every command that makes a run accepts. */
#define SESSION_OPTIONS                                                                            \
    (OPTION(GAME) | OPTION(MAX) | OPTION(JOBS) | OPTION(PORTABLE) | OPTION(DB) |                   \
     OPTION(NO_STORE) | OPTION(LABEL) | RUN_OUTPUT_OPTIONS)

/* What `verify`, `bench` and `run` accept, and what the first two accept besides. */
#define JOB_OPTIONS                                                                                \
    (SESSION_OPTIONS | OPTION(STRATEGY) | OPTION(METHOD) | OPTION(SAMPLE) | OPTION(SEED) |         \
     OPTION(MEMORY) | OPTION(QUICK))
#define SOLUTION_OPTIONS                                                                           \
    (OPTION(CALL) | OPTION(ANSWERS) | OPTION(BOARD) | OPTION(MARKS) | OPTION(AS) | OPTION(FIRST) | \
     OPTION(PROBLEM) | OPTION(BEFORE) | OPTION(CELLS) | OPTION(SOURCE) | OPTION(DEEP) |            \
     OPTION(ENTRY) | OPTION(EXEC) | OPTION(TIMEOUT))

/* Returns the EVERYPLY_CPU_* features that may be used. */
unsigned options_cpu(const Options *options);

EvaluateOptions evaluating_settings(const Options *options);
SolveOptions solving_settings(const Options *options);
Presentation presentation_settings(const Options *options);
SessionSettings session_settings(const Options *options);

/* This is all of `verify`, `bench` and `run`, which differ in their `job`. */
Exit job_command(const Options *options, Error *error);
