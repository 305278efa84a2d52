/* The preamble ends at the first line that is, or was meant to be, a case. The header is the line
 * in it that looks most like one, and the lines above that are titles. */
#include "core/notation/containers/heading.h"

#include "core/notation/containers/fields.h"
#include "core/notation/containers/grids.h"
#include "core/notation/containers/lines.h"
#include "core/notation/containers/objects.h"
#include "core/notation/draft.h"
#include "core/notation/names.h"

enum { MAX_PREAMBLE = 50, MAX_ARFF_PREAMBLE = 5000, SAMPLED_ROWS = 20 };

typedef struct {
    Span rest; /* from the start of the line */
    uint64_t number;
    char separator;
    int score;
} Header;

static bool take_short_line(Span *rest, Span *line)
{
    return span_take_line(rest, line) && span_length(*line) <= MAX_LINE_LENGTH;
}

static const Row *split(Container *container, Span line, char separator)
{
    fields_take(&(Span){line.start, line.end + 1}, separator, container->scratch, &container->row);
    return &container->row;
}

static Span attribute_name(Span rest)
{
    rest = span_trim(rest);
    char quote = span_first(rest);
    Span name = {rest.start + is_quote(quote), rest.start + is_quote(quote)};
    while (name.end < rest.end &&
           (is_quote(quote) ? *name.end != quote : !is_space(*name.end) && *name.end != '{'))
        name.end++;
    return name;
}

static bool is_arff(Span text)
{
    Span line;
    for (int i = 0; i < MAX_ARFF_PREAMBLE && take_short_line(&text, &line); i++) {
        line = span_trim(line);
        if (span_skip(&line, "@relation") || span_skip(&line, "@attribute"))
            return true;
        if (i >= MAX_PREAMBLE && !line_is_blank(line) && !line_is_comment(line))
            break;
    }
    return false;
}

static bool read_arff(Container *container, Span text, Error *error)
{
    container->kind = CONTAINER_TABLE;
    container->separator = ',';
    for (Span line; take_short_line(&text, &line);) {
        container->preamble++;
        line = span_trim(line);
        if (span_skip(&line, "@data"))
            return true;
        if (span_skip(&line, "@attribute")) {
            if (!container_add_name(container, attribute_name(line), error))
                return false;
        } else if (!line_is_blank(line) && !line_is_comment(line) && span_first(line) != '@') {
            line_set_add(&container->titles, container->preamble);
        }
    }
    return FAIL(error, "%s starts as ARFF but has no @data line", container->source.name);
}

/* A spoilt case is still mostly marks, digits and brackets, as a title or a name is not. */
static bool resembles_case(Span line)
{
    size_t typical = 0;
    size_t others = 0;
    for (const char *at = line.start; at < line.end; at++) {
        if (is_digit(*at) || strchr("XOxo.[]()", *at))
            typical++;
        else if (!strchr(" \t,;|/\"'_-=:", *at))
            others++;
    }
    return typical > 0 && typical >= 2 * others;
}

/* "0,1,...,8" or "a1,a2,...,c3" could be a game, but not above a board with a cell to a column. */
static bool numbers_the_cells(Container *container, Span line, Span below)
{
    const Notation *notation = container->notation;
    char separator = fields_separator(line, ' ');
    int cells = shape_cells(notation->game->shape);
    Span next;
    if (notation->game->kind != GAME_BOARD || cells < 5 || !take_short_line(&below, &next))
        return false;
    int numbered = 0;
    int symbols = 0;
    int64_t previous = -1;
    const Row *row = split(container, line, separator);
    for (size_t i = 0; i < row->field_count; i++) {
        Span field = span_trim(row->fields[i]);
        int64_t number = 0;
        if (span_integer(field, &number)) {
            numbered += number > previous;
            previous = number;
        } else {
            numbered += name_is_square(field);
        }
    }
    row = split(container, next, separator);
    for (size_t i = 0; i < row->field_count; i++)
        symbols += symbol_read(notation, row->fields[i], &(Symbol){0});
    return numbered >= cells && symbols >= cells;
}

