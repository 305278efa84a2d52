/* What the files that check one submission share. */
#pragma once

#include "harness/submission/check.h"

typedef struct {
    SubmissionCheck *check;
    const Submission *submission;
    const CheckSettings *settings;
    const Progress *progress;
    TimeLimit allowance; /* This is for its functions. Each game has limits of its own. */
    const Game *rules;   /* those by which games are being played */
    ProgramRows played;  /* Games are played first, and their rows come last. */
} Checker;

static inline bool has_verdict(const ProgramRow *row)
{
    return row->verification.status != STATUS_SKIPPED;
}

/* In all of these, a `file` that is NULL stands for the command of --exec. */

Origin origin_of(const Checker *checker, const ProjectFile *file);

/* route.c: grades a file or a command as LeetCode would, which leaves `rows` empty, or else as an
 * ordinary program, with a row for each function. */
bool route_solution(Solution *solution, Outline *outline, const ProgramSettings *settings,
                    ProgramRows *rows, const Progress *progress, Error *error);

/* games.c: plays the game among the files, or with NULL the command, if the settings allow it. */
bool play_games(Checker *checker, const ProjectFiles *files, Error *error);

/* The user has said that it is to be played, so nothing is guessed about that. */
bool must_play(const CheckSettings *settings);

/* rows.c */

/* Puts what picks out the row's file and problem before the options that its check has added. */
void complete_options(const Checker *checker, const ProjectFile *file, Verification *row);

ProgramRow skipped_row(const Checker *checker, const ProjectFile *file, const Problem *problem,
                       Finding finding, const char *reason);

/* Drops each row that tells nothing beside the others. */
void drop_idle_rows(ProgramRows *rows);

/* Returns the one row of a submission that has nothing to check, or is too large. */
ProgramRow explain_nothing(const Checker *checker, bool has_sources);
