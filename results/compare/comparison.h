/* What changed from one run to another. It points into the two runs. */
#pragma once

#include "core/records.h"

typedef enum { VERDICT_SAME, VERDICT_FASTER, VERDICT_SLOWER, VERDICT_INCONCLUSIVE } Verdict;

/* Where a row is in one run only, the other pointer is NULL. */
typedef struct {
    const Timing *before, *after;
    double ns_before, ns_after; /* undisturbed: see results/compare/compare.c */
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
