#include "enumerate/judge.h"

#include <inttypes.h>

#include "core/base/text.h"

/* The evaluator takes X to have started, so the sides are exchanged around it if O did. */
static bool evaluate_position(Judge *judge, Starter first, Position position,
                              Evaluation *evaluation, Error *error)
{
    Input input = {.kind = INPUT_BOARD, .board = position_from(first, position)};
    if (!evaluate(judge->evaluator, &input, evaluation, &judge->progress, error))
        return false;
    evaluation->result = outcome_from(first, evaluation->result);
    evaluation->value = outcome_from(first, evaluation->value);
    for (int cell = 0; first == FIRST_O && cell < shape_cells(judge->game->shape); cell++)
        evaluation->move_values[cell] = (uint8_t)outcome_from(first, evaluation->move_values[cell]);
    return true;
}

static bool evaluate_case(Judge *judge, Judgement *judgement, Error *error)
{
    Evaluation *evaluation = &judge->evaluation;
    judgement->evaluation = evaluation;
    if (judgement->input->kind == INPUT_PAIR)
        return evaluate(judge->evaluator, judgement->input, evaluation, &judge->progress, error);
    if (judgement->first != FIRST_EITHER)
        return evaluate_position(judge, judgement->first, judgement_position(judgement), evaluation,
                                 error);
    *evaluation = (Evaluation){.result = OUTCOME_PENDING, .value = OUTCOME_PENDING};
    TEXT_SET(evaluation->unsolved, "either side could be to move; give --turn or --first");
    return true;
}

static void check_label(Label *label, Outcome actual)
{
    if (label->text)
        label->verdict = !label->allows                ? LABEL_UNKNOWN
                         : label->allows >> actual & 1 ? LABEL_RIGHT
                                                       : LABEL_WRONG;
}

/* A legal move has a verdict only if both its value and that of the position are proved. */
static ChoiceVerdict check_move(const Evaluation *evaluation, int cell)
{
    Outcome after = evaluation->move_values[cell];
    if (evaluation->value == OUTCOME_PENDING || after == OUTCOME_PENDING)
        return CHOICE_UNCHECKED;
    return after == evaluation->value ? CHOICE_KEEPS_VALUE : CHOICE_GIVES_VALUE_AWAY;
}

static ChoiceVerdict check_choice(const Game *game, const Judgement *judgement, int cell)
{
    const Evaluation *evaluation = judgement->evaluation;
    if (evaluation->result != OUTCOME_PENDING)
        return CHOICE_UNCHECKED;
    if (cell == NO_MOVE)
        return CHOICE_MISSING;
    if (rules_check_move(game, judgement_position(judgement), OUTCOME_PENDING, cell) != MOVE_LEGAL)
        return CHOICE_ILLEGAL;
    return check_move(evaluation, cell);
}

static bool find_mistakes(Judge *judge, Judgement *judgement, Error *error)
{
    const Moves *moves = &judgement->input->moves;
    Mistakes *mistakes = &judge->mistakes;
    Position position = {{0, 0}};
    mistakes->unchecked = 0;
    mistakes->count = 0;
    for (int ply = 0; ply < moves->length; ply++) {
        int player = (ply % 2) ^ (judgement->first == FIRST_O);
        int cell = moves->cells[ply];
        Evaluation before;
        if (!evaluate_position(judge, judgement->first, position, &before, error))
            return false;
        ChoiceVerdict verdict = check_move(&before, cell);
        if (verdict == CHOICE_UNCHECKED)
            mistakes->unchecked |= (uint64_t)1 << ply;
        else if (verdict == CHOICE_GIVES_VALUE_AWAY)
            mistakes->items[mistakes->count++] = (Mistake){
                judgement->line, position, player, cell, before.value, before.move_values[cell]};
        position.marks[player] |= cell_bit(cell);
    }
    int unchecked = mark_count(mistakes->unchecked);
    if (unchecked == 0 || unchecked < moves->length)
        judgement->mistakes = mistakes;
    if (unchecked && !*judge->evaluation.unsolved)
        TEXT_SET(judge->evaluation.unsolved, "%d of the moves could not be checked for mistakes",
                 unchecked);
    return true;
}

static bool judge_valid_case(Judge *judge, Judgement *judgement, Error *error)
{
    const Evaluation *evaluation = &judge->evaluation;
    bool has_moves = judgement->input->kind == INPUT_MOVES && judgement->first != FIRST_EITHER;
    if (!evaluate_case(judge, judgement, error) ||
        (judgement->wants_mistakes && has_moves && !find_mistakes(judge, judgement, error)))
        return false;

    /* A pair that is too large to solve has no result to compare its label with. */
    if (evaluation->result != OUTCOME_PENDING || judge->game->kind != GAME_COINS)
        check_label(&judgement->label, evaluation->result);
    if (evaluation->value != OUTCOME_PENDING)
        check_label(&judgement->value_label, evaluation->value);
    if (judgement->move.text)
        judgement->move.verdict = check_choice(judge->game, judgement, judgement->move.cell);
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

bool judge_move_is_unambiguous(void *context, Judgement *judgement, Error *error)
{
    const ChosenMove *move = &judgement->move;
    if (judgement->invalid)
        return true;
    if (!evaluate_case(context, judgement, error))
        return false;
    const Game *game = ((Judge *)context)->game;
    return check_choice(game, judgement, move->cell) ==
               check_choice(game, judgement, move->other_cell) ||
           FAIL(error,
                "the moves can be read in two ways: move '%.40s' on line %" PRIu64
                " has one verdict with --base 0, and another with --base 1; give the one that is "
                "meant",
                move->text, judgement->line);
}
