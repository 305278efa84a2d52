#include "reader/reader.h"

#include <stdlib.h>

#include "reader/format/format.h"

/* In a file without a header, an option may name its column as "last". */
static bool means_last(const Reader *reader, const char *name)
{
    return name && reader->container->names.count == 0 && span_is(span_of(name), "last");
}

static bool find_column(const Reader *reader, const char *option, const char *name, int *column,
                        Error *error)
{
    *column = means_last(reader, name) ? LAST_COLUMN : NO_COLUMN;
    return !name || *column == LAST_COLUMN ||
           column_find(reader->container, option, span_of(name), column, error);
}

static bool find_annotations(Reader *reader, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Annotations *found = &reader->annotations;
    Span turn = span_of(options->turn ? options->turn : "");
    found->fixed_turn = span_is(turn, "X")   ? SYMBOL_X
                        : span_is(turn, "O") ? SYMBOL_O
                                             : SYMBOL_BLANK;
    const char *turn_column = found->fixed_turn == SYMBOL_BLANK ? options->turn : NULL;
    if (turn_column && !options->file)
        return FAIL(error, "--turn takes X or O, or with --file a column; not '%.100s'",
                    turn_column);
    if (!find_column(reader, "--expect", options->expect, &found->label, error) ||
        !find_column(reader, "--expect-value", options->expect_value, &found->value_label, error) ||
        !find_column(reader, "--turn", turn_column, &found->turn, error))
        return false;
    int last = (int)MAX(reader->profile.usual_width, 1) - 1;
    if (found->turn == LAST_COLUMN)
        found->turn = last;
    found->move = (Layout){.count = options->move != NULL, .columns = {(uint8_t)last}};
    if (!options->move || means_last(reader, options->move))
        return true;
    return layout_parse(reader->container, "--move", options->move, &found->move, error) &&
           (found->move.count <= 2 ||
            FAIL(error, "--move takes one column, or two for a row and a column"));
}

/* A file is a log only if some game has several rows, unlike "game,move" above "1,4" and "2,5". */
static bool try_as_log(Reader *reader, const Layout *named, const Progress *progress, Error *error)
{
    Container *container = reader->container;
    Profile games;
    container->is_log =
        !reader->options.move && guess_log(container, &reader->profile, named, &container->log);
    if (container->is_log && !profile_take(container, &games, progress, error))
        return false;
    container->is_log = container->is_log && (uint64_t)games.rows > container->lone_moves.count;
    if (container->is_log)
        reader->layouts = (Layouts){.count = 1};
    return true;
}

static bool find_layouts(Reader *reader, const Progress *progress, Error *error)
{
    Layouts *layouts = &reader->layouts;
    const Container *container = reader->container;
    const char *column = container->wanted_is_list ? NULL : reader->options.column;
    if (!column && container->keyed)
        column = "key";
    *layouts = (Layouts){.count = column != NULL};
    if (column && !layout_parse(container, "--column", column, layouts->items, error))
        return false;
    return try_as_log(reader, column ? layouts->items : NULL, progress, error) &&
           (layouts->count || guess_columns(reader, error));
}

/* LeetCode's own notation counts from 0, so an argument such as [[1,1],[3,3]] has a mistake in it.
 * One case is too little evidence for anything else. */
static bool has_leetcode_argument(const Reader *reader)
{
    const ReaderOptions *options = &reader->options;
    for (size_t i = 0; !options->file && i < options->argument_count; i++) {
        ParsedCase parsed;
        if (case_parse(&reader->notation, span_of(options->arguments[i]), &parsed) &&
            parsed.is_moves && parsed.moves.style == STYLE_COORDINATES &&
            !strchr(options->arguments[i], '(') && strchr(options->arguments[i], '['))
            return true;
    }
    return false;
}

static bool choose(Reader *reader, const Progress *progress, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Notation *notation = &reader->notation;
    bool has_turn = options->turn || reader->annotations.turn != NO_COLUMN;
    notation->first_mover = options->has_first ? options->first : FIRST_X;
    bool either = !options->has_first && (has_turn || has_kaggle_header(reader));
    notation->first = either ? FIRST_EITHER : notation->first_mover;
    if (!choose_order_and_format(reader, progress, error))
        return false;

    /* Among boards such as "X23456789", "123456789" is the empty one and not a game. */
    unsigned both = HAS_NUMBERED_CELLS | HAS_NUMBERS;
    if (notation->numbered_cells || (reader->choice.chosen.kinds & both) != both)
        return true;
    notation->numbered_cells = true;
    return choose_order_and_format(reader, progress, error);
}

/* A column named like "turn" is used without being asked, unless it proves to count the moves, or
 * to name the side that has just moved. */
static bool choose_with_turn(Reader *reader, const Progress *progress, Error *error)
{
    enum { FEW = 2 };
    const Container *container = reader->container;
    int column = column_with_role(container, ROLE_TURN);
    reader->unused_turn = column != NO_COLUMN ? column : column_with_role(container, ROLE_PLAYER);
    if (reader->options.turn || column == NO_COLUMN || container->is_log ||
        reader->profile.columns[column].numbers > reader->profile.columns[column].symbols)
        return choose(reader, progress, error);
    reader->annotations.turn = column;
    if (!choose(reader, progress, error))
        return false;
    const uint64_t *turns = reader->choice.chosen.tally.turns;
    uint64_t slips = reader->profile.columns[column].numbers ? 0 : FEW;
    if (turns_are_sides(&reader->choice.chosen) &&
        turns[TURN_IMPOSSIBLE] <= slips + turns[TURN_STATED] / 4)
        return true;
    reader->annotations.turn = NO_COLUMN;
    return choose(reader, progress, error);
}

