/* The sections of a report, and their findings. Private to results/report/. A section writes
 * nothing if it has no data. */
#pragma once

#include "results/render/page.h"
#include "results/trend.h"

/* A report treats users' submissions apart from strategies: built-in ones and plugins. */
void report_submissions(Page *page, const Run *run);
void report_agents(Page *page, const Verifications *all);
void report_verifications(Page *page, const Verifications *strategies);
void report_growth(Page *page, const Timings *timings);
void report_speed(Page *page, const Timings *timings);
void report_board_game(Page *page, const Analysis *analysis);
void report_coin_game(Page *page, const Analysis *analysis);
void report_trends(Page *page, const Trends *trends);

/* Says what a run found, in plain sentences. */
void report_findings(Page *page, const Run *run);

/* Answers in a few words what a reader asks first, and explains the terms. */
void report_answers(const Page *page, const Run *run, const Verifications *strategies);

/* Counts the submissions by their standing, or gives the verdict of the only one. */
Sentence submissions_tally(const Run *run);
size_t submissions_count(const Verifications *all);

/* Shortens `length` to the whole folders or words, which end at one of `marks`, that both share. */
size_t shared_start(const char *a, const char *b, size_t length, const char *marks);

/* Writes a verdict about `name`, then the lines of `details` and the row's counterexample and
 * command. */
void report_note(const Page *page, const Verification *row, const char *name, const char *details,
                 const Screenshot *screenshot);

/* Says how to read the boards and answers of these rows' notes, as far as they need it. */
void report_board_key(const Page *page, const Verifications *rows);

/* Names the timings that share the first rank of a group, and counts them. */
Sentence leaders_of(const Timing *group, size_t ranked, size_t *tied);

/* How the magic square does against its rivals on the cases of one group of timings. */
typedef struct {
    const char *verdict; /* such as "is not faster"; NULL if it or both rivals were not timed */
    char detail[256];
} MagicResult;

MagicResult magic_result(const Timings *timings, const Timing *group);
