#include "reader/format/format.h"

static bool append(RowCase *found, Span part)
{
    char *end = found->joined + span_length(found->text);
    if (span_length(part) > (size_t)(found->joined + sizeof found->joined - end))
        return false;
    found->text.end = mempcpy(end, part.start, span_length(part));
    return true;
}

/* A field that has parts of its own, as "0,0" does, is put in brackets to keep them together. */
static bool join(const Layout *layout, const Row *row, RowCase *found)
{
    size_t last = layout->columns[layout->count - 1];
    size_t more = layout->open_ended && row->field_count > last ? row->field_count - last - 1 : 0;
    size_t count = (size_t)layout->count;
    found->text = (Span){found->joined, found->joined};
    for (size_t i = 0; i < count + more; i++) {
        size_t column = i < count ? layout->columns[i] : last + 1 + i - count;
        Span field = row_field(row, (int)column);
        Span inside = span_trim(field);
        bool wrap = span_length(inside) > 1 && span_has(inside, ",;|/ \t\n") &&
                    !span_unwrap(field, &inside) && !is_padding(field);

        /* A short row is a short game, but not a board whose last cells are empty. */
        if (column >= row->field_count && column == last)
            break;
        if (!append(found, span_of(i ? "," : "")) || !append(found, span_of(wrap ? "(" : "")) ||
            !append(found, field) || !append(found, span_of(wrap ? ")" : "")))
            return false;
    }
    return true;
}

/* Cuts a word off the end of the text, if it ends in one and has more before it. */
static bool cut_word(Span *text, Span *cut)
{
    const char *end = text->end;
    while (end > text->start && strchr(" \t,;", end[-1]))
        end--;
    const char *start = end;
    while (start > text->start && (is_letter(start[-1]) || is_quote(start[-1])))
        start--;
    if (start == end || start == text->start || !strchr(" \t,;", start[-1]))
        return false;
    *cut = (Span){start, end};
    text->end = start - 1;
    return true;
}

static bool read_whole_row(const Layout *layout, const Notation *notation, const Row *row,
                           Span *text, ParsedCase *parsed)
{
    enum { MAX_WORDS = 3 };
    Span inside;
    *text = row->text;
    if (layout->drops_field && row_width(row) > 1) {
        /* "0,3,1,4,2" below "0,3,1,4,2,A" lacks its label, and must not lose a move instead. */
        if (!layout->drops_score && !label_results(row_field(row, LAST_COLUMN)) &&
            case_parse(notation, *text, parsed))
            return true;
        text->end = row->last_separator;
    } else if (row_width(row) == 1 && span_first(*text) == '"' && !span_unwrap(*text, &inside)) {
        *text = row->fields[0];
    }

    /* A last word such as "B" may be a mark or a label, so it is cut only if the row is no case
     * with it. An earlier word is cut only if it begins the label, as X does in "...,X wins". In
     * "...,b,true" the b is a cell too many. */
    bool cutting = layout->drops_words && row->field_count > 0;
    Span shorter = *text;
    Span word;
    for (int cuts = 0; cutting && cuts < MAX_WORDS && cut_word(&shorter, &word); cuts++) {
        bool closed = cuts == 0 && !span_is_empty(shorter) && is_closer(shorter.end[-1]);
        bool may_belong =
            !closed && (notation->has_marks || span_has_only(word, "XOBExobe\"'") ||
                        span_length(word) == 1 || is_padding(word) || is_symbol(notation, word));
        if (may_belong && case_parse(notation, *text, parsed))
            return true;
        if (may_belong && cuts > 0 && !label_results((Span){word.start, row->text.end}))
            break;
        *text = shorter;
    }
    if (case_parse(notation, *text, parsed))
        return true;
    *text = row->text;
    return false;
}

/* Without a header, a row of another width is refused: its case may be in other columns, as when
 * one row lacks the number that the others start with. */
