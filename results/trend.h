/* Each strategy's time across the comparable runs, up to and including a report's own. */
#pragma once

#include <stdlib.h>

#include "core/records.h"

/* The most points that a series has. Only the latest runs are kept, however many are stored. */
enum { MAX_POINTS = 30 };

typedef struct {
    const char *strategy;
    double ns[MAX_POINTS]; /* 0 where it was not timed */
} Series;

typedef LIST(Series) SeriesList;

/* A trend holds pointers into the report's run, which must outlive it. */
typedef struct {
    const Timing *group;        /* the first timing of the workload, in shuffled order */
    int run_count;              /* 2 or more */
    RunHeader runs[MAX_POINTS]; /* oldest first */
    SeriesList series;          /* one for each timing of the group */
} Trend;

typedef LIST(Trend) Trends;

static inline void trends_free(Trends *trends)
{
    FOR_EACH (trend, trends)
        free(trend->series.items);
    free(trends->items);
}
