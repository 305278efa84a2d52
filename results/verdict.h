/* What a submission's rows come to, for every format that sums them up. */
#pragma once

#include "results/format.h"

/* The rows of one submission, which lie within the run's list. */
typedef Verifications SubmissionRows;

/* Steps from a zeroed `rows` through each submission's, and passes over those of strategies. */
bool next_submission(const Verifications *all, SubmissionRows *rows);

/* A submission has passed only if the whole of it was checked and proved right. */
typedef enum {
    STANDING_PASSED,
    STANDING_PARTIAL, /* No fault was found in the part that was checked. */
    STANDING_FAILED,
    STANDING_BROKE,
    STANDING_SKIPPED,
    STANDING_COUNT
} Standing;

extern const char *const standing_names[STANDING_COUNT];

Standing submission_standing(SubmissionRows rows);

/* Says what was checked and what was not, as in "win check right; no bot found; the game itself was
 * not played". */
Sentence submission_headline(const RunHeader *run, SubmissionRows rows);

/* The worst status among the rows of one problem, or STATUS_UNCHECKED if it has none. */
Status submission_status(SubmissionRows rows, const char *problem);

/* Names a row within its submission, as in "rules.py: has_won" or "game". */
Sentence row_name(const Verification *row);

/* The columns of a class's table: each problem that some submission was checked on. The list ends
 * with NULL. */
typedef struct {
    const char *names[16];
} ProblemColumns;

ProblemColumns problem_columns(const Verifications *all);
