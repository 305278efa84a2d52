/* What only the files of this folder share. */
#pragma once

#include "bench/bench.h"
#include "core/coins/solver.h"
#include "core/coins/takes.h"
#include "core/statistics.h"
#include "enumerate/playouts.h"
#include "everyply/strategy.h"
#include "harness/problems/problem.h"
#include "harness/process/worker.h"

/* bench.c: the table that sources add their readings to. */

/* One process's figures for one row. */
typedef struct {
    const char *strategy, *timer;
    WorkloadKind workload;
    Order order;
    Sample sample;
} Measurement;

bool timing_table_add(TimingTable *table, const Measurement *measurement, Error *error);

/* workload.c: the cases that get timed. */

/* Puts cases in the order that this process times as shuffled. */
void shuffle_cases(const TimingParams *params, void *cases, size_t count, size_t size);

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

/* Makes both orders of the same cases. Call workloads_free in every case. */
bool workloads_make(const TimingParams *params, WorkloadKind kind, Workload workloads[ORDER_COUNT],
                    Error *error);
void workloads_free(Workload workloads[ORDER_COUNT]);

/* turns.c: tasks that run one at a time, and advance together. */

typedef void TurnTask(void *context, size_t index, Turn *turn);

/* Runs the task once for each index below `count`, which is at least 1. */
bool turns_run(size_t count, TurnTask *task, void *context, Error *error);

/* Lets the other tasks catch up with this share of the work. The context is the task's Turn. */
void turn_yield(void *context, double done);

/* The floor: loops that find and read each case, write a byte for it, and decide nothing. It is
 * shown beside the results, never subtracted from them. */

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

/* Checks each loop's answers, then times them all. The loops must be in the order of their
 * workloads. Only a worker may call it, and only once. */
bool measure(const TimingParams *params, TimedLoop *loops, size_t count, const WorkerLink *link,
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
    char fault[1600]; /* how it broke down, or empty */
} ProcessTiming;

#define WRONG_WHILE_TIMED                                                                          \
    "it gave a wrong answer, so it keeps state between calls or answers at random"

/* Each of these times the solution in one process. */
bool time_in_worker(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    Turn *turn, const Progress *progress, Error *error);
bool time_in_driver(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    Turn *turn, const Progress *progress, Error *error);