static bool is_shifted(const Layout *layout, const Notation *notation, const Row *row)
{
    size_t next = layout->columns[layout->count - 1] + 1U;
    if (!layout->width || layout->open_ended || row->field_count == layout->width ||
        row_width(row) == layout->width)
        return false;
    return layout->count > 1 ||
           (next < row_width(row) && is_case_part(notation, row->fields[next]));
}

bool layout_read(const Layout *layout, const Notation *notation, const Row *row, RowCase *found)
{
    ParsedCase *parsed = &found->parsed;
    found->text = row->text;
    if (row->fault)
        return case_refuse(parsed, row->fault);
    if (layout->count == 0 || row->field_count == 0)
        return read_whole_row(layout, notation, row, &found->text, parsed);
    if (is_shifted(layout, notation, row))
        return case_refuse(parsed, "the row does not have as many fields as the others");
    if (layout->count == 1 && !layout->open_ended)
        found->text = row_field(row, layout->columns[0]);
    else if (!join(layout, row, found))
        return case_refuse(parsed, "too long to be a case");
    bool read = case_parse(notation, found->text, parsed);
    if (!read && span_has_only(found->text, ", "))
        found->text = row->text;
    return read;
}

void annotated_read(const Reader *reader, const Layout *layout, const Row *row, RowCase *found)
{
    if (!layout_read(layout, &reader->notation, row, found))
        return;
    found->parsed.tries = row->tries;
    found->parsed.turn = reader->turn == NO_COLUMN
                             ? reader->fixed_turn
                             : side_read(&reader->notation, row_field(row, reader->turn));
    if (row->starter)
        found->parsed.starter = row->starter == 'X' ? SYMBOL_X : SYMBOL_O;
}

bool chosen_move_read(const Reader *reader, const Row *row, RowCase *found, WrittenMoves *move)
{
    const Layout *layout = &reader->move.layout;
    found->text = span_trim(row_field(row, layout->columns[0]));
    bool read = (layout->count == 1 || is_padding(found->text) || join(layout, row, found)) &&
                move_read(&reader->notation, found->text, move);
    if (!read)
        *move = (WrittenMoves){.style = STYLE_CELLS, .count = 1, .numbers = {OFF_BOARD}};
    return read;
}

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

static const char *quote_label(const Row *row, const LabelColumn *labels, Quotation *quotation)
{
    return labels->column == NO_COLUMN
               ? NULL
               : quote(span_trim(row_field(row, labels->column)), quotation);
}

bool row_deliver(const Reader *reader, const FileFormat *format, const Row *row,
                 JudgementVisitor *visit, void *context, Error *error)
{
    const Notation *notation = &reader->notation;
    RowCase found;
    Meaning meaning;
    Error cause;
    Quotation quotations[4];
    Judgement judgement = {.line = row->line};
    annotated_read(reader, &format->layout, row, &found);
    if (convention_apply(notation, format->convention, &found.parsed, &meaning, &cause) ==
        FIT_VALID) {
        judgement.input = &meaning.input;
        judgement.first = meaning.first;
        judgement.refused_tries = meaning.refused_tries;
    } else {
        judgement.text = quote(found.text, &quotations[0]);
        bool is_text = text_is_utf8(found.text.start, span_length(found.text));
        judgement.invalid = is_text ? cause.message : "the case " NOT_UTF8;
        if (meaning.floats && !reader->options.has_order)
            TEXT_APPEND(cause.message, "; --order says which way up the cells are");
    }
    judgement.label.text = quote_label(row, &reader->labels, &quotations[1]);
    judgement.value_label.text = quote_label(row, &reader->value_labels, &quotations[2]);
    labels_read(reader, &judgement);
    if (reader->move.layout.count) {
        WrittenMoves move;
        Marks taken = judgement.invalid ? 0 : position_taken(input_position(judgement.input));
        (void)chosen_move_read(reader, row, &found, &move);
        judgement.move.text = quote(found.text, &quotations[3]);
        judgement.move.cell =
            move.count ? written_cell(notation, &move, 0, format->convention, taken) : NO_MOVE;
    }
    return visit(context, &judgement, error);
}
