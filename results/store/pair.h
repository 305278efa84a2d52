/* Choosing the runs that `compare` takes by default. */
#pragma once

#include "results/store/store.h"

typedef struct {
    int64_t ids[2];
    int64_t latest; /* of all runs */
} RunPair;

/* The ids of the last two runs that are comparable. If no two are, it gives the last two, so that
 * comparing them can say why not. */
bool store_last_pair(Store *store, RunPair *pair, Error *error);
