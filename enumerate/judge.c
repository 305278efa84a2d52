#include "enumerate/judge.h"

#include <stdlib.h>

#include "core/base/text.h"

enum { BATCH_SIZE = 256, TEXTS = 5, TEXT_SIZE = 1024 };

/* What a judgement points to lasts only for the reader's call, so one that waits has copies. */
typedef struct {
    Judgement judgement;
    Input input;
    char texts[TEXTS][TEXT_SIZE];
} WaitingCase;

struct Batch {
    size_t count;
    WaitingCase cases[BATCH_SIZE];
    Position positions[BATCH_SIZE];
    Evaluation evaluations[BATCH_SIZE];
};

static bool can_be_evaluated(const Judgement *judgement)
{
    return !judgement->invalid && judgement->first != FIRST_EITHER;
}

/* The evaluator takes X to have started, so the sides are exchanged around it if O did. */
static Position as_if_x_started(const Judgement *judgement)
{
    return position_from(judgement->first, judgement_position(judgement));
}

static void exchange_back(Starter first, Evaluation *evaluation)
{
    evaluation->result = outcome_from(first, evaluation->result);
    evaluation->value = outcome_from(first, evaluation->value);
    for (int cell = 0; first == FIRST_O && cell < MAX_CELLS; cell++)
        evaluation->move_values[cell] = (uint8_t)outcome_from(first, evaluation->move_values[cell]);
}

static Wanted wanted_for(const Judge *judge, const Judgement *judgement)
{
    return judge->omits_moves && !judgement->move.text ? WANT_LENGTHS : WANT_ALL;
}

static bool evaluate_case(Judge *judge, const Judgement *judgement, Evaluation *evaluation,
                          Error *error)
{
    if (!can_be_evaluated(judgement)) {
        *evaluation =
            (Evaluation){.unsolved = "either side could be to move; give --turn or --first"};
        return true;
    }
    if (judgement->input->kind == INPUT_PAIR)
        return evaluate_pair(judge->evaluator, judgement->input, evaluation, &judge->progress,
                             error);
    Position position = as_if_x_started(judgement);
    if (!evaluate_positions(judge->evaluator, &position, 1, wanted_for(judge, judgement),
                            evaluation, &judge->progress, error))
        return false;
    exchange_back(judgement->first, evaluation);
    return true;
}

static void check_label(Label *label, Outcome actual)
{
    if (label->text)
        label->verdict = !label->allows                ? LABEL_UNKNOWN
                         : label->allows >> actual & 1 ? LABEL_RIGHT
                                                       : LABEL_WRONG;
}

/* Whether the value is proved, and the length too if there is one. */
static bool is_measured(const Evaluation *evaluation)
{
    return evaluation->result != OUTCOME_PENDING || evaluation->value == OUTCOME_DRAW ||
           evaluation->length;
}

static void check_value_label(const Game *game, Judgement *judgement)
{
    Label *label = &judgement->value_label;
    check_label(label, judgement->evaluation->value);
    if (label->verdict != LABEL_RIGHT || !label->score)
        return;
    if (!is_measured(judgement->evaluation))
        label->verdict = LABEL_UNCHECKED;
    else if (label->score != judgement_score(game, judgement))
        label->verdict = LABEL_WRONG;
}

/* A legal move has a verdict only if the values before and after it are both proved. */
static ChoiceVerdict check_move(Outcome before, Outcome after)
{
    if (before == OUTCOME_PENDING || after == OUTCOME_PENDING)
        return CHOICE_UNCHECKED;
    return after == before ? CHOICE_KEEPS_VALUE : CHOICE_GIVES_VALUE_AWAY;
}

static ChoiceVerdict check_choice(const Game *game, const Judgement *judgement,
                                  const Evaluation *evaluation, int cell)
{
    if (evaluation->result != OUTCOME_PENDING)
        return CHOICE_UNCHECKED;
    if (cell == NO_MOVE)
        return CHOICE_MISSING;
    if (rules_check_move(game, judgement_position(judgement), OUTCOME_PENDING, cell) != MOVE_LEGAL)
        return CHOICE_ILLEGAL;
    return check_move(evaluation->value, evaluation->move_values[cell]);
}

