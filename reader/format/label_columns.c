/* Most labels name a result, such as "A" or "draw". The data sets of Connect Four have three other
 * kinds, whose meaning depends on their column:
 *
 *     Kaggle's   1, -1 or 0 under "winner": the winner's mark
 *     UCI's      win, loss or draw: the value for X, who is always to move there
 *     Pons's     a score for the side to move, which also says how long the win takes
 */
#include "reader/format/format.h"

#include <inttypes.h>

/* Returns 1 for a win, -1 for a loss, and 0 for any other text. */
static int sign_of_word(Span text)
{
    return span_is(text, "win") - span_is_any(text, WORDS("loss", "lose"));
}

void label_column_add(LabelColumn *column, const Game *game, Span label, ResultSet read(Span))
{
    int64_t number = 0;
    column->has_results = column->has_results || read(label);
    if (!game->gravity)
        return;
    column->has_wins |= sign_of_word(span_trim(label)) != 0;
    if (span_integer(label, &number)) {
        column->has_numbers = true;
        column->least = MIN(column->least, number);
        column->most = MAX(column->most, number);
    }
}

static bool is_named(const Reader *reader, int column, const char *name)
{
    return column >= 0 &&
           span_is(name_leaf(span_of(column_name(reader->container, column).text)), name);
}

static bool has_winning_marks(const Reader *reader)
{
    const FormatChoice *choice = &reader->choice;
    return choice->labels.has_numbers && is_named(reader, reader->annotations.label, "winner") &&
           !format_has_games(&choice->chosen) &&
           (reader->notation.has_marks || (choice->chosen.kinds & HAS_NUMBERS));
}

bool has_result_labels(const Reader *reader)
{
    return reader->choice.labels.has_results || has_winning_marks(reader);
}

const char *result_labels_meaning(const Reader *reader)
{
    return has_winning_marks(reader) ? " A label is the winner's mark, or 0 if nobody has won."
                                     : "";
}

void result_label_read(const Reader *reader, Span text, Judgement *judgement)
{
    int64_t number = 0;
    judgement->label.allows = label_results(text);
    if (!has_winning_marks(reader) || !span_integer(text, &number))
        return;
    int player =
        player_of(side_read(&reader->notation, text), reader->choice.chosen.convention.coding);
    if (player >= 0)
        judgement->label.allows = 1U << outcome_win(player);
    else if (number == 0)
        judgement->label.allows = 1U << OUTCOME_DRAW | 1U << OUTCOME_PENDING;
}

/* Pons's files are games without a header. */
static bool is_column_of_scores(const Reader *reader)
{
    return (reader->container->names.count == 0 && format_has_columns(&reader->choice.chosen)) ||
           is_named(reader, reader->annotations.value_label, "score");
}

/* Numbers from -1 to 1 may be values alone, and those up to 2 may be the codes of three classes. */
static bool has_exact_scores(const Reader *reader)
{
    const LabelColumn *column = &reader->choice.value_labels;
    return column->least < -1 || column->most > 2 ||
           (column->most == 2 && (column->least < 0 || is_column_of_scores(reader)));
}

bool has_value_labels(const Reader *reader)
{
    const LabelColumn *column = &reader->choice.value_labels;
    return column->has_results || column->has_wins ||
           (column->has_numbers && (column->most <= 1 || has_exact_scores(reader)));
}

const char *value_labels_meaning(const Reader *reader)
{
    const LabelColumn *column = &reader->choice.value_labels;
    if (has_exact_scores(reader))
        return " The value labels are exact scores for the side to move, as in Pons's files.";
    if (column->has_numbers)
        return " The value labels 1, 0 and -1 are a win, a draw and a loss for the side to move; "
               "lengths are not checked.";
    return column->has_wins ? " The value labels win and loss are X's, who is to move." : "";
}

void value_label_read(const Reader *reader, Span text, Judgement *judgement)
{
    Label *label = &judgement->value_label;
    label->allows = label_values(text);
    int64_t score = sign_of_word(text);
    if (!reader->notation.game->gravity || judgement->invalid ||
        (!score && !span_integer(text, &score)))
        return;
    int winner = judgement_mover(judgement) ^ (score < 0);
    label->allows = 1U << (score ? outcome_win(winner) : OUTCOME_DRAW);
    label->score = has_exact_scores(reader) && !sign_of_word(text) ? score : 0;
}

/* A bare win may be that of X, of the first player or of the mover, unless X is all three. */
static bool fail_if_either_side(void *context, Judgement *judgement, Error *error)
{
    const Reader *reader = context;
    const Label *label = &judgement->value_label;
    Span text = span_of(label->text);
    int64_t number = 0;
    bool doubtful = sign_of_word(text) || (span_integer(text, &number) && number && !label->score &&
                                           !is_column_of_scores(reader));
    if (!doubtful || judgement->invalid || judgement->first == FIRST_EITHER ||
        (judgement->first == FIRST_X && judgement_mover(judgement) == 0))
        return true;
    return FAIL(error,
                "--expect-value: '%.40s' on line %" PRIu64
                " may speak for the first player or for the side to move, and here that matters; "
                "write A, B or Draw, or name a column of the mover's numbers 'score'",
                label->text, judgement->line);
}

bool check_value_labels(Reader *reader, const Progress *progress, Error *error)
{
    const LabelColumn *column = &reader->choice.value_labels;
    return !(column->has_wins || column->has_numbers) ||
           reader_each(reader, fail_if_either_side, reader, progress, error);
}
