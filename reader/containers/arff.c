#include "reader/containers/syntax.h"

enum { MAX_TITLES = 10 };

/* Takes a value, which ends at one of `stops` unless it is in quotes or brackets. What was in
 * quotes is put at the start of `scratch`, without its backslashes. */
static Span take_value(Span *rest, const char *stops, char **scratch)
{
    span_skip_all(rest, " \t");
    char quote = span_first(*rest);
    const char *start = rest->start;
    if (!is_quote(quote)) {
        while (!span_is_empty(*rest) && !strchr(stops, *rest->start)) {
            Span near = {rest->start, rest->start + MIN(span_length(*rest), MAX_CASE_LENGTH)};
            const char *closer = strchr("[(", *rest->start) ? span_closer(near) : NULL;
            rest->start = (closer ? closer : rest->start) + 1;
        }
        return span_trim((Span){start, rest->start});
    }
    start = *scratch;

    for (rest->start++; !span_is_empty(*rest) && *rest->start != quote; rest->start++) {
        bool escaped = *rest->start == '\\' && span_length(*rest) > 1;
        char byte = *(rest->start += escaped);
        *(*scratch)++ = (char)(escaped && byte == 'n'   ? '\n'
                               : escaped && byte == 't' ? '\t'
                                                        : byte);
    }
    rest->start += !span_is_empty(*rest);
    return (Span){start, *scratch};
}

/* A sparse row leaves out zeros, and the zero of {b,x,o} is its first value. */
static void add_attribute(Container *container, Span rest)
{
    char *scratch = container->scratch;
    rest.end = rest.start + MIN(span_length(rest), MAX_LINE_LENGTH);
    Column *column = container_add_column(container, take_value(&rest, " \t{", &scratch));
    span_skip_all(&rest, " \t");
    Span zero = span_skip(&rest, "{") ? take_value(&rest, ",}", &scratch) : span_of("0");
    column->zero = short_text("%.*s", SPAN_SHOWN(zero));
}

bool is_arff(Span text)
{
    Span line;
    for (int i = 0; span_take_line(&text, &line); i++) {
        line = span_trim(line);
        if (span_skip(&line, "@relation") || span_skip(&line, "@attribute"))
            return true;
        if (i >= MAX_TITLES && !line_is_blank(line) && !line_is_comment(line))
            break;
    }
    return false;
}

bool arff_read_heading(Container *container, Span text, Error *error)
{
    container->kind = CONTAINER_ARFF;
    for (Span line; span_take_line(&text, &line);) {
        container->preamble++;
        line = span_trim(line);
        if (span_skip(&line, "@data"))
            return true;
        if (span_skip(&line, "@attribute"))
            add_attribute(container, line);
        else if (!line_is_blank(line) && !line_is_comment(line) && span_first(line) != '@')
            line_set_add(&container->titles, container->preamble);
    }
    return FAIL(error, "%s starts as ARFF but has no @data line", container->source.name);
}

/* A sparse row is like {0 x, 4 o}. A row may end in a weight, such as {5}, and in a comment. Spaces
 * separate the values only of a row without commas or tabs, so that "0 4 8,A" has two. */
void arff_read_row(Container *container, Span line)
{
    Row *row = &container->row;
    char *scratch = container->scratch;
    Span rest = span_trim(line);
    const char *comment = memchr(line.start, '%', span_length(line));
    bool spaced =
        container->named > 1 && !span_has((Span){line.start, comment ? comment : line.end}, ",\t");
    row_reset(row, line);
    bool sparse = span_skip(&rest, "{");
    for (; sparse && row->field_count < container->named; row->field_count++)
        row->fields[row->field_count] = span_of(container->columns[row->field_count].zero.text);
    for (span_skip_all(&rest, " \t"); !row->fault; span_skip_all(&rest, " \t")) {
        int64_t column = row->field_count;
        if (sparse ? span_first(rest) == '}' : span_is_empty(rest) || strchr("%{", *rest.start))
            return;
        bool placed = !sparse || span_take_integer(&rest, &column);
        Span value = take_value(&rest, sparse ? ",}" : spaced ? " %" : ",\t%", &scratch);
        if (placed && column >= 0 && column < container->named) {
            row->fields[column] = value;
            row->field_count += !sparse;
        } else if (sparse || !span_is_empty(value)) {
            row->fault = "the row has a value that belongs to no attribute";
        }
        span_skip_all(&rest, " \t");
        (void)span_skip(&rest, ",");
    }
}
