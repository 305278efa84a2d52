/* Timing across processes. The same loop can run at two speeds in two processes, so the process is
 * the unit of sampling: each source is measured in many, in turn with the others. */
#pragma once

#include "bench/workload.h"
#include "core/base/progress.h"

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

/* Something to time: the built-in strategies, a plugin, or a user's solution. */
typedef struct {
    void *context;

    /* Runs one process and adds its readings. If the user's code is at fault, it notes that for its
     * owner, adds nothing and succeeds; a row that misses a process is left out. */
    bool (*sample)(void *context, const TimingParams *params, TimingTable *table,
                   const Progress *progress, Error *error);
} TimingSource;

typedef LIST(TimingSource) TimingSources;

/* Adds the game's timings, summarised and ranked. `params->process` is ignored. */
bool bench_game(const TimingParams *params, const TimingSources *sources, Timings *timings,
                const Progress *progress, Error *error);
