/* What only the files of this folder share. */
#pragma once

#include "bench/sources.h"
#include "core/coins/solver.h"
#include "core/coins/takes.h"
#include "enumerate/playouts.h"
#include "everyply/strategy.h"
#include "harness/problems/problem.h"

/* workload.c: the cases that get timed. */

typedef struct {
    WorkloadKind kind;
    Order order;
    size_t count;

    /* Only the list that `kind` names is set. */
    Playouts games;
    Marks *positions; /* the marks of the player who has just moved */
    Pair *pairs;

    uint8_t *expected; /* what `replay`, `wins` or a CoinLoop should write */
    uint8_t *answers;  /* room for what it does write */
} Workload;

/* Whether a game has this kind of workload. */
bool workload_applies(const Game *game, WorkloadKind kind);

/* Makes both orders of the same cases. Call workloads_free in every case. */
bool workloads_make(const TimingParams *params, WorkloadKind kind, Workload workloads[ORDER_COUNT],
                    Error *error);
void workloads_free(Workload workloads[ORDER_COUNT]);

/* statistics.c: from samples to figures. Timing noise is lopsided, so everything here goes by
 * order, not by means and variances. */

/* Sorts the values, of which there is at least one. */
double median(double *values, size_t count);

/* Sets `ns`, its interval and `ns_min` from the samples. The interval is the narrowest pair of
 * order statistics that holds the true median 95 times in 100; that takes six samples or more. */
void timing_summarise(Timing *timing);

/* Sorts one game's summarised timings as a Run keeps them, and ranks each group that competes. A
 * timing shares the rank before it if its interval overlaps that of the fastest timing with that
 * rank. */
void timings_rank(Timing *timings, size_t count);

/* The floor: loops that read every input and write a byte per case, and decide nothing. It is shown
 * beside the results, never subtracted from them. */

extern const everyply_strategy floor_strategy;
extern const CoinSolver floor_solver;

/* Timing loops within one process. */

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

/* Checks each loop's answers, then times them all. Only a worker may call it, and only once. */
bool measure(const TimingParams *params, TimedLoop *loops, size_t count, const Progress *progress,
             Error *error);

/* The two ways of timing a solution share what follows. */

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

/* Each of these times the solution in one process. */
bool time_in_worker(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    const Progress *progress, Error *error);
bool time_in_driver(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    const Progress *progress, Error *error);