/* The game's positions are solved from its end, since what is learned of each helps the one before.
 * Element `i` of both arrays is `i` + 1 moves from the end. */
static bool find_mistakes(Judge *judge, Judgement *judgement, Evaluation *evaluation, Error *error)
{
    Mistakes *mistakes = &judge->mistakes;
    Moves moves = judgement->input->moves;
    int length = moves.length;
    Starter first = judgement->first;
    Position positions[MAX_CELLS];
    Evaluation *earlier = judge->earlier;
    for (int i = 0; i < length; i++) {
        moves.length--;
        positions[i] = moves_position(&moves);
    }
    if (length && !evaluate_positions(judge->evaluator, positions, (size_t)length, WANT_VALUE,
                                      earlier, &judge->progress, error))
        return false;
    mistakes->unchecked = 0;
    mistakes->count = 0;
    for (int ply = 0, i = length - 1; ply < length; ply++, i--) {
        Outcome before = outcome_from(first, earlier[i].value);
        Outcome after = i ? outcome_from(first, earlier[i - 1].value) : evaluation->value;
        ChoiceVerdict verdict = check_move(before, after);
        if (verdict == CHOICE_UNCHECKED)
            mistakes->unchecked |= (uint64_t)1 << ply;
        else if (verdict == CHOICE_GIVES_VALUE_AWAY)
            mistakes->items[mistakes->count++] = (Mistake){judgement->line,
                                                           position_from(first, positions[i]),
                                                           (ply % 2) ^ (first == FIRST_O),
                                                           moves.cells[ply],
                                                           before,
                                                           after};
    }
    int unchecked = mark_count(mistakes->unchecked);
    if (unchecked == 0 || unchecked < length)
        judgement->mistakes = mistakes;
    if (unchecked && !*evaluation->unsolved)
        TEXT_SET(evaluation->unsolved, "%d of the moves could not be checked for mistakes",
                 unchecked);
    return true;
}

static void check_valid_case(const Game *game, Judgement *judgement)
{
    const Evaluation *evaluation = judgement->evaluation;

    /* A pair that is too large to solve has no result to compare its label with. */
    if (evaluation->result != OUTCOME_PENDING || game->kind != GAME_COINS)
        check_label(&judgement->label, evaluation->result);
    if (evaluation->value != OUTCOME_PENDING)
        check_value_label(game, judgement);
    if (judgement->move.text)
        judgement->move.verdict = check_choice(game, judgement, evaluation, judgement->move.cell);
}

static bool complete(Judge *judge, Judgement *judgement, Evaluation *evaluation, Error *error)
{
    judgement->evaluation = evaluation;
    judgement->wants_mistakes = judge->wants_mistakes;
    judgement->omits_moves = judge->omits_moves;
    if (judge->wants_mistakes && can_be_evaluated(judgement) &&
        judgement->input->kind == INPUT_MOVES &&
        !find_mistakes(judge, judgement, evaluation, error))
        return false;
    if (!judgement->invalid)
        check_valid_case(judge->game, judgement);
    else if (judgement->label.allows == RESULT_INVALID)
        judgement->label.verdict = LABEL_RIGHT;
    summary_add(&judge->summary, judge->game, judgement);
    return judge->visit(judge->context, judgement, error);
}

static bool judge_alone(Judge *judge, Judgement *judgement, Error *error)
{
    Evaluation evaluation;
    Judgement completed = *judgement;
    return evaluate_case(judge, judgement, &evaluation, error) &&
           complete(judge, &completed, &evaluation, error);
}

bool judge_flush(Judge *judge, Error *error)
{
    Batch *batch = judge->batch;
    if (!batch)
        return true;
    const WaitingCase *end = batch->cases + batch->count;
    size_t count = 0;
    batch->count = 0;
    for (const WaitingCase *waiting = batch->cases; waiting < end; waiting++)
        if (can_be_evaluated(&waiting->judgement))
            batch->positions[count++] = as_if_x_started(&waiting->judgement);
    bool ok = !count || evaluate_positions(judge->evaluator, batch->positions, count,
                                           wanted_for(judge, &batch->cases->judgement),
                                           batch->evaluations, &judge->progress, error);
    Evaluation *next = batch->evaluations;
    for (WaitingCase *waiting = batch->cases; ok && waiting < end; waiting++) {
        Judgement *judgement = &waiting->judgement;
        if (can_be_evaluated(judgement)) {
            exchange_back(judgement->first, next);
            ok = complete(judge, judgement, next++, error);
        } else {
            ok = judge_alone(judge, judgement, error);
        }
    }
    return ok;
}

