/* Timing strategies and coin solvers, built in or from a plugin, in worker processes. */
#pragma once

#include "bench/bench.h"
#include "harness/plugin/plugin.h"
#include "harness/process/child.h"

typedef struct {
    char library[PATH_MAX]; /* a plugin, or empty for what is built in, with the floor */
    size_t count;
    char names[MAX_PLUGIN_STRATEGIES][STRATEGY_NAME_SIZE];
    Limits limits;
    char fault[1024]; /* set if a plugin broke down, after which it is not tried again */
} TimingGroup;

/* The name must be that of a strategy in the group's library, and not yet in the group. */
void timing_group_add(TimingGroup *group, const char *name);

TimingSource timing_group_source(TimingGroup *group);

/* Runs in a worker process, as a hidden command, and times one group. */
bool timing_group_worker(char **arguments, Error *error);