static bool prepare(Reader *reader, const ReaderOptions *options, const Progress *progress,
                    Error *error)
{
    Progress first_pass = progress_part(progress, NULL, 0, 0);
    reader->options = *options;
    if (!notation_open(&reader->notation, options->game, options->marks, error))
        return false;
    reader->container = container_open(&reader->notation, &reader->options, &first_pass, error);
    if (!reader->container)
        return false;
    reader->base = options->has_base ? options->base : ANY_BASE;
    reader->notation.rows_from_zero = !options->has_base && has_leetcode_argument(reader);
    if (reader->notation.rows_from_zero && !options->game->gravity)
        reader->base = 0;
    if (!profile_take(reader->container, &reader->profile, &first_pass, error) ||
        !check_has_rows(reader, error) || !find_annotations(reader, error) ||
        !find_layouts(reader, &first_pass, error) || !choose_with_turn(reader, progress, error))
        return false;
    if (options->file && !most_are_cases(&reader->choice) &&
        !reader_each(reader, fail_at_first_invalid, reader, progress, error))
        return false;
    if (!check_suits_options(reader, error) || !check_value_labels(reader, progress, error))
        return false;
    bool has_base = options->has_base || reader->notation.rows_from_zero;
    unsigned guessed = HAS_NUMBERS | HAS_SQUARES | (has_base ? 0 : HAS_COORDINATES);
    if (options->file || (reader->choice.chosen.kinds & guessed) ||
        reader->notation.order != ROWS_FROM_TOP ||
        reader->choice.chosen.tally.turns[TURN_NEEDS_O_FIRST])
        statement_write(reader);
    return true;
}

Reader *reader_open(const ReaderOptions *options, const Progress *progress, Error *error)
{
    Reader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    bool ok = prepare(reader, options, progress, error);
    if (2 * reader->profile.like_connect4 > reader->profile.rows) {
        const char *hint =
            "This looks like Connect Four, in which marks fall: for that, give --game connect4";
        if (ok)
            TEXT_APPEND(reader->statement, "%s%s.", *reader->statement ? "\n" : "", hint);
        else
            TEXT_APPEND(error->message, ". %s", hint);
    }
    if (ok)
        return reader;
    if (reader->container && !strstr(error->message, NOT_UTF8))
        container_blame_encoding(reader->container, error);
    reader_close(reader);
    return NULL;
}

void reader_close(Reader *reader)
{
    if (reader)
        container_close(reader->container);
    free(reader);
}

const char *reader_statement(const Reader *reader)
{
    return reader->statement;
}

bool reader_doubts_moves(const Reader *reader)
{
    return reader->choice.doubts_moves;
}

typedef struct {
    const Reader *reader;
    JudgementVisitor *visit;
    void *context;
} Delivery;

/* A quotation holds enough of a row for the user to recognise it. */
typedef struct {
    char text[1024];
} Quotation;

static const char *quote(Span span, Quotation *quotation)
{
    char *end = quotation->text;
    bool json = is_opener(span_first(span)); /* Its line breaks and indents are left out. */
    bool indent = false;
    for (; span.start < span.end && end + 1 < quotation->text + sizeof quotation->text;
         span.start++) {
        indent = json && (*span.start == '\n' || (indent && is_space(*span.start)));
        if (!indent)
            *end++ = *span.start;
    }
    *end = '\0';
    return quotation->text;
}

static bool deliver(void *context, const Row *row, Error *error)
{
    const Delivery *delivery = context;
    const Reader *reader = delivery->reader;
    const Annotations *annotations = &reader->annotations;
    NumberConvention convention = reader->choice.chosen.convention;
    RowCase found;
    Meaning meaning;
    Error cause;
    Quotation quotations[4];
    Judgement judgement = {.line = row->line};
    annotated_read(reader, &reader->choice.chosen.layout, row, &found);
    if (convention_apply(&reader->notation, convention, &found.parsed, &meaning, &cause) ==
        FIT_VALID) {
        judgement.input = &meaning.input;
        judgement.first = meaning.first;
    } else {
        judgement.text = quote(found.text, &quotations[2]);
        bool is_text = text_is_utf8(found.text.start, span_length(found.text));
        judgement.invalid = is_text ? cause.message : "the case " NOT_UTF8;
    }
    if (annotations->label != NO_COLUMN) {
        Span label = span_trim(row_field(row, annotations->label));
        judgement.label.text = quote(label, &quotations[0]);
        result_label_read(reader, label, &judgement);
    }
    if (annotations->value_label != NO_COLUMN) {
        Span label = span_trim(row_field(row, annotations->value_label));
        judgement.value_label.text = quote(label, &quotations[1]);
        value_label_read(reader, label, &judgement);
    }
    if (annotations->move.count) {
        WrittenMoves move;
        Marks taken = judgement.invalid ? 0 : position_taken(input_position(judgement.input));
        (void)chosen_move_read(reader, row, &found, &move);
        judgement.move = (ChosenMove){
            .text = quote(found.text, &quotations[3]),
            .cell = chosen_cell(&reader->notation, &move, convention.base, taken),
            .other_cell = chosen_cell(&reader->notation, &move, !convention.base, taken)};
    }
    return delivery->visit(delivery->context, &judgement, error);
}

bool reader_each(Reader *reader, JudgementVisitor *visit, void *context, const Progress *progress,
                 Error *error)
{
    Delivery delivery = {reader, visit, context};
    return container_each(reader->container, deliver, &delivery, progress, error);
}
