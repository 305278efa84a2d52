/* Checking one submission: each of its files in the way that suits it, within one allowance of
 * time.
 */
#pragma once

#include "harness/functions/program.h"
#include "harness/play/play.h"
#include "harness/submission/submission.h"

typedef struct {
    ProgramSettings program; /* Its problem is set for each of `problems` in turn. */
    GradingSettings grading;
    uint64_t problems; /* a bit for each that --problem names, or 0 */
    Arguments options; /* those of the user's that every row needs to be repeated */
    PlaySettings play;
    bool timed;
    bool keeps_solutions; /* They are kept ready to run again. */
} CheckSettings;

typedef struct {
    const Submission *submission;
    Workspace workspace;
    ProgramRows rows; /* at least one */
    Screenshots screenshots;
} SubmissionCheck;

/* Call submission_check_close in every case. */
bool submission_check(SubmissionCheck *check, const CheckSettings *settings,
                      const Progress *progress, Error *error);
void submission_check_close(SubmissionCheck *check);
