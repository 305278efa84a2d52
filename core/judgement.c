#include "core/judgement.h"

#include <inttypes.h>

#include "core/base/count.h"
#include "core/game/spelling.h"

void line_set_add(LineSet *set, uint64_t line)
{
    if (set->count++ > 0 && line == set->last_line)
        return;
    set->last_line = line;
    if (set->line_count < LISTED_LINES)
        set->lines[set->line_count] = line;
    set->line_count++;
}

void line_set_append(char *buffer, size_t size, const char *noun, const LineSet *set)
{
    text_append(buffer, size, "%s%s ", noun, plural(set->line_count));
    for (uint64_t i = 0; i < MIN(set->line_count, LISTED_LINES); i++)
        text_append(buffer, size, "%s%" PRIu64, list_joint(i, set->line_count, " and "),
                    set->lines[i]);
    if (set->line_count > LISTED_LINES)
        text_append(buffer, size, " and %s more",
                    count_grouped(set->line_count - LISTED_LINES).text);
}

Position judgement_position(const Judgement *judgement)
{
    const Input *input = judgement->input;
    return input->kind == INPUT_MOVES ? position_from(judgement->first, input_position(input))
                                      : input->board;
}

int judgement_mover(const Judgement *judgement)
{
    return position_mover(input_position(judgement->input)) ^ (judgement->first == FIRST_O);
}

int judgement_score(const Game *game, const Judgement *judgement)
{
    const Evaluation *evaluation = judgement->evaluation;
    if (evaluation->value == OUTCOME_DRAW)
        return 0;
    int last_ply = position_ply(input_position(judgement->input)) + evaluation->length;
    int score = 1 + (shape_cells(game->shape) - last_ply) / 2;
    return evaluation->value == outcome_win(judgement_mover(judgement)) ? score : -score;
}

LabelVerdict judgement_labels(const Judgement *judgement)
{
    return MAX(judgement->label.verdict, judgement->value_label.verdict);
}

/* Turning a win into a loss is worst, then a draw into a loss, and then a win into a draw. */
static int severity(const Mistake *mistake)
{
    return 2 * (mistake->after != OUTCOME_DRAW) + (mistake->before != OUTCOME_DRAW);
}

static bool same_mistake(const Mistake *a, const Mistake *b)
{
    return a->player == b->player && a->cell == b->cell &&
           a->position.marks[0] == b->position.marks[0] &&
           a->position.marks[1] == b->position.marks[1];
}

static void add_mistake(Summary *summary, const Mistake *mistake)
{
    summary->moves[mistake->player].losing += mistake->after != OUTCOME_DRAW;
    summary->moves[mistake->player].wins_given_up += mistake->before != OUTCOME_DRAW;
    int place = 0;
    for (; place < summary->worst_count && severity(&summary->worst[place]) >= severity(mistake);
         place++)
        if (same_mistake(&summary->worst[place], mistake))
            return;
    if (place == LISTED_MISTAKES)
        return;
    summary->worst_count = MIN(summary->worst_count + 1, LISTED_MISTAKES);
    for (int i = summary->worst_count - 1; i > place; i--)
        summary->worst[i] = summary->worst[i - 1];
    summary->worst[place] = *mistake;
}

static void add_case(LineSet *set, const Game *game, const Judgement *judgement)
{
    if (set->count < LISTED_CASES)
        set->cases[set->count] =
            judgement->invalid ? short_text("'%.60s'", judgement->text)
                               : short_text("%s", input_spell(game->shape, judgement->input).text);
    line_set_add(set, judgement->line);
}

static void add_chosen_move(Summary *summary, const Game *game, const Judgement *judgement)
{
    const ChosenMove *move = &judgement->move;
    const Evaluation *evaluation = judgement->evaluation;
    int mover = judgement_mover(judgement);
    add_case(&summary->choices[move->verdict], game, judgement);
    summary->unsolved_moves +=
        move->verdict == CHOICE_UNCHECKED && evaluation->result == OUTCOME_PENDING;
    if (move->verdict == CHOICE_KEEPS_VALUE || move->verdict == CHOICE_GIVES_VALUE_AWAY)
        summary->moves[mover].checked++;
    if (move->verdict == CHOICE_GIVES_VALUE_AWAY)
        add_mistake(summary,
                    &(Mistake){judgement->line, judgement_position(judgement), mover, move->cell,
                               evaluation->value, evaluation->move_values[move->cell]});
}

static void add_game_moves(Summary *summary, const Judgement *judgement)
{
    const Mistakes *mistakes = judgement->mistakes;
    for (int ply = 0; ply < judgement->input->moves.length; ply++) {
        if (mistakes && !(mistakes->unchecked >> ply & 1))
            summary->moves[(ply % 2) ^ (judgement->first == FIRST_O)].checked++;
        else
            summary->unsolved_moves++;
    }
    for (int i = 0; mistakes && i < mistakes->count; i++)
        add_mistake(summary, &mistakes->items[i]);
}

void summary_add(Summary *summary, const Game *game, const Judgement *judgement)
{
    summary->cases++;
    summary->shares_lines |= judgement->line == summary->last_line;
    summary->last_line = judgement->line;
    summary->refused_tries += (uint64_t)judgement->refused_tries;
    summary->games_with_tries += judgement->refused_tries > 0;
    add_case(&summary->labels[judgement->label.verdict], game, judgement);
    add_case(&summary->value_labels[judgement->value_label.verdict], game, judgement);
    if (judgement->invalid) {
        add_case(&summary->invalid, game, judgement);
        return;
    }
    summary->results[judgement->evaluation->result]++;
    if (judgement->evaluation->value == OUTCOME_PENDING)
        add_case(judgement->first == FIRST_EITHER ? &summary->turn_unknown : &summary->unsolved,
                 game, judgement);
    if (judgement->move.text)
        add_chosen_move(summary, game, judgement);
    if (judgement->wants_mistakes && judgement->input->kind == INPUT_MOVES)
        add_game_moves(summary, judgement);
}

bool summary_has_faults(const Summary *summary)
{
    return summary->invalid.count || summary->labels[LABEL_WRONG].count ||
           summary->labels[LABEL_UNKNOWN].count || summary->value_labels[LABEL_WRONG].count ||
           summary->value_labels[LABEL_UNKNOWN].count ||
           summary->choices[CHOICE_GIVES_VALUE_AWAY].count ||
           summary->choices[CHOICE_ILLEGAL].count;
}
