#include "reader/containers/syntax.h"

#include <inttypes.h>

#include "core/base/count.h"

typedef enum { TOOK_ROW, TOOK_OBJECT, TOOK_BLANK, TOOK_COMMENT, TOOK_NOTE } Taken;

/* A quoted space for each cell, as in "         ", is the empty board and not a blank row. A row
 * with room for every cell may be either, and so may the rows of a grid. */
static bool is_blank_row(Container *container, Span rest, Span line)
{
    const Game *game = container->notation->game;
    bool blank = line_is_blank(line);
    if (!blank || span_is_empty(line) || game->kind != GAME_BOARD)
        return blank;
    int cells = shape_cells(game->shape);
    int spaces = (int)span_count(line, " ");
    if (spaces == cells && !container->spaced && !span_is_empty(span_trim(line)))
        return false;
    Span grid = line;
    for (int i = 1; i < game->shape.rows && grid.end < rest.end; i++)
        grid.end = span_first_line((Span){grid.end + 1, rest.end}).end;
    if (!container->empty_line &&
        (spaces == cells || (int)span_count(line, ",;\t") + 1 >= cells ||
         (container->kind == CONTAINER_LINES && span_has_only(grid, " \t\n,;\"") &&
          board_read(container->notation, grid, &(WrittenBoard){0}))))
        container->empty_line = container->row.line;
    return true;
}

/* Whether the line is a whole row of the table. A stray quote on the line above, as in
 * `X........,"hm`, must not swallow such a row. */
static bool is_full_row(Container *container, Span line)
{
    const Notation *notation = container->notation;
    const Row *row = container_split(container, line, container->separator);
    int parts = 0;
    for (int i = 0; i < row_width(row); i++)
        parts += is_case_part(notation, row->fields[i]);
    int board_row = notation->game->kind == GAME_BOARD ? notation->game->shape.columns : 1;
    return row->field_count == container->named && row_width(row) > 1 &&
           (row_has_case(notation, row) || parts > board_row);
}

static Taken take_table_row(Container *container, Span *rest, Span line)
{
    Row *row = &container->row;
    char separator = container->separator;
    if (container_split(container, *rest, separator)->text.end > line.end) {
        Span below = span_first_line((Span){line.end + 1, rest->end});
        container_split(container, is_full_row(container, below) ? line : *rest, separator);
    }
    Span lines = {line.start, row->text.end + 1};

    /* In "sad :(,XXXOO....,:)" the brackets are no pair, and must not swallow the case. */
    if (row->field_count < container->named && span_has(line, "'([{") &&
        !row_has_case(container->notation, row) &&
        container_split_plainly(container, lines, separator)->field_count != container->named)
        container_split(container, lines, separator);

    /* A full row that starts with '#' is data, such as a spreadsheet's #N/A. */
    bool marked = line_is_comment(line) &&
                  (row->field_count < container->named || span_trim(line).start[1] == ' ');
    if (marked || (is_rule(line) && (separator == '|' || row->field_count == 1)))
        return TOOK_COMMENT;
    rest->start = lines.end;
    for (int i = 1; container->spaced && i < row->field_count; i++)
        if (row->fields[i].start > line.start && row->fields[i].start < line.end &&
            row->fields[i].start[-1] == separator)
            (void)span_skip(&row->fields[i], " ");
    if (row_width(row) > container->named)
        row->fault = "the row has more fields than the header; put quotes around a case, or give "
                     "--header none";
    return TOOK_ROW;
}

/* Takes a pair that is written on two lines, as LeetCode shows "2" above "7". */
static bool take_split_pair(Span *rest, Span line, Span *pair)
{
    Span ahead = {line.end + 1, rest->end};
    Span next = span_of("");
    while (is_half_pair(line) && line_is_blank(next) && span_take_line(&ahead, &next))
        continue;
    if (!is_half_pair(next))
        return false;
    *pair = (Span){line.start, next.end};
    *rest = ahead;
    return true;
}

/* Takes a row of a file that has no header, where each line may be of another form. */
static Taken take_loose_row(Container *container, Span *rest, Span line)
{
    const Notation *notation = container->notation;
    Row *row = &container->row;
    row_reset(row, line);
    if (starts_object(line))
        return TOOK_OBJECT;
    if (notation->game->kind == GAME_COINS
            ? take_split_pair(rest, line, &row->text)
            : bracketed_board_take(notation, rest, &row->text) ||
                  grid_take(notation, rest, container->grids, &row->text))
        return TOOK_ROW;
    if (is_blank_row(container, *rest, line))
        return TOOK_BLANK;
    if ((line_is_comment(line) || is_rule(line)) && !is_clearly_case(notation, line))
        return TOOK_COMMENT;
    if (!container->options->column && line_is_note(container, line))
        return TOOK_NOTE;
    Span record = container_record(container, *rest);
    rest->start = container_split(container, record, fields_separator(record, ' '))->text.end + 1;

    /* A spreadsheet puts quotes around a whole row that was pasted into one of its cells. */
    Span inside = {line.start + 1, line.end - 1};
    if (row->field_count == 1 && row->fields->start == inside.start &&
        row->fields->end == inside.end && !is_clearly_case(notation, inside))
        container_split(container, inside, fields_separator(inside, ' '));
    return TOOK_ROW;
}

/* `rest` starts with the line. It need only be moved on if more than that line is taken. */
static Taken take_row(Container *container, Span *rest, Span line)
{
    if (container->kind == CONTAINER_LINES)
        return take_loose_row(container, rest, line);
    if (is_blank_row(container, *rest, line))
        return TOOK_BLANK;
    if (container->kind == CONTAINER_TABLE)
        return take_table_row(container, rest, line);
    arff_read_row(container, line);
    return line_is_comment(line) ? TOOK_COMMENT : TOOK_ROW;
}

bool lines_each(Container *container, Error *error)
{
    TextInput *source = &container->source;
    Span *rest = &source->ahead;
    for (uint64_t number = 1; text_input_fill(source, MAX_LINE_LENGTH, error);) {
        if (span_is_empty(*rest))
            return true;
        Span line = span_first_line(*rest);
        if (span_length(line) > MAX_LINE_LENGTH)
            return FAIL(error, "line %" PRIu64 " of %s is longer than the limit of %s", number,
                        source->name, bytes_text(MAX_LINE_LENGTH).text);

        container->row.line = number;
        Taken taken = number <= container->preamble ? TOOK_BLANK : take_row(container, rest, line);
        rest->start = MAX(rest->start, line.end + 1);
        if (taken == TOOK_COMMENT || taken == TOOK_NOTE)
            line_set_add(taken == TOOK_NOTE ? &container->notes : &container->comments, number);
        if (taken == TOOK_OBJECT ? !object_line_each(container, line, error)
                                 : taken == TOOK_ROW && !container_give(container, error))
            return false;
        number += 1 + span_count((Span){line.end + 1, rest->start}, "\n");
    }
    return false;
}
