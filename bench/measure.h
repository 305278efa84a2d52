/* Timing loops within one process. */
#pragma once

#include "bench/workload.h"
#include "core/base/progress.h"

/* One loop on one workload. */
typedef struct {
    const char *name;
    const Workload *workload;
    void *context;

    /* Answers `count` cases from `first`, into `workload->answers + first`. */
    void (*run)(void *context, const Workload *workload, size_t first, size_t count);

    /* If set, it is called before each `run`, outside the timing, to make that run's input. */
    void (*stage)(void *context, const Workload *workload, size_t first, size_t count);

    bool unchecked; /* its answers are not meant to be right */
    Sample sample;  /* the result */
} TimedLoop;

/* Checks each subject's answers, then times them all. Once per process, and only in a worker. */
bool measure(const TimingParams *params, TimedLoop *loops, size_t count, const Progress *progress,
             Error *error);
