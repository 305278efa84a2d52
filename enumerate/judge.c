#include "enumerate/judge.h"

static void check_label(Label *label, Outcome actual)
{
    if (label->text)
        label->verdict = !label->allows                ? LABEL_UNKNOWN
                         : label->allows >> actual & 1 ? LABEL_RIGHT
                                                       : LABEL_WRONG;
}

static bool judge_valid_case(Judge *judge, Judgement *judgement, Error *error)
{
    Evaluation *evaluation = &judge->evaluation;
    if (!evaluate(judge->evaluator, judgement->input, evaluation, &judge->progress, error))
        return false;
    judgement->evaluation = evaluation;

    /* A pair that is too large to solve has no result to compare its label with. */
    if (evaluation->result != OUTCOME_PENDING || judge->game->kind != GAME_COINS)
        check_label(&judgement->label, evaluation->result);
    return true;
}

bool judge_case(Judge *judge, Judgement *judgement, Error *error)
{
    if (!judgement->invalid && !judge_valid_case(judge, judgement, error))
        return false;
    if (judgement->invalid && judgement->label.allows == RESULT_INVALID)
        judgement->label.verdict = LABEL_RIGHT;
    summary_add(&judge->summary, judgement);
    return true;
}
