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

Span key_text(Span key, char buffer[MAX_KEY])
{
    return value_text((Span){key.start - 1, key.end + 1}, buffer, MAX_KEY);
}

void row_begin(RowBuilder *builder, Container *container, Span text)
{
    *builder = (RowBuilder){.container = container};
    row_reset(&container->row, text);
}

Span *row_add(RowBuilder *builder, Span name, Span value, Error *error)
{
    Container *container = builder->container;
    Row *row = &container->row;
    size_t column = 0;
    while (column < container->names.count && !span_is(name, container->names.items[column]))
        column++;
    if (column == container->names.count && !container_add_name(container, name, error))
        return NULL;
    if (builder->seen[column])
        row->fault = "the object has a key twice";
    builder->seen[column] = true;
    while (row->field_count <= column)
        row->fields[row->field_count++] = span_of("");
    char *buffer = container->scratch + builder->used;
    Span text = value_text(value, buffer, sizeof container->scratch - builder->used);
    builder->used += text.start == buffer ? span_length(text) : 0;
    row->fields[column] = text;
    return &row->fields[column];
}

/* The first `prefix` bytes of `path` name the object. */
static bool flatten(RowBuilder *builder, Members *members, char path[MAX_KEY], size_t prefix,
                    Error *error)
{
    while (json_next(members)) {
        char buffer[MAX_KEY];
        Span key = key_text(members->key, buffer);
        char *end = mempcpy(path + prefix, key.start, MIN(span_length(key), MAX_KEY - 1 - prefix));
        if (*members->value.start != '{' || end == path + MAX_KEY - 1) {
            if (!row_add(builder, (Span){path, end}, members->value, error))
                return false;
            continue;
        }
        *end++ = '.';
        Members inner = json_enter(members->value, members->depth);
        if (!flatten(builder, &inner, path, (size_t)(end - path), error))
            return false;
    }
    return true;
}

bool row_add_members(RowBuilder *builder, Members *members, Error *error)
{
    char path[MAX_KEY];
    return flatten(builder, members, path, 0, error);
}