/* How much a line is like a header, or 0 if it holds data, or -1 if it is neither. */
static int header_score(Container *container, Span line, char separator)
{
    const Notation *notation = container->notation;
    if (starts_object(line) || is_clearly_case(notation, line) ||
        grid_line(notation, line, true) == GRID_ROW)
        return 0;
    const Row *row = split(container, line, separator);
    int words = 0;
    int parts = 0;
    bool known = false;
    for (size_t i = 0; i < row->field_count; i++) {
        Span field = span_trim(row->fields[i]);
        int64_t number = 0;
        if (span_is_empty(field))
            continue;
        if (!name_is_square(field) && is_clearly_case(notation, row->fields[i]))
            return 0;
        Symbol symbol = SYMBOL_BLANK;
        bool part = span_integer(field, &number) ||
                    (notation->game->kind == GAME_BOARD && symbol_read(notation, field, &symbol));
        parts += part;
        words += !part;
        known |= name_means_case(field) || name_is_other(notation->game, field);
    }
    if (parts > words || (resembles_case(line) && (parts || words == 1)))
        return 0;
    if (parts > 0 && words < 3 * parts)
        return separator == ' ' ? 1 : words + parts > 2 ? 0 : -1;
    return 1 + (separator == ' ' ? known : 2 * words + 4 * known);
}

/* Whether the rows below split into as many fields as the header, or for a ragged table, fewer. */
static bool fits_rows(Container *container, const Header *header, Span line)
{
    size_t width = row_width(split(container, line, header->separator));
    Span below = {line.end + 1, header->rest.end};
    int fitting = 0;
    int seen = 0;
    while (seen < SAMPLED_ROWS && take_short_line(&below, &line)) {
        if (line_is_blank(line) || line_is_comment(line) || is_rule(line))
            continue;
        const Row *row = split(container, line, header->separator);
        seen++;
        fitting += row_width(row) <= width &&
                   (header->separator == ' ' ? row_width(row) == width : row->field_count > 1) &&
                   grid_line(container->notation, line, false) != GRID_ROW;
    }
    return width > 1 && 2 * fitting >= seen &&
           (header->separator != ' ' || header->score > 1 || width >= 4);
}

static bool adopt(Container *container, const Header *header, Error *error)
{
    Span line;
    (void)span_take_line(&(Span){header->rest.start, header->rest.end}, &line);
    bool table = fits_rows(container, header, line);
    const Row *row = split(container, line, header->separator);
    size_t width = row_width(row);
    if (!table && (width > 1 || header->score == 1) &&
        !(container->wanted && span_is(span_trim(line), container->wanted))) {
        line_set_add(&container->titles, header->number);
        return true;
    }
    container->header_line = header->number;
    container->kind = table ? CONTAINER_TABLE : CONTAINER_LINES;
    container->separator = header->separator;
    container->spaced = table && span_first(row->fields[1]) == ' ';
    container->wanted_is_list =
        !table && container->wanted && span_is(span_trim(row->fields[0]), container->wanted);
    for (size_t i = 0; table && i < width; i++)
        if (!container_add_name(container, span_trim(row->fields[i]), error))
            return false;
    return true;
}

static Header find_header(Container *container, Span text)
{
    Header best = {0};
    Span line;
    for (uint64_t number = 1; number <= MAX_PREAMBLE; number++) {
        Header header = {.rest = text, .number = number};
        if (!take_short_line(&text, &line))
            break;
        if (line_is_blank(line) || (is_rule(line) && best.number))
            continue;
        header.separator = fields_separator(line, '|');
        if (line_is_comment(line) &&
            (header.separator == ' ' ||
             line.start[1] != header.separator)) /* "#" can name a column */
            continue;
        header.score = numbers_the_cells(container, line, text)
                           ? MAX_FIELDS
                           : header_score(container, line, header.separator);
        if (header.score == 0 || is_rule(line))
            break;
        if (header.score >= MAX(best.score, 1))
            best = header;
    }
    return best;
}

bool heading_read(Container *container, Span start, Error *error)
{
    if (is_arff(start))
        return read_arff(container, start, error);
    Header header = find_header(container, start);
    container->preamble = header.number;
    Span line;
    for (uint64_t number = 1; number <= header.number && span_take_line(&start, &line); number++)
        if (number < header.number && !line_is_blank(line))
            line_set_add(&container->titles, number);
    container->numeric_grids = grids_are_numeric(container->notation, start);
    return !header.number || adopt(container, &header, error);
}
