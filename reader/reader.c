#include "reader/reader.h"

#include <stdlib.h>

#include "reader/format/format.h"

static bool find_column(const Reader *reader, const char *option, const char *name, int *column,
                        Error *error)
{
    *column = NO_COLUMN;
    if (name && reader->container->names.count == 0 && span_is(span_of(name), "last"))
        *column = LAST_COLUMN;
    else if (name)
        return column_find(reader->container, option, span_of(name), column, error);
    return true;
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
    if (!options->move)
        return true;
    found->move = (Layout){.count = 1, .columns = {(uint8_t)last}};
    if (reader->container->names.count == 0 && span_is(span_of(options->move), "last"))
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
    container->is_log = container->is_log && games.has_gathered_rows;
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
           (layouts->count ||
            guess_columns(container, &reader->profile, &reader->annotations, layouts, error));
}

/* LeetCode's own notation counts from 0, so an argument such as [[1,1],[3,3]] has a mistake in it.
 * One case is too little evidence for anything else. */
static bool quotes_leetcode(const Reader *reader, const ReaderOptions *options)
{
    for (size_t i = 0; !options->file && i < options->argument_count; i++) {
        ParsedCase parsed;
        if (case_parse(&reader->notation, span_of(options->arguments[i]), &parsed) &&
            parsed.is_moves && parsed.moves.style == STYLE_COORDINATES &&
            !strchr(options->arguments[i], '(') && strchr(options->arguments[i], '['))
            return true;
    }
    return false;
}

static bool choose(Reader *reader, int base, const Progress *progress, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Notation *notation = &reader->notation;
    bool has_turn = options->turn || reader->annotations.turn != NO_COLUMN;
    notation->first_mover = options->has_first ? options->first : FIRST_X;
    notation->first = has_turn && !options->has_first ? FIRST_EITHER : notation->first_mover;
    if (!choose_format(reader->container, &reader->layouts, base, &reader->annotations,
                       &reader->choice, progress, error))
        return false;

    /* Among boards such as "X23456789", "123456789" is the empty one and not a game. */
    unsigned both = HAS_NUMBERED_CELLS | HAS_NUMBERS;
    if (notation->numbered_cells || (reader->choice.chosen.kinds & both) != both)
        return true;
    notation->numbered_cells = true;
    return choose_format(reader->container, &reader->layouts, base, &reader->annotations,
                         &reader->choice, progress, error);
}

/* A column named like "turn" is used without being asked, unless it proves to count the moves, or
 * to name the side that has just moved. */
static bool choose_with_turn(Reader *reader, int base, const Progress *progress, Error *error)
{
    enum { FEW = 2 };
    const Container *container = reader->container;
    int column = column_with_role(container, ROLE_TURN);
    reader->unused_turn = column != NO_COLUMN ? column : column_with_role(container, ROLE_PLAYER);
    if (reader->options.turn || column == NO_COLUMN || container->is_log ||
        reader->profile.columns[column].numbers > reader->profile.columns[column].symbols)
        return choose(reader, base, progress, error);
    reader->annotations.turn = column;
    if (!choose(reader, base, progress, error))
        return false;
    const uint64_t *turns = reader->choice.tally.turns;
    uint64_t slips = reader->profile.columns[column].numbers ? 0 : FEW;
    if (turns_are_sides(&reader->choice.tally) &&
        turns[TURN_IMPOSSIBLE] <= slips + turns[TURN_STATED] / 4)
        return true;
    reader->annotations.turn = NO_COLUMN;
    return choose(reader, base, progress, error);
}

static bool prepare(Reader *reader, const ReaderOptions *options, const Progress *progress,
                    Error *error)
{
    Progress first_pass = progress_part(progress, NULL, 0, 0);
    reader->options = *options;
    if (!notation_open(&reader->notation, options->game, options->marks, error))
        return false;
    reader->container = options->file
                            ? container_of_file(&reader->notation, options->file, options->column,
                                                &first_pass, error)
                            : container_of_arguments(&reader->notation, options->arguments,
                                                     options->argument_count, error);
    if (!reader->container)
        return false;
    reader->container->labels[0] = options->expect;
    reader->container->labels[1] = options->expect_value;
    bool from_zero = quotes_leetcode(reader, options);
    int base = options->has_base ? options->base : from_zero ? 0 : ANY_BASE;
    if (!profile_take(reader->container, &reader->profile, &first_pass, error) ||
        !check_has_rows(reader, error) || !find_annotations(reader, error) ||
        !find_layouts(reader, &first_pass, error) ||
        !choose_with_turn(reader, base, progress, error))
        return false;
    if (options->file && !most_are_cases(&reader->choice) &&
        !reader_each(reader, fail_at_first_invalid, reader, progress, error))
        return false;
    if (!check_suits_options(reader, error))
        return false;
    unsigned guessed = HAS_NUMBERS | HAS_SQUARES | (base == ANY_BASE ? HAS_COORDINATES : 0);
    if (options->file || (reader->choice.chosen.kinds & guessed) ||
        reader->choice.tally.turns[TURN_NEEDS_O_FIRST])
        statement_write(reader);
    return true;
}

Reader *reader_open(const ReaderOptions *options, const Progress *progress, Error *error)
{
    Reader *reader = allocate(1, sizeof *reader, error);
    if (reader && prepare(reader, options, progress, error))
        return reader;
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
    bool json = is_opener(span_first(span)); /* whose line breaks and indents say nothing */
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
    const FileFormat *chosen = &reader->choice.chosen;
    CaseText text;
    ParsedCase parsed;
    Meaning meaning;
    Error cause;
    Quotation written;
    Quotation label;
    Quotation value_label;
    Quotation move;
    const Annotations *annotations = &reader->annotations;
    (void)annotated_read(&chosen->layout, annotations, &reader->notation, row, &text, &parsed);
    Judgement judgement = {.line = row->line};
    if (convention_apply(&reader->notation, chosen->convention, &parsed, &meaning, &cause) ==
        FIT_VALID) {
        judgement.input = &meaning.input;
        judgement.first = meaning.first;
    } else {
        judgement.text = quote(text.text, &written);
        judgement.invalid = cause.message;
    }
    if (annotations->label != NO_COLUMN) {
        Span field = span_trim(column_field(row, annotations->label));
        judgement.label = (Label){.text = quote(field, &label), .allows = label_results(field)};
    }
    if (annotations->value_label != NO_COLUMN) {
        Span field = span_trim(column_field(row, annotations->value_label));
        judgement.value_label =
            (Label){.text = quote(field, &value_label), .allows = label_values(field)};
    }
    if (annotations->move.count) {
        int cells[2];
        int base = chosen->convention.base;
        (void)chosen_move_read(annotations, &reader->notation, row, &text, cells);
        judgement.move = (ChosenMove){
            .text = quote(text.text, &move), .cell = cells[base], .other_cell = cells[!base]};
    }
    return delivery->visit(delivery->context, &judgement, error);
}

bool reader_each(Reader *reader, JudgementVisitor *visit, void *context, const Progress *progress,
                 Error *error)
{
    Delivery delivery = {reader, visit, context};
    return container_each(reader->container, deliver, &delivery, progress, error);
}
