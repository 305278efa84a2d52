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

/* Says what a run found, in plain sentences. */
void report_findings(const Page *page, const Run *run);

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

/* Answers "is the magic square faster?", or gives NULL if it or both its rivals were not timed. */
const char *finding_magic_answer(const Timings *timings, const Game *game, WorkloadKind workload);
