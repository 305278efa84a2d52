/* The sections of a report, and their findings. Private to results/report/. A section writes
 * nothing if it has no data. */
#pragma once

#include "results/render/page.h"
#include "results/report/format.h"

/* A report treats users' files, the solutions, apart from strategies: built-in ones and plugins. */
void report_solutions(Page *page, const Verifications *solutions);
void report_verifications(Page *page, const Verifications *strategies);
bool report_speed(Page *page, const Timings *timings, Error *error);
void report_board_game(Page *page, const Analysis *analysis);
bool report_coin_game(Page *page, const Analysis *analysis, Error *error);
void report_trends(Page *page, const Trends *trends);

/* Answers in a few words what a reader asks first. `run` has the strategies' verifications. */
void report_answers(const Page *page, const Run *run, const Verifications *solutions);

/* Counts the solutions by status, as in "3 of 5 solutions passed; 2 failed." */
Sentence solutions_tally(const Verifications *solutions);
size_t solutions_count(const Verifications *solutions);

/* Writes a verdict about `name`, then the lines of `details` and the row's counterexample. */
void report_note(const Page *page, const Verification *row, const char *name, const char *details);

/* A reason may end with a line of prose and then indented options, which are there to be pasted.
 * Finds the line break before that prose, or else the end of the reason. */
const char *reason_options(const char *reason);

/* Says how to read the boards of these rows' notes, if they have any. */
void report_board_key(const Page *page, const Verifications *rows);

/* What a run found, in plain sentences. Every format that has prose has these. */

typedef enum {
    FINDING_AGREEMENT, /* nothing was wrong, and something was proved right */
    FINDING_FAULT,
    FINDING_VALUE,
    FINDING_SPEED,
    FINDING_CAVEAT,
} FindingKind;

/* The text may quote users' names, so it must be escaped like any other. */
typedef void FindingVisitor(void *context, FindingKind kind, const char *sentence);

void findings_each(const Run *run, FindingVisitor *visit, void *context);

/* Answers "is the magic square faster?", or gives NULL if it or both its rivals were not timed. */
const char *finding_magic_answer(const Timings *timings, const Game *game, WorkloadKind workload);
