/* The things that can be timed, each as a TimingSource. */
#pragma once

#include "bench/bench.h"
#include "harness/plugin/plugin.h"
#include "harness/programs/program.h"

/* timing_group.c: strategies and coin solvers, built in or from a plugin, in worker processes. */

typedef struct {
    char library[PATH_MAX]; /* a plugin, or empty for what is built in, with the floor */
    size_t count;
    char names[MAX_PLUGIN_STRATEGIES][STRATEGY_NAME_SIZE];
    Limits limits;
} TimingGroup;

/* The name must be that of a strategy in the group's library, and not yet in the group. */
void timing_group_add(TimingGroup *group, const char *name);

/* `row` is used only for a plugin, since a fault in what is built in is an error of everyply's. */
TimingSource timing_group_source(const TimingGroup *group, size_t row);

/* Runs in a worker process, as a hidden command, and times one group. */
bool timing_group_worker(char **arguments, Error *error);

/* solution.c: a user's solution, on the cases that the built-in strategies are timed on. C and C++
 * are loaded by a worker and go through Google Benchmark; any other language times itself. */

/* The solution must be a source file that has passed. */
TimingSource solution_timing_source(const Solution *solution, size_t row);

/* Runs in a worker process, as a hidden command, and times one C or C++ solution. */
bool solution_worker(char **arguments, Error *error);

/* program.c: a win check of an ordinary program, which program_build_timed has built. */
TimingSource program_timing_source(const ProgramRow *function, size_t row);
