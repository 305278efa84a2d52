/* Deciding whether a change between two runs is real. docs/timing.md has the method. */
#pragma once

#include "core/records.h"

/* A Comparison says what changed from one run to another. It points into the two runs. */

typedef enum { VERDICT_SAME, VERDICT_FASTER, VERDICT_SLOWER, VERDICT_INCONCLUSIVE } Verdict;

/* Where a row is in one run only, the other pointer is NULL. */
typedef struct {
    const Timing *before, *after;
    double ns_before, ns_after; /* of the two processes that give the ratio */
    double ratio;               /* after over before; 0 if a side is missing */
    Verdict verdict;
    const char *reason; /* why it is inconclusive, or NULL */
} TimingChange;

typedef struct {
    const Verification *before, *after;
    bool is_new_failure;
} StatusChange;

typedef struct {
    const Run *before, *after;
    double threshold; /* 0.1 for 10% */
    LIST(TimingChange) timings;
    LIST(StatusChange) statuses;
    size_t verdicts[VERDICT_INCONCLUSIVE + 1]; /* how many timings have each */
    size_t shared_verifications, new_failures;
} Comparison;

#define DEFAULT_THRESHOLD 0.12

/* Sets the figures of a row that both runs have, and its verdict unless it has a `reason` already.
 */
void timing_change_decide(const Comparison *comparison, TimingChange *change);

/* The floor is left out, since nobody changes it. Call comparison_free in every case. */
bool compare_runs(const Run *before, const Run *after, double threshold, Comparison *comparison,
                  Error *error);
void comparison_free(Comparison *comparison);

/* Fails, saying why, unless the runs had something to compare. If either was timed, that must be a
 * timing; and if either has users' code, some of that must have been compared too. */
bool comparison_is_meaningful(const Comparison *comparison, Error *error);
