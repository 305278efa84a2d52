#include "reader/reader.h"

#include <inttypes.h>
#include <stdlib.h>

#include "reader/format/format.h"

struct Reader {
    Notation notation;
    Container *container;
    Profile profile;
    int label;
    Layouts layouts;
    FormatChoice choice;
    char statement[2048];
};

static bool find_label(Reader *reader, const char *name, Error *error)
{
    reader->label = NO_COLUMN;
    if (name && reader->container->names.count == 0 && span_is(span_of(name), "last"))
        reader->label = LAST_COLUMN;
    else if (name)
        return column_find(reader->container, "--expect", span_of(name), &reader->label, error);
    return true;
}

static bool find_layouts(Reader *reader, const char *column, Error *error)
{
    Layouts *layouts = &reader->layouts;
    const Container *container = reader->container;
    if (!column || container->wanted_is_list)
        return guess_columns(container, &reader->profile, reader->label, layouts, error);
    *layouts = (Layouts){.count = 1};
    return layout_parse(container, column, layouts->items, error);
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

static void append_kinds(Reader *reader)
{
    const FileFormat *chosen = &reader->choice.chosen;
    const Span *marks = reader->notation.marks;
    unsigned kinds = chosen->kinds;
    bool games = (kinds & HAS_NUMBERS) && chosen->convention.coding == AS_GAMES;
    bool coded = (kinds & HAS_NUMBERS) && !games;
    bool marked = (kinds & HAS_LETTERS) && reader->notation.has_marks;
    const struct {
        bool present;
        ShortText words;
    } phrases[] = {
        {games || (kinds & HAS_COORDINATES),
         short_text("games with %s counted from %d", games ? "cells" : "rows and columns",
                    chosen->convention.base)},
        {kinds & HAS_SQUARES, {"games with a1 at the top left and b1 to its right"}},
        {coded, short_text("boards with X, O and empty written %s",
                           coding_name(coded ? chosen->convention.coding : 0).text)},
        {marked, marked
                     ? short_text("boards with X, O and empty written %.*s,%.*s,%.*s",
                                  SPAN_SHOWN(marks[0]), SPAN_SHOWN(marks[1]), SPAN_SHOWN(marks[2]))
                     : (ShortText){""}},
        {(kinds & HAS_LETTERS) && !marked, {"boards of X and O"}},
        {kinds & HAS_PAIRS, {"coin pairs"}},
        {!kinds, short_text("cases of %s, but finding none", reader->notation.game->name)},
    };
    const char *joint = "";
    for (size_t i = 0; i < LENGTH(phrases); i++) {
        if (!phrases[i].present)
            continue;
        TEXT_APPEND(reader->statement, "%s%s", joint, phrases[i].words.text);
        joint = ", and ";
    }
}

static void append_skipped(Reader *reader, const char *what, const LineSet *lines)
{
    if (!lines->count)
        return;
    TEXT_APPEND(reader->statement, " Skipped as %s: ", what);
    line_set_append(reader->statement, sizeof reader->statement, "line", lines);
    TEXT_APPEND(reader->statement, ".");
}

/* A column that lost for having more invalid cases may be the one that the user wanted checked. */
static void append_other_columns(Reader *reader)
{
    const FormatChoice *choice = &reader->choice;
    for (int i = 0; i < reader->layouts.count; i++) {
        const Layout *other = &reader->layouts.items[i];
        if (reader->container->names.count > 0 && !same_columns(other, &choice->chosen.layout) &&
            !(choice->has_alternative && same_columns(other, &choice->alternative.layout)))
            TEXT_APPEND(reader->statement, " Not judged: --column %s.",
                        layout_name(reader->container, other).text);
    }
}

static void write_statement(Reader *reader)
{
    const Container *container = reader->container;
    const FormatChoice *choice = &reader->choice;
    const Layout *layout = &choice->chosen.layout;
    TEXT_SET(reader->statement, "Reading ");
    append_kinds(reader);
    if (layout->count)
        TEXT_APPEND(reader->statement, ", in column%s %s", plural((uint64_t)layout->count),
                    layout_name(container, layout).text);
    else if (layout->drops_words && !layout->drops_field)
        TEXT_APPEND(reader->statement, ", without the words that follow them");
    if (container->header_line)
        TEXT_APPEND(reader->statement, "; line %" PRIu64 " is the header", container->header_line);
    TEXT_APPEND(reader->statement, ".");
    append_skipped(reader, "a title", &container->titles);
    append_skipped(reader, "comments", &container->comments);
    append_other_columns(reader);
    if (choice->has_alternative)
        TEXT_APPEND(reader->statement,
                    " With %s the results are the same, but the values and best moves may not be.",
                    format_options(container, &choice->alternative, &choice->chosen).text);
}

static bool check_has_rows(const Reader *reader, Error *error)
{
    const Container *container = reader->container;
    return reader->profile.rows > 0 ||
           FAIL(error, "%s has no cases of %s%s", container->source.name,
                reader->notation.game->name,
                container->preamble ? ", only lines that read as titles or a header" : "");
}

static bool check_has_labels(const Reader *reader, const char *column, Error *error)
{
    return !column || reader->choice.has_labels ||
           FAIL(error,
                "--expect: column '%.100s' has no labels such as A, B, Draw, Pending, X, O, "
                "Alice, Bob, true, false, positive or negative",
                column);
}

static bool prepare(Reader *reader, const ReaderOptions *options, const Progress *progress,
                    Error *error)
{
    Progress first_pass = progress_part(progress, NULL, 0, 0);
    if (!notation_open(&reader->notation, options->game, options->marks, error))
        return false;
    reader->container = options->file
                            ? container_of_file(&reader->notation, options->file, options->column,
                                                &first_pass, error)
                            : container_of_arguments(&reader->notation, options->arguments,
                                                     options->argument_count, error);
    bool from_zero = quotes_leetcode(reader, options);
    int base = options->has_base ? options->base : from_zero ? 0 : ANY_BASE;
    if (!reader->container ||
        !profile_take(reader->container, &reader->profile, &first_pass, error) ||
        !check_has_rows(reader, error) || !find_label(reader, options->expect, error) ||
        !find_layouts(reader, options->column, error) ||
        !choose_format(reader->container, &reader->layouts, base, reader->label, &reader->choice,
                       progress, error) ||
        !check_has_labels(reader, options->expect, error))
        return false;
    unsigned guessed = HAS_NUMBERS | HAS_SQUARES | (base == ANY_BASE ? HAS_COORDINATES : 0);
    if (options->file || (reader->choice.chosen.kinds & guessed))
        write_statement(reader);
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
    (void)layout_read(&chosen->layout, &reader->notation, row, &text, &parsed);
    Judgement judgement = {.line = row->line};
    if (convention_apply(&reader->notation, chosen->convention, &parsed, &meaning, &cause) ==
        FIT_VALID) {
        judgement.input = &meaning.input;
    } else {
        judgement.text = quote(text.text, &written);
        judgement.invalid = cause.message;
    }
    if (reader->label != NO_COLUMN) {
        Span field = span_trim(column_field(row, reader->label));
        judgement.label = (Label){.text = quote(field, &label), .allows = label_results(field)};
    }
    return delivery->visit(delivery->context, &judgement, error);
}

bool reader_each(Reader *reader, JudgementVisitor *visit, void *context, const Progress *progress,
                 Error *error)
{
    Delivery delivery = {reader, visit, context};
    return container_each(reader->container, deliver, &delivery, progress, error);
}
