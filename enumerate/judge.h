/* Judging a case: its evaluation, the verdicts on its labels and moves, and the summary. */
#pragma once

#include "core/game/spelling.h"
#include "core/judgement.h"
#include "enumerate/solve/evaluate.h"

typedef struct Batch Batch;

/* The caller sets the members down to `context`, and zeroes the rest. */
typedef struct {
    const Game *game;
    Evaluator *evaluator;
    Progress progress; /* of solving one position or one batch */
    bool in_batches;   /* cases wait until there are enough for threads to share out */
    bool wants_mistakes, omits_moves;

    /* It is given each judgement in order, complete and added to the summary. */
    JudgementVisitor *visit;
    void *context;

    Batch *batch;
    Evaluation earlier[MAX_CELLS]; /* of the positions of a game, while its mistakes are found */
    Mistakes mistakes;             /* of the latest game */
    Summary summary;
} Judge;

/* Takes a judgement as the reader gave it. It is a JudgementVisitor whose context is a Judge. */
bool judge_case(void *context, Judgement *judgement, Error *error);

/* Completes the cases that are still waiting. */
bool judge_flush(Judge *judge, Error *error);

/* Frees the batch. */
void judge_close(Judge *judge);

/* Says what a case comes to: its result, its value and the verdicts on its moves. A pair, or a
 * position that may be slow to solve, is only spelled. The context is a Judge, whose summary does
 * not change. */
bool judge_describe(void *context, Judgement *judgement, Spelling *words, Error *error);