static void copy_case(WaitingCase *copy, const Judgement *judgement)
{
    Judgement *kept = &copy->judgement;
    *kept = *judgement;
    const char **texts[TEXTS] = {&kept->invalid, &kept->text, &kept->label.text,
                                 &kept->value_label.text, &kept->move.text};
    for (int i = 0; i < TEXTS; i++) {
        if (*texts[i]) {
            TEXT_SET(copy->texts[i], "%s", *texts[i]);
            *texts[i] = copy->texts[i];
        }
    }
    if (!kept->invalid) {
        copy->input = *judgement->input;
        kept->input = &copy->input;
    }
}

bool judge_case(void *context, Judgement *judgement, Error *error)
{
    Judge *judge = context;
    if (!judge->in_batches)
        return judge_alone(judge, judgement, error);
    if (!judge->batch)
        judge->batch = allocate(1, sizeof *judge->batch, error);
    if (!judge->batch)
        return false;
    copy_case(&judge->batch->cases[judge->batch->count++], judgement);
    return judge->batch->count < BATCH_SIZE || judge_flush(judge, error);
}

void judge_close(Judge *judge)
{
    free(judge->batch);
}

static void describe_moves(const Judge *judge, const Judgement *judgement, Spelling *words)
{
    static const char *const choices[CHOICE_VERDICTS] = {[CHOICE_KEEPS_VALUE] = "a best",
                                                         [CHOICE_GIVES_VALUE_AWAY] = "a bad",
                                                         [CHOICE_ILLEGAL] = "an illegal"};
    if (judgement->move.text) {
        ChoiceVerdict verdict =
            check_choice(judge->game, judgement, judgement->evaluation, judgement->move.cell);
        if (choices[verdict])
            TEXT_APPEND(words->text, " (%s move)", choices[verdict]);
    }
    for (int i = 0; judgement->mistakes && i < judgement->mistakes->count; i++) {
        const Mistake *mistake = &judgement->mistakes->items[i];
        TEXT_APPEND(words->text, " (move %d gives %s)",
                    mark_count(position_taken(mistake->position)) + 1,
                    outcome_name(judge->game, mistake->after));
    }
}

bool judge_describe(void *context, Judgement *judgement, Spelling *words, Error *error)
{
    enum { MOST_CELLS_SOLVED = 16 };
    Judge *judge = context;
    const Game *game = judge->game;
    if (judgement->invalid) {
        TEXT_SET(words->text, "Invalid");
        return true;
    }
    bool replayed = judge->wants_mistakes && judgement->input->kind == INPUT_MOVES;
    if (game->kind == GAME_COINS ||
        (shape_cells(game->shape) > MOST_CELLS_SOLVED &&
         (replayed || rules_result(game, as_if_x_started(judgement)) == OUTCOME_PENDING))) {
        *words = input_spell(game->shape, judgement->input);
        if (judgement->move.text && judgement->move.cell != NO_MOVE)
            TEXT_APPEND(words->text, " (a move to cell %d)", judgement->move.cell);
        return true;
    }
    Evaluation evaluation;
    Judgement judged = *judgement;
    judged.evaluation = &evaluation;
    if (!evaluate_case(judge, &judged, &evaluation, error) ||
        (replayed && can_be_evaluated(&judged) &&
         !find_mistakes(judge, &judged, &evaluation, error)))
        return false;
    TEXT_SET(words->text, "%s", outcome_name(game, evaluation.result));
    if (evaluation.value != evaluation.result)
        TEXT_APPEND(words->text, " (%s%s)", outcome_name(game, evaluation.value),
                    evaluation.length ? short_text(" in %d", evaluation.length).text : "");
    describe_moves(judge, &judged, words);
    return true;
}
