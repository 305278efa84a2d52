/* The job that `verify`, `bench` and `run` each do more of. */
#pragma once

#include "cli/job/session.h"

typedef enum { JOB_VERIFY, JOB_BENCH, JOB_RUN } JobKind;

#define JOB_OPTIONS                                                                                \
    (SESSION_OPTIONS | OPTION(STRATEGY) | OPTION(METHOD) | OPTION(SAMPLE) | OPTION(SEED) |         \
     OPTION(MEMORY) | OPTION(QUICK))
#define SOLUTION_OPTIONS (OPTION(PROBLEM) | OPTION(ENTRY) | OPTION(EXEC) | OPTION(TIMEOUT))

Exit job_do(JobKind kind, const Options *options, Error *error);
