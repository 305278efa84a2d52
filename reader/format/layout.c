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
    int last = layout->columns[layout->count - 1];
    int more = layout->open_ended ? MAX(row->field_count - last - 1, 0) : 0;
    found->text = (Span){found->joined, found->joined};
    for (int i = 0; i < layout->count + more; i++) {
        int column = i < layout->count ? layout->columns[i] : last + 1 + i - layout->count;
        Span field = row_field(row, column);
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
    int next = layout->columns[layout->count - 1] + 1;
    if (!layout->width || layout->open_ended || row->field_count == layout->width ||
        row_width(row) == layout->width)
        return false;
    return layout->count > 1 ||
           (next < row_width(row) && is_case_part(notation, row->fields[next]));
}

static bool read_case(const Layout *layout, const Notation *notation, const Row *row,
                      RowCase *found)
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

bool layout_read(const Reader *reader, const Layout *layout, const Row *row, RowCase *found)
{
    bool read = read_case(layout, &reader->notation, row, found);
    if (!read && layout->open_ended && label_results(row_field(row, LAST_COLUMN))) {
        Row unlabelled = *row;
        unlabelled.field_count = row_width(row) - 1;
        unlabelled.text.end = row->last_separator;
        read = read_case(layout, &reader->notation, &unlabelled, found);
    }
    found->parsed.play = row->play;
    if (row->play && row->play->starter <= SYMBOL_O)
        found->parsed.starter = row->play->starter;
    else if (reader->starter != NO_COLUMN &&
             !memchr(layout->columns, reader->starter, (size_t)layout->count))
        found->parsed.starter = side_read(&reader->notation, row_field(row, reader->starter));
    found->parsed.turn = reader->turn == NO_COLUMN
                             ? reader->fixed_turn
                             : side_read(&reader->notation, row_field(row, reader->turn));
    return read;
}

bool chosen_move_read(const Reader *reader, const Row *row, RowCase *found, WrittenMoves *move)
{
    const Layout *layout = &reader->move.layout;
    found->text = row_value(row, layout->columns[0]);
    bool read = (layout->count == 1 || is_padding(found->text) || join(layout, row, found)) &&
                move_read(&reader->notation, found->text, move);
    if (!read)
        *move = (WrittenMoves){.style = STYLE_CELLS, .count = 1, .numbers = {OFF_BOARD}};
    return read;
}

static const char *quote(Span span, char quotation[MAX_QUOTATION])
{
    char *end = quotation;
    bool json = is_opener(span_first(span)); /* Its line breaks and indents are left out. */
    while (span.start < span.end && end + 1 < quotation + MAX_QUOTATION)
        if (json && *span.start == '\n')
            span_skip_all(&span, " \t\n");
        else
            *end++ = *span.start++;
    *end = '\0';
    return quotation;
}

Judgement *row_judge(const Reader *reader, const FileFormat *format, const Row *row,
                     RowJudgement *made)
{
    const Notation *notation = &reader->notation;
    Judgement *judgement = &made->judgement;
    RowCase found;
    *judgement = (Judgement){.line = row->line};
    layout_read(reader, &format->layout, row, &found);
    if (convention_apply(notation, format->convention, &found.parsed, &made->meaning,
                         &made->cause) == FIT_VALID) {
        judgement->input = &made->meaning.input;
        judgement->first = made->meaning.first;
        judgement->refused_tries = made->meaning.refused_tries;
    } else {
        judgement->text = quote(found.text, made->quotations[0]);
        bool is_text = text_is_utf8(found.text.start, span_length(found.text));
        judgement->invalid = is_text ? made->cause.message : "the case " NOT_UTF8;
        if (made->meaning.floats && !reader->options.has_order)
            TEXT_APPEND(made->cause.message, "; --order says which way up the cells are");
    }
    if (reader->options.expect)
        judgement->label.text = quote(row_value(row, reader->labels.column), made->quotations[1]);
    if (reader->options.expect_value)
        judgement->value_label.text =
            quote(row_value(row, reader->value_labels.column), made->quotations[2]);
    labels_read(reader, judgement);
    if (reader->move.layout.count) {
        WrittenMoves move;
        Marks taken = judgement->invalid ? 0 : position_taken(input_position(judgement->input));
        (void)chosen_move_read(reader, row, &found, &move);
        judgement->move.text = quote(found.text, made->quotations[3]);
        judgement->move.cell =
            move.count ? written_cell(notation, &move, 0, format->convention, taken) : NO_MOVE;
    }
    return judgement;
}
