#include "reader/containers/syntax.h"

#include <inttypes.h>
#include <jansson.h>

enum { MAX_PATH = 256 };

typedef struct {
    Container *container;
    char *scratch;
    char path[MAX_PATH];
    bool seen[MAX_FIELDS];
} Flattener;

bool starts_object(Span text)
{
    text = span_trim(text);
    return span_first(text) == '{' &&
           is_quote(span_first(span_trim((Span){text.start + 1, text.end})));
}

bool fail_too_deep(const Container *container, uint64_t line, Error *error)
{
    return FAIL(error, "line %" PRIu64 " of %s is nested deeper than the limit of %d levels", line,
                container->source.name, MAX_NESTING);
}

Span value_text(Span value, char **scratch, const char *scratch_end)
{
    if (!is_quote(*value.start))
        return span_is(value, "null") ? span_of("") : value;
    Span text = {value.start + 1, value.end - 1};
    if (!span_has(text, "\\") || span_length(text) > (size_t)(scratch_end - *scratch))
        return text;
    json_t *string = json_loadb(value.start, span_length(value), JSON_DECODE_ANY, NULL);
    if (string) { /* else its backslashes stay, and no notation accepts those */
        text.start = *scratch;
        text.end = *scratch =
            mempcpy(*scratch, json_string_value(string), json_string_length(string));
    }
    json_decref(string);
    return text;
}

static bool set_field(Flattener *flattener, Span name, Span value, Error *error)
{
    Container *container = flattener->container;
    Row *row = &container->row;
    size_t column = 0;
    while (column < container->names.count && !span_is(name, container->names.items[column]))
        column++;
    if (column == container->names.count && !container_add_name(container, name, error))
        return false;
    if (flattener->seen[column])
        row->fault = "the object has a key twice";
    flattener->seen[column] = true;
    while (row->field_count <= column)
        row->fields[row->field_count++] = span_of("");
    row->fields[column] =
        value_text(value, &flattener->scratch, container->scratch + sizeof container->scratch);
    return true;
}

static bool flatten(Flattener *flattener, Members *members, size_t prefix, Error *error)
{
    char *path = flattener->path;
    while (outline_next(members)) {
        size_t length = MIN(span_length(members->key), MAX_PATH - 1 - prefix);
        char *end = mempcpy(path + prefix, members->key.start, length);
        if (*members->value.start != '{' || end == path + MAX_PATH - 1) {
            if (!set_field(flattener, (Span){path, end}, members->value, error))
                return false;
            continue;
        }
        *end++ = '.';
        Members inner = outline_enter(members->value, members->depth);
        if (!flatten(flattener, &inner, (size_t)(end - path), error))
            return false;
    }
    return true;
}

bool object_to_row(Container *container, Span object, Error *error)
{
    Row *row = &container->row;
    Flattener flattener = {.container = container, .scratch = container->scratch};
    row->text = span_trim(object);
    row->last_separator = row->text.start;
    row->fault = NULL;
    row->field_count = 0;
    Members members = outline_enter(row->text, 0);
    if (!flatten(&flattener, &members, 0, error))
        return false;
    if (members.status == OUTLINE_TOO_DEEP)
        return fail_too_deep(container, row->line, error);
    if (members.status != OUTLINE_FINE || !span_has_only(members.rest, " \t,"))
        row->fault = "the line is not one JSON object";
    return true;
}
