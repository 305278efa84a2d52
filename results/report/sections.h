/* The sections of a report, and their findings. Private to results/report/. A section writes
 * nothing if it has no data. */
#pragma once

#include "results/render/page.h"
#include "results/report/format.h"

void report_verifications(Page *page, const Verifications *verifications);
bool report_speed(Page *page, const Timings *timings, Error *error);
void report_board_game(Page *page, const Analysis *analysis);
bool report_coin_game(Page *page, const Run *run, const Analysis *analysis, Error *error);
bool report_trends(Page *page, const Trends *trends, Error *error);

/* What a run found, in plain sentences. Every format that has prose has these. */

typedef enum {
    FINDING_AGREEMENT, /* nothing was wrong, and something was proved right */
    FINDING_FAULT,
    FINDING_SPEED,
    FINDING_CAVEAT,
} FindingKind;

/* The text may quote users' names, so it must be escaped like any other. */
typedef void FindingVisitor(void *context, FindingKind kind, const char *sentence);

void findings_each(const Run *run, FindingVisitor *visit, void *context);

/* Says how `simulate` compares with `formula`, or nothing unless both were timed on this game. */
Sentence finding_simulation(const Run *run, const Game *game);
