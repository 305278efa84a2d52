/* Most labels name a result, such as "A" or "draw". The data sets of Connect Four have three other
 * kinds, whose meaning depends on their column:
 *
 *     Kaggle's   1, -1 or 0 under "winner": the winner's mark
 *     UCI's      win, loss or draw: the value for X, who is always to move there
 *     Pons's     a score for the side to move, which also says how long the win takes
 */
#include "reader/format/format.h"

#include <inttypes.h>

enum {
    PENDING = 1 << OUTCOME_PENDING,
    WON_BY_A = 1 << OUTCOME_A,
    WON_BY_B = 1 << OUTCOME_B,
    WON = WON_BY_A | WON_BY_B,
    DRAWN = 1 << OUTCOME_DRAW,
};

/* Numbers are left out: 1, 0 and -1 mean something else in every data set. */
ResultSet label_results(Span label)
{
    const struct {
        ResultSet results;
        const char *const *words;
    } meanings[] = {
        {PENDING, WORDS("pending", "ongoing", "unfinished", "in progress")},
        {WON_BY_A, WORDS("a", "x", "alice", "true", "positive", "x wins", "x won", "a wins")},
        {WON_BY_B, WORDS("b", "o", "bob", "o wins", "o won", "b wins")},
        {DRAWN, WORDS("draw", "tie")},
        {WON_BY_B | DRAWN | PENDING, WORDS("false", "negative")},
        {WON, WORDS("win")},
        {RESULT_INVALID, WORDS("invalid", "illegal")},
    };
    label = span_trim(label);
    for (size_t i = 0; i < LENGTH(meanings); i++)
        if (span_is_any(label, meanings[i].words))
            return meanings[i].results;
    return 0;
}

/* As a value under perfect play, "win" is unknown: it does not say whose. */
static ResultSet label_values(Span label)
{
    ResultSet results = label_results(label);
    return results == WON ? 0 : results;
}

/* Returns 1 for a win, -1 for a loss, and 0 for any other text. */
static int sign_of_word(Span text)
{
    return span_is(text, "win") - span_is_any(text, WORDS("loss", "lose"));
}

void labels_tally(LabelColumn *labels, const Game *game, const Row *row)
{
    if (labels->column == NO_COLUMN)
        return;
    Span label = row_value(row, labels->column);
    int64_t number = 0;
    labels->has_results = labels->has_results || label_results(label);
    labels->has_values = labels->has_values || label_values(label);
    labels->has_wins |= game->gravity && sign_of_word(label);
    labels->has_numbers |= game->gravity && span_integer(label, &number);
    labels->least = MIN(labels->least, number);
    labels->most = MAX(labels->most, number);
}

static bool is_named(const Reader *reader, const LabelColumn *labels, const char *name)
{
    return labels->column >= 0 &&
           span_is(name_leaf(span_of(reader->container.columns[labels->column].name)), name);
}

static bool has_winning_marks(const Reader *reader)
{
    return reader->labels.has_numbers && !(reader->chosen->kinds & HAS_GAMES) &&
           (reader->container.named == 0 || is_named(reader, &reader->labels, "winner")) &&
           (reader->notation.has_marks || (reader->chosen->kinds & HAS_NUMBERS));
}

/* Pons's files are games without a header. */
static bool is_column_of_scores(const Reader *reader)
{
    return (reader->container.named == 0 && (reader->chosen->kinds & HAS_CELLS)) ||
           is_named(reader, &reader->value_labels, "score");
}

/* Numbers from -1 to 1 may be values alone, and those up to 2 may be the codes of three classes. */
static bool has_exact_scores(const Reader *reader)
{
    const LabelColumn *labels = &reader->value_labels;
    return labels->least < -1 || labels->most > 2 ||
           (labels->most == 2 && (labels->least < 0 || is_column_of_scores(reader)));
}

void labels_state(Reader *reader)
{
    if (has_winning_marks(reader))
        TEXT_APPEND(reader->statement, " A label is the winner's mark, or 0 if nobody has won.");
    if (reader->value_labels.has_numbers)
        TEXT_APPEND(reader->statement, " The value labels are %s.",
                    has_exact_scores(reader)
                        ? "exact scores for the side to move, as in Pons's files"
                        : "only 1, 0 and -1, so they are checked by sign alone, for the side to "
                          "move, and not as scores; lengths are not checked");
    else if (reader->value_labels.has_wins)
        TEXT_APPEND(reader->statement, " The value labels win and loss are X's, who is to move.");
}

static ResultSet results_of(const Reader *reader, Span text)
{
    int64_t number = 0;
    if (!has_winning_marks(reader) || !span_integer(text, &number))
        return label_results(text);
    int player = player_of(side_read(&reader->notation, text), reader->chosen->convention.coding);
    if (player >= 0)
        return 1U << outcome_win(player);
    return number == 0 ? DRAWN | PENDING : 0;
}

void labels_read(const Reader *reader, Judgement *judgement)
{
    Label *label = &judgement->value_label;
    if (judgement->label.text)
        judgement->label.allows = results_of(reader, span_of(judgement->label.text));
    if (!label->text)
        return;
    Span text = span_of(label->text);
    int64_t score = sign_of_word(text);
    label->allows = label_values(text);
    if (!reader->notation.game->gravity || judgement->invalid ||
        (!score && !span_integer(text, &score)))
        return;
    label->allows = score ? 1U << outcome_win(judgement_mover(judgement) ^ (score < 0)) : DRAWN;
    label->score = has_exact_scores(reader) && !sign_of_word(text) ? score : 0;
}

/* A bare win may be that of X, of the first player or of the mover, unless X is all three. */
static bool fail_if_either_side(void *context, Judgement *judgement, Error *error)
{
    const Label *label = &judgement->value_label;
    Span text = span_of(label->text);
    int64_t number = 0;
    bool doubtful = sign_of_word(text) || (span_integer(text, &number) && number && !label->score &&
                                           !is_column_of_scores(context));
    return !doubtful || judgement->invalid || judgement->first == FIRST_EITHER ||
           (judgement->first == FIRST_X && judgement_mover(judgement) == 0) ||
           FAIL(error,
                "--expect-value: '%.40s' on line %" PRIu64
                " may speak for the first player or for the side to move, and here that matters; "
                "write A, B or Draw, or name a column of the mover's numbers 'score'",
                label->text, judgement->line);
}

#define NO_LABELS                                                                                  \
    "column '%.100s' has no labels; write them as A, B, Draw, Pending, X, O, Alice, Bob, true, "   \
    "false, positive or negative"

bool check_labels(Reader *reader, Error *error)
{
    const ReaderOptions *options = &reader->options;
    const LabelColumn *labels = &reader->labels;
    const LabelColumn *values = &reader->value_labels;
    if ((labels->has_wins || labels->has_numbers) && !(reader->chosen->results & (WON | DRAWN)))
        return FAIL(error,
                    "--expect checks results, and no game here is over; for values under perfect "
                    "play, give --expect-value %.100s",
                    options->expect);
    if (options->expect && !labels->has_results && !has_winning_marks(reader))
        return FAIL(error, "--expect: " NO_LABELS, options->expect);
    if (values->has_wins || (values->has_numbers &&
                             (values->has_values || values->most <= 1 || has_exact_scores(reader))))
        return reader_each(reader, fail_if_either_side, reader, reader->progress, error);
    return !options->expect_value || values->has_values ||
           FAIL(error, "--expect-value: " NO_LABELS, options->expect_value);
}
