/* How long work reports its progress and learns that it should stop. */
#pragma once

#include <stdint.h>

#include "core/base/error.h"

/* A null Progress pointer is silent and never stops. Only the thread that was handed a Progress
 * may report to it, and should do so at least ten times a second. */
typedef struct {
    bool (*report)(void *context, const char *task, double done); /* false asks to stop */
    void *context;
    const char *task;
    double from, to; /* the share of the whole job that this work is */
} Progress;

/* Says that `done` (0 to 1) of this work is over. Fails with "interrupted" when asked to stop. */
bool progress_report(const Progress *progress, double done, Error *error);

/* The same for a search, which adds to its task how many million `units` it has gone through. */
bool progress_report_count(const Progress *progress, double done, uint64_t count, const char *units,
                           Error *error);

/* Returns the Progress of the part of this work that runs from `from` to `to`. If `task` is NULL,
 * the part has the name of the whole. */
Progress progress_part(const Progress *progress, const char *task, double from, double to);

/* Returns the Progress of step `index` of `count` equal steps. */
Progress progress_step(const Progress *progress, const char *task, size_t index, size_t count);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);
