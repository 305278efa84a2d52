/* The sections of a report, and their findings. Private to results/report/. A section writes
 * nothing if it has no data. */
#pragma once

#include "results/format.h"
#include "results/render/page.h"

#define REPLAY_SAMPLED "`replay`, the loop that gets timed, was only sampled"

/* A report treats users' submissions apart from strategies: built-in ones and plugins. */
void report_submissions(Page *page, const Run *run);
bool report_agents(Page *page, const Verifications *all, Error *error);
void report_verifications(Page *page, const Verifications *strategies);
bool report_speed(Page *page, const Timings *timings, Error *error);
void report_board_game(Page *page, const Analysis *analysis);
bool report_coin_game(Page *page, const Analysis *analysis, Error *error);
void report_trends(Page *page, const Trends *trends);

/* Tells whether a run checked several bots and nothing else. */
bool run_compares_agents(const Run *run);

/* Says what a run found, in plain sentences. */
void report_findings(const Page *page, const Run *run);

/* Answers in a few words what a reader asks first. */
void report_answers(const Page *page, const Run *run, const Verifications *strategies);

/* Counts the submissions by their standing, or gives the verdict of the only one. */
Sentence submissions_tally(const Run *run);
size_t submissions_count(const Verifications *all);

/* Writes a verdict about `name`, then the lines of `details` and the row's counterexample and
 * command. */
void report_note(const Page *page, const Verification *row, const char *name, const char *details,
                 const Screenshot *screenshot);

/* Says how to read the boards of these rows' notes, if they have any. */
void report_board_key(const Page *page, const Verifications *rows);

/* Answers "is the magic square faster?", or gives NULL if it or both its rivals were not timed. */
const char *finding_magic_answer(const Timings *timings, const Game *game, WorkloadKind workload);
