/* Timing across processes. The same loop can run at two speeds in two processes, so the process is
 * the unit of sampling: each source is measured in many, and takes turns within each with the
 * processes of the others. */
#pragma once

#include "core/base/progress.h"
#include "core/records.h"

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

/* One process's figures for one row. */
typedef struct {
    const char *strategy, *timer;
    WorkloadKind workload;
    Order order;
    Sample sample;
} Measurement;

/* The rows of one game, as they fill up. */
typedef struct TimingTable TimingTable;

bool timing_table_add(TimingTable *table, const Measurement *measurement, Error *error);

/* The verdict on a user's code that passed its verification and then could not be timed. */
typedef struct {
    size_t row;    /* that of its source */
    Status status; /* STATUS_UNCHECKED while nothing has gone wrong */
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
