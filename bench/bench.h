/* Timing across processes. The same loop can run at two speeds in two processes, so the process is
 * the unit of sampling: each source is measured in many, and takes turns within each with the
 * processes of the others. */
#pragma once

#include "harness/functions/program.h"
#include "harness/plugin/plugin.h"

/* What one timing process is asked to measure. */
typedef struct {
    Game game;
    int max; /* the coin range */
    uint64_t seed;
    int process; /* from 0; each shuffles differently */
    bool quick;
    unsigned cpu;
    int core; /* the core that workers which take turns all run on, or -1 */
} TimingParams;

/* The rows of one game, as they fill up. */
typedef struct TimingTable TimingTable;

/* The verdict on a user's code that passed its verification and then could not be timed. */
typedef struct {
    size_t row;      /* that of its source */
    Finding finding; /* FINDING_NONE while nothing has gone wrong */
    char reason[2048];
} TimingFault;

typedef LIST(TimingFault) TimingFaults;

/* A process's place among those that take turns. */
typedef struct Turn Turn;

/* Something to time: the built-in strategies, a plugin's strategy, or a user's solution. */
typedef struct {
    const void *context;
    size_t row; /* the index of its verification, which the caller gets back with a fault */

    /* Runs one process and adds its readings. If the user's code breaks down, this fills in `fault`
     * instead, and succeeds. */
    bool (*sample)(const void *context, const TimingParams *params, TimingTable *table,
                   TimingFault *fault, Turn *turn, const Progress *progress, Error *error);
} TimingSource;

typedef LIST(TimingSource) TimingSources;

/* Adds the game's timings, summarised and ranked. A source that breaks down is not tried again, and
 * adds a fault instead of timings. `process` and `core` in `params` are ignored. */
bool bench_game(const TimingParams *params, const TimingSources *sources, Timings *timings,
                TimingFaults *faults, const Progress *progress, Error *error);

/* timing_group.c: strategies and coin solvers, built in or from a plugin, in worker processes. */

typedef struct {
    const Plugin *plugin; /* NULL for what is built in, to which the floor is added */
    size_t row;           /* as in TimingSource, for a plugin */
    size_t count;
    char names[MAX_PLUGIN_STRATEGIES][STRATEGY_NAME_SIZE];
} TimingGroup;

/* The name must be that of a strategy of the group's plugin, and not yet in the group. */
void timing_group_add(TimingGroup *group, const char *name);

TimingSource timing_group_source(const TimingGroup *group);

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
