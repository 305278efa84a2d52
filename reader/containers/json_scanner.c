#include "reader/containers/syntax.h"

#include <jansson.h>

void json_skip_space(Span *rest)
{
    for (Span comment;;) {
        while (is_space(span_first(*rest)))
            rest->start++;
        Span ahead = *rest;
        if (!(span_skip(&ahead, "//") || span_skip(&ahead, "```")) ||
            !span_take_line(rest, &comment))
            return;
    }
}

/* The byte that comes next after any space. Most have none before them, and take no call. */
static inline char peek(Span *rest)
{
    char next = span_first(*rest);
    if (next <= ' ' || next == '/' || next == '`')
        json_skip_space(rest);
    return span_first(*rest);
}

static inline bool take_byte(Span *rest, char byte)
{
    bool found = peek(rest) == byte;
    rest->start += found;
    return found;
}

static bool take_string(Span *rest)
{
    char quote = *rest->start;
    const char *at = rest->start + 1;
    while (at < rest->end && *at != quote && *at != '\n')
        at += *at == '\\' && at + 1 < rest->end ? 2 : 1;
    bool closed = at < rest->end && *at == quote;
    rest->start = at + closed;
    return closed;
}

/* Takes a number, or a word such as null, without checking how it is spelt. */
static bool take_literal(Span *rest)
{
    const char *start = rest->start;
    for (char byte; (byte = span_first(*rest)); rest->start++)
        if (!is_digit(byte) && !is_letter(byte) && byte != '-' && byte != '+' && byte != '.' &&
            byte != '_')
            break;
    return rest->start > start;
}

ScanStatus json_take(Span *rest, int depth, Span *value)
{
    char first = peek(rest);
    const char *start = rest->start;
    ScanStatus status = SCAN_FINE;
    if (first == '[' || first == '{') {
        Members members = json_enter(*rest, depth);
        while (json_next(&members))
            continue;
        *rest = members.rest;
        status = members.status;
    } else if (is_quote(first) ? !take_string(rest) : !take_literal(rest)) {
        status = SCAN_MALFORMED;
    }
    *value = (Span){start, rest->start};
    return status;
}

Members json_enter(Span text, int depth)
{
    return (Members){.rest = {text.start + 1, text.end},
                     .closer = *text.start == '[' ? ']' : '}',
                     .depth = depth + 1,
                     .status = depth < MAX_NESTING ? SCAN_FINE : SCAN_TOO_DEEP,
                     .key = {text.start, text.start}};
}

Members json_members(char opener, Span value)
{
    return json_enter(span_first(value) == opener ? value : span_of("[]"), 0);
}

static bool take_key(Members *members)
{
    Span *rest = &members->rest;
    const char *start = rest->start;
    if (!is_quote(span_first(*rest)) || !take_string(rest))
        return false;
    members->key = (Span){start + 1, rest->start - 1};
    return take_byte(rest, ':');
}

bool json_next(Members *members)
{
    if (members->status != SCAN_FINE)
        return false;
    bool separated = !members->value.start || take_byte(&members->rest, ',');
    if (take_byte(&members->rest, members->closer))
        return false;
    members->status = separated && (members->closer == ']' || take_key(members))
                          ? json_take(&members->rest, members->depth, &members->value)
                          : SCAN_MALFORMED;
    return members->status == SCAN_FINE;
}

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
