#include "reader/containers/syntax.h"

#include <inttypes.h>

#include "core/base/count.h"

typedef enum { TOOK_ROW, TOOK_BLANK, TOOK_COMMENT, TOOK_NOTE, TOOK_DOCUMENT } Taken;

/* A space for each cell, as in "         " with its quotes, is the empty board and not a blank row.
 */
static bool is_blank_row(const Container *container, Span line)
{
    const Game *game = container->notation->game;
    if (!line_is_blank(line))
        return false;
    int spaces = 0;
    for (const char *at = line.start; at < line.end; at++)
        spaces += *at == ' ';
    return game->kind != GAME_BOARD || spaces != shape_cells(game->shape) || container->spaced ||
           span_is_empty(span_trim(line));
}

/* Whether the line is a whole row of the table. A stray quote on the line above, as in
 * `X........,"hm`, must not swallow such a row. */
static bool is_full_row(Container *container, Span line)
{
    const Notation *notation = container->notation;
    const Row *row = container_split(container, line, container->separator);
    size_t parts = 0;
    for (size_t i = 0; i < row_width(row); i++)
        parts += is_case_part(notation, row->fields[i]);
    size_t board_row =
        notation->game->kind == GAME_BOARD ? (size_t)notation->game->shape.columns : 1;
    return row->field_count == container->names.count && row_width(row) > 1 &&
           (row_has_case(notation, row) || parts > board_row);
}

/* Steps past the line. */
static Taken skip(Span *rest, Span line, Taken taken)
{
    rest->start = line.end + 1;
    return taken;
}

static Taken take_table_row(Container *container, Span *rest, Span line)
{
    Row *row = &container->row;
    if (is_blank_row(container, line))
        return skip(rest, line, TOOK_BLANK);
    Span after = *rest;
    fields_take(&after, container->separator, container->scratch, row);
    Span below;
    if (span_take_line(&(Span){line.end + 1, after.start}, &below)) {
        after = is_full_row(container, below) ? (Span){line.start, line.end + 1} : *rest;
        fields_take(&after, container->separator, container->scratch, row);
    }

    /* In "sad :(,XXXOO....,:)" the brackets are no pair, and must not swallow the case. */
    if (row->field_count < container->names.count && span_has(line, "'([{") &&
        !row_has_case(container->notation, row)) {
        fields_take_plainly(&(Span){line.start, after.start}, container->separator,
                            container->scratch, row);
        if (row->field_count != container->names.count)
            fields_take(&(Span){line.start, after.start}, container->separator, container->scratch,
                        row);
    }

    /* A full row that starts with '#' is data, such as a spreadsheet's #N/A. */
    bool marked = line_is_comment(line) &&
                  (row->field_count < container->names.count || span_trim(line).start[1] == ' ');
    if (marked || (is_rule(line) && (container->separator == '|' || row->field_count == 1)))
        return skip(rest, line, TOOK_COMMENT);
    rest->start = after.start;
    for (size_t i = 1; container->spaced && i < row->field_count; i++)
        if (row->fields[i].start > line.start && row->fields[i].start < line.end &&
            row->fields[i].start[-1] == container->separator)
            (void)span_skip(&row->fields[i], " ");
    if (row_width(row) > container->names.count)
        row->fault = "the row has more fields than the header";
    return TOOK_ROW;
}

static Taken take_arff_row(Container *container, Span *rest, Span line)
{
    if (is_blank_row(container, line))
        return skip(rest, line, TOOK_BLANK);
    arff_read_row(container, line);
    return skip(rest, line, line_is_comment(line) ? TOOK_COMMENT : TOOK_ROW);
}

/* Takes a pair that is written on two lines, as LeetCode shows "2" above "7". */
static bool take_split_pair(Span *rest, Span line, Span *pair)
{
    Span ahead = {line.end + 1, rest->end};
    Span next;
    if (!is_half_pair(line))
        return false;
    do {
        if (!span_take_line(&ahead, &next))
            return false;
    } while (line_is_blank(next));
    if (!is_half_pair(next))
        return false;
    *pair = (Span){line.start, next.end};
    *rest = ahead;
    return true;
}

static bool take_loose_row(Container *container, Span *rest, Span line, Taken *taken, Error *error)
{
    const Notation *notation = container->notation;
    Row *row = &container->row;
    row_reset(row, line);
    *taken = TOOK_ROW;
    if (starts_object(line)) {
        rest->start = line.end + 1;
        *taken = line_is_document(container, line) ? TOOK_DOCUMENT : TOOK_ROW;
        return *taken == TOOK_DOCUMENT || object_to_row(container, line, error);
    }
    if (notation->game->kind == GAME_COINS
            ? take_split_pair(rest, line, &row->text)
            : bracketed_board_take(notation, rest, &row->text) ||
                  grid_take(notation, rest, container->grids, &row->text))
        return true;
    if (is_blank_row(container, line))
        *taken = skip(rest, line, TOOK_BLANK);
    else if (line_is_comment(line) || (is_rule(line) && !is_clearly_case(notation, line)))
        *taken = skip(rest, line, TOOK_COMMENT);
    else if (!container->wanted && line_is_note(container, line))
        *taken = skip(rest, line, TOOK_NOTE);
    else
        fields_take(rest, fields_separator(line, ' '), container->scratch, row);
    return true;
}

bool lines_each(Container *container, RowVisitor *visit, void *context, Error *error)
{
    TextSource *source = &container->source;
    for (uint64_t number = 1;;) {
        Span text;
        Span line;
        if (!source_peek(source, MAX_LINE_LENGTH, &text, error))
            return false;
        if (span_is_empty(text))
            return true;
        Span rest = text;
        if (!span_take_line(&(Span){text.start, text.end}, &line) ||
            span_length(line) > MAX_LINE_LENGTH)
            return FAIL(error, "line %" PRIu64 " of %s is longer than the limit of %s", number,
                        source->name, bytes_text(MAX_LINE_LENGTH).text);

        Taken taken = TOOK_BLANK;
        container->row.line = number;
        if (number <= container->preamble)
            rest.start = line.end + 1;
        else if (container->kind == CONTAINER_TABLE)
            taken = take_table_row(container, &rest, line);
        else if (container->kind == CONTAINER_ARFF)
            taken = take_arff_row(container, &rest, line);
        else if (!take_loose_row(container, &rest, line, &taken, error))
            return false;
        if (taken == TOOK_COMMENT || taken == TOOK_NOTE)
            line_set_add(taken == TOOK_NOTE ? &container->notes : &container->comments, number);
        if (taken == TOOK_DOCUMENT && !document_line_each(container, line, visit, context, error))
            return false;
        if (taken == TOOK_ROW && !visit(context, &container->row, error))
            return false;
        number += 1 + span_count_lines((Span){line.end + 1, rest.start});
        source_advance(source, rest.start);
    }
}
