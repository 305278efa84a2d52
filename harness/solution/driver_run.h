/* One process of a solution, answering a stream of cases.
 *
 * A driver reads a Request per line from descriptor 3, in batches that end with an empty line. For
 * each batch it writes to descriptor 4:
 *
 *     "Draw"   an answer per line: a string in quotes, anything else as the language shows it
 *     #52100   when timing, the nanoseconds that the batch's calls took
 *     !text    or else why it cannot go on, to the end of the stream
 *
 * Answers are buffered, so they cannot tell which case crashed or hung. Instead the driver keeps a
 * DriverStep in the first eight bytes of the shared page on descriptor 5, which costs one store a
 * case.
 *
 * A user's command gets JSON lines on its standard input, and every line it writes is an answer.
 */
#pragma once

#include "harness/problems/problem.h"
#include "harness/solution/solution.h"

enum { BATCH_CASES = 512 };

/* Case n is STEP_FIRST_CASE + n. */
typedef enum { STEP_STARTING, STEP_LOADING, STEP_FIRST_CASE } DriverStep;

/* The shared page. A C or C++ program that dies leaves the addresses of its calls there too. */
typedef struct {
    uint64_t step;
    uint64_t calls[16];
} DriverPage;

#define NO_CASE UINT64_MAX

typedef struct {
    uint64_t count;
    uint64_t period; /* if not 0, batches start afresh after each so many cases */
    void *context;
    Request (*ask)(void *context, uint64_t index);
    void (*mark)(void *context, uint64_t index, const char *answer);
    void (*clock)(void *context, double nanoseconds); /* if set, it times each batch */

    /* The rest is filled in by driver_run. */
    bool complete;         /* it gave exactly one answer to each case */
    double seconds;        /* from the first case on */
    uint64_t asked;        /* cases that were sent, though perhaps not read */
    uint64_t crashed_case; /* the case that it broke down on, or NO_CASE */
    bool hit_limit;        /* it was stopped at a limit, and so is slow to try again */
    char fault[1536];      /* what happened, unless it is complete */
} DriverRun;

/* A solution that breaks down is no error. One that cannot be started is settled as skipped. */
bool driver_run(DriverRun *run, Solution *solution, const Progress *progress, Error *error);

/* Tries some cases in a fresh process, and says whether it got them all right. */
bool driver_try(Solution *solution, const TestCase *tests, size_t count, bool *right,
                const Progress *progress, Error *error);

/* Describes in `fault` how a program ended that neither finished nor said why. */
bool driver_explain(DriverRun *run, Solution *solution, const Ending *ending,
                    const DriverPage *page, const Progress *progress, Error *error);
