#include "reader/containers/syntax.h"

enum { MAX_TITLES = 10 };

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
    container->kind = CONTAINER_TABLE;
    container->separator = ',';
    for (Span line; span_take_line(&text, &line);) {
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
