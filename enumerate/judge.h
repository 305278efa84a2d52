/* Judging a case: its evaluation, the verdict on its label, and the summary of all the cases. */
#pragma once

#include "core/judgement.h"
#include "enumerate/solve/evaluate.h"

typedef struct {
    const Game *game;
    Evaluator *evaluator;
    Progress progress;     /* of solving one position */
    Evaluation evaluation; /* of the latest case */
    Summary summary;
} Judge;

/* Completes a judgement as the reader gave it, and adds it to the summary. What it then points to
 * lasts until the next call. */
bool judge_case(Judge *judge, Judgement *judgement, Error *error);
