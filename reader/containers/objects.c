#include "reader/containers/syntax.h"

#include <jansson.h>

bool starts_object(Span text)
{
    text = span_trim(text);
    return span_first(text) == '{' &&
           is_quote(span_first(span_trim((Span){text.start + 1, text.end})));
}

Span value_text(Span value, char *buffer, size_t size)
{
    if (!is_quote(*value.start))
        return span_is(value, "null") ? span_of("") : value;
    Span text = {value.start + 1, value.end - 1};
    if (!span_has(text, "\\") || span_length(text) > size)
        return text;
    json_t *string = json_loadb(value.start, span_length(value), JSON_DECODE_ANY, NULL);
    if (string) /* Otherwise its backslashes stay, and no notation accepts those. */
        text =
            (Span){buffer, mempcpy(buffer, json_string_value(string), json_string_length(string))};
    json_decref(string);
    return text;
}

Span key_text(Span key, char buffer[MAX_NAME])
{
    return value_text((Span){key.start - 1, key.end + 1}, buffer, MAX_NAME);
}

void row_begin(Container *container, Span text)
{
    row_reset(&container->row, text);
    memset(container->seen, 0, sizeof container->seen);
    container->scratch_end = container->scratch;
}

Span *row_add(Container *container, Span name, Span value)
{
    Row *row = &container->row;
    int column = 0;
    name.end = name.start + MIN(span_length(name), MAX_NAME - 1);
    while (column < container->named && !span_is(name, container->columns[column].name))
        column++;
    if (column == container->named)
        column = (int)(container_add_column(container, name) - container->columns);
    if (container->seen[column])
        row->fault = "the object has a key twice";
    container->seen[column] = true;
    while (row->field_count <= column)
        row->fields[row->field_count++] = span_of("");
    char *buffer = container->scratch_end;
    Span text = value_text(value, buffer, (size_t)(container->scratch + MAX_LINE_LENGTH - buffer));
    container->scratch_end += text.start == buffer ? span_length(text) : 0;
    row->fields[column] = text;
    return &row->fields[column];
}

/* The first `prefix` bytes of `path` name the object. */
static void flatten(Container *container, Members *members, char path[MAX_NAME], size_t prefix)
{
    for (char buffer[MAX_NAME]; json_next(members);) {
        Span key = key_text(members->key, buffer);
        char *end = mempcpy(path + prefix, key.start, MIN(span_length(key), MAX_NAME - 1 - prefix));
        if (*members->value.start != '{' || end == path + MAX_NAME - 1) {
            row_add(container, (Span){path, end}, members->value);
            continue;
        }
        *end++ = '.';
        Members inner = json_enter(members->value, members->depth);
        flatten(container, &inner, path, (size_t)(end - path));
    }
}

void row_add_members(Container *container, Members *members)
{
    char path[MAX_NAME];
    flatten(container, members, path, 0);
}
