#include "reader/containers/syntax.h"

typedef struct {
    Span line;         /* what is left of it */
    const char *limit; /* of the text that a quoted field may run into */
    char separator;
    char *scratch;
    bool plain;    /* only double quotes keep a field together */
    bool unclosed; /* a bracket is never closed; looking for more would take quadratic time */
} Splitter;

/* The bracket that closes the one at `at`; or `at`, if there is no such pair. */
static const char *past_brackets(const char *at, const char *end, bool *unclosed)
{
    if (!is_opener(*at) || *unclosed)
        return at;
    const char *closer = span_closer((Span){at, end});
    *unclosed = !closer;
    return closer ? closer : at;
}

char fields_separator(Span line, char weakest)
{
    const char choices[] = {'\t', ';', ',', weakest, ' '};
    size_t best = LENGTH(choices) - 1;
    bool quoted = false;
    bool unclosed = false;
    for (const char *at = line.start; at < line.end; at++) {
        quoted ^= *at == '"';
        if (quoted || is_letter(*at))
            continue;
        at = past_brackets(at, line.end, &unclosed);
        for (size_t i = 0; i < best; i++)
            if (*at == choices[i])
                best = i;
    }
    return choices[best];
}

/* The quote that closes a field. NULL if the field only happens to start with one, so that a stray
 * quote cannot swallow the rows below it. */
static const char *closing_quote(const Splitter *splitter, const char *opening)
{
    const char *limit = *opening == '"' ? splitter->limit : splitter->line.end;
    for (const char *at = opening + 1; at < limit; at += 2) {
        at = memchr(at, *opening, (size_t)(limit - at));
        if (!at)
            return NULL;
        const char *next = at + 1;
        if (next < limit && *next == *opening)
            continue;
        while (next < limit && *next == ' ' && splitter->separator != ' ')
            next++;
        return next == limit || *next == splitter->separator || *next == '\n' ? at : NULL;
    }
    return NULL;
}

/* A quote within quotes is written twice, as in "say ""hi""". */
static Span undouble(Splitter *splitter, Span text, char quote)
{
    if (!memchr(text.start, quote, span_length(text)))
        return text;
    const char *start = splitter->scratch;
    for (const char *at = text.start; at < text.end; at += *at == quote ? 2 : 1)
        *splitter->scratch++ = *at;
    return (Span){start, splitter->scratch};
}

/* Leaves the line at the separator that follows, or empty. */
static Span take_field(Splitter *splitter)
{
    Span *line = &splitter->line;
    const char *start = line->start;
    const char *at = start;
    while (at < line->end && *at == ' ')
        at++;
    if (splitter->separator == ' ')
        start = at;
    const char *opening = span_without_b((Span){at, line->end}).start;
    bool quoted = at < line->end && (splitter->plain ? *opening == '"' : is_quote(*opening));
    const char *closing = quoted ? closing_quote(splitter, opening) : NULL;
    Span field = {start, start};
    if (closing) {
        field = undouble(splitter, (Span){opening + 1, closing}, *opening);
        at = closing + 1;
        if (at > line->end)
            line->end = span_first_line((Span){at, splitter->limit}).end;
    }
    for (; at < line->end && *at != splitter->separator; at++)
        at = splitter->plain ? at : past_brackets(at, line->end, &splitter->unclosed);
    line->start = at;
    return closing ? field : (Span){start, at};
}

static const Row *split(Container *container, Span text, Splitter splitter)
{
    Row *row = &container->row;
    const char *start = text.start;
    const char *last_break =
        span_length(text) > MAX_LINE_LENGTH ? memrchr(start, '\n', MAX_LINE_LENGTH + 1) : NULL;
    splitter.limit = last_break ? last_break + 1 : text.end;
    splitter.line = span_first_line(text);
    splitter.scratch = container->scratch;
    row_reset(row, splitter.line);
    for (const char *before = start;; before = splitter.line.start++) {
        Span field = take_field(&splitter);
        bool empty = span_is_empty(span_trim(field));
        if (!empty)
            row->last_separator = before;
        if (row->field_count < MAX_FIELDS)
            row->fields[row->field_count++] = field;
        else if (!empty)
            row->fault = "the row has more than the limit of 256 fields";
        if (span_is_empty(splitter.line))
            break;
    }
    row->text = (Span){start, splitter.line.end};
    return row;
}

const Row *container_split(Container *container, Span text, char separator)
{
    return split(container, text, (Splitter){.separator = separator});
}

const Row *container_split_plainly(Container *container, Span text, char separator)
{
    return split(container, text, (Splitter){.separator = separator, .plain = true});
}

Span container_record(Container *container, Span text)
{
    Span line = span_first_line(text);
    bool open = span_count(line, "\"") % 2;
    for (const char *separator = "\t;,| "; open && *separator; separator++)
        if (container_split(container, text, *separator)->text.end > line.end)
            return container->row.text;
    return line;
}

bool row_has_case(const Notation *notation, const Row *row)
{
    for (int i = 0; i < row->field_count; i++)
        if (is_clearly_case(notation, row->fields[i]))
            return true;
    return false;
}

int row_width(const Row *row)
{
    int width = row->field_count;
    while (width > 0 && span_is_empty(span_trim(row->fields[width - 1])))
        width--;
    return width;
}

bool row_counts_up(const Row *row, int column, int64_t number)
{
    for (int64_t found = 0; column < row->field_count; column++, number++)
        if (!span_integer(row->fields[column], &found) || found != number)
            return false;
    return true;
}

bool line_is_blank(Span line)
{
    return span_has_only(line, " \t\f,;\"");
}

bool line_is_comment(Span line)
{
    line = span_trim(line);
    char first = span_first(line);

    /* A spreadsheet writes an error such as #NAME? in place of what was typed. */
    if (first == '#' && is_letter(span_first((Span){line.start + 1, line.end}))) {
        Span rest = {line.start + 1, line.end};
        span_skip_all(&rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
        return !span_skip(&rest, "?") && !span_skip(&rest, "!") && !span_skip(&line, "#N/A");
    }
    return first == '#' || first == '%' || (first == '/' && span_skip(&line, "// ")) ||
           (first == '`' && span_skip(&line, "```"));
}
