/* Judging a case: its evaluation, the verdicts on its labels and moves, and the summary. */
#pragma once

#include "core/judgement.h"
#include "enumerate/solve/evaluate.h"

typedef struct {
    const Game *game;
    Evaluator *evaluator;
    Progress progress;     /* of solving one position */
    Evaluation evaluation; /* of the latest case, as are the mistakes */
    Mistakes mistakes;
    Summary summary;
} Judge;

/* Completes a judgement as the reader gave it, and adds it to the summary. What it then points to
 * lasts until the next call. */
bool judge_case(Judge *judge, Judgement *judgement, Error *error);

/* Fails if the verdict on the chosen move depends on whether cells count from 0 or from 1. It is a
 * JudgementVisitor whose context is a Judge, and it adds nothing to the summary. */
bool judge_move_is_unambiguous(void *context, Judgement *judgement, Error *error);
