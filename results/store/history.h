/* Reading across runs. Memory does not grow with their number. */
#pragma once

#include "results/report/history.h"
#include "results/report/trend.h"
#include "results/store/store.h"

/* The first run whose id is above `after`; its id is 0 if there is none. No lock is held between
 * calls, so a reader that waits for a pager keeps no run from being stored. */
bool store_next_summary(Store *store, int64_t after, RunSummary *summary, Error *error);

/* A trend for each workload of a stored run that an earlier run can be compared on. Call
 * trends_free in every case. */
bool store_trends(Store *store, const Run *run, Trends *trends, Error *error);

/* Choosing the runs that `compare` takes by default. */

typedef struct {
    int64_t ids[2];
    int64_t latest; /* of all runs */
} RunPair;

/* The ids of the last two runs that are comparable. If no two are, it gives the last two, so that
 * comparing them can say why not. */
bool store_last_pair(Store *store, RunPair *pair, Error *error);
