/* Timing a user's solution, on the cases that the built-in strategies are timed on. C and C++ are
 * loaded by a worker and go through Google Benchmark; any other language times itself. */
#pragma once

#include "bench/bench.h"
#include "harness/problems/problem.h"
#include "harness/solution/solution.h"

/* For a source file that has passed. If it breaks down, it is settled as an error. */
TimingSource solution_timing_source(Solution *solution);

/* The hidden command. */
bool solution_worker(char **arguments, Error *error);

/* The rest is shared by the two ways of timing. */

/* One process's cases, in each order. */
typedef struct {
    size_t count;
    TestCase *tests[ORDER_COUNT];
} TimedCases;

/* Call timed_cases_free in every case. */
bool timed_cases_make(TimedCases *cases, const TimingParams *params, const Problem *problem,
                      Error *error);
void timed_cases_free(TimedCases *cases);

typedef struct {
    Sample samples[ORDER_COUNT];
    char timer[64];
    char fault[1600]; /* what the solution did instead, or empty */
} ProcessTiming;

#define WRONG_WHEN_TIMED                                                                           \
    "it gave a wrong answer, so it keeps state between calls or answers at random"

/* Each runs one process. */
bool time_in_worker(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    const Progress *progress, Error *error);
bool time_in_driver(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    const Progress *progress, Error *error);
