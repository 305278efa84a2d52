/* What a run found, in plain sentences. Every format that has prose has these. */
#pragma once

#include "results/report/format.h"

typedef enum {
    FINDING_AGREEMENT, /* nothing was wrong, and something was proved right */
    FINDING_FAULT,
    FINDING_SPEED,
    FINDING_CAVEAT,
} FindingKind;

/* The text may quote users' names, so it must be escaped like any other. */
typedef void FindingVisitor(void *context, FindingKind kind, const char *sentence);

void findings_each(const Run *run, FindingVisitor *visit, void *context);

/* How `simulate` compares with `formula`; empty unless both were timed on this game. */
Sentence finding_simulation(const Run *run, const Game *game);
