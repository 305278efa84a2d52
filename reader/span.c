#include "reader/span.h"

bool span_has(Span span, const char *set)
{
    for (; *set && !span_is_empty(span); set++)
        if (memchr(span.start, *set, span_length(span)))
            return true;
    return false;
}

bool span_has_only(Span span, const char *set)
{
    span_skip_all(&span, set);
    return span_is_empty(span);
}

bool span_equals(Span span, Span other)
{
    size_t length = span_length(span);
    return length == span_length(other) &&
           (length == 0 || strncasecmp(span.start, other.start, length) == 0);
}

bool span_is_any(Span span, const char *const *words)
{
    while (*words && !span_is(span, *words))
        words++;
    return *words;
}

bool span_take_line(Span *rest, Span *line)
{
    const char *end = span_is_empty(*rest) ? NULL : memchr(rest->start, '\n', span_length(*rest));
    if (!end)
        return false;
    *line = (Span){rest->start, end};
    rest->start = end + 1;
    return true;
}

Span span_first_line(Span span)
{
    Span line;
    return span_take_line(&span, &line) ? line : span;
}

size_t span_count(Span span, const char *set)
{
    size_t count = 0;
    for (; *set; set++)
        for (const char *at = span.start;
             at < span.end && (at = memchr(at, *set, (size_t)(span.end - at))); at++)
            count++;
    return count;
}

bool span_take_integer(Span *rest, int64_t *number)
{
    const char *at = rest->start;
    char sign = span_first(*rest);
    if (sign == '-' || sign == '+')
        at++;
    const char *digits = at;
    int64_t value = 0;
    for (; at < rest->end && is_digit(*at); at++)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *at - '0', &value))
            return false;
    if (at == digits)
        return false;
    if (at < rest->end && *at == '.' && (at + 1 == rest->end || strchr(DIGITS " \n,]", at[1])))
        for (at++; at < rest->end && is_digit(*at); at++)
            if (*at != '0')
                return false;
    Span exponent = {at, rest->end};
    if (at < rest->end && is_letter(*at) && span_skip(&exponent, "e+00"))
        at = exponent.start;
    *number = sign == '-' ? -value : value;
    rest->start = at;
    return true;
}

bool span_integer(Span span, int64_t *number)
{
    span = span_trim(span);
    return span_take_integer(&span, number) && span_is_empty(span);
}

Span span_skip_all(Span *span, const char *set)
{
    const char *start = span->start;
    while (!span_is_empty(*span) && strchr(set, *span->start))
        span->start++;
    return (Span){start, span->start};
}

Span span_take_until(Span *rest, const char *stops)
{
    const char *start = rest->start;
    while (!span_is_empty(*rest) && !strchr(stops, *rest->start))
        rest->start++;
    return (Span){start, rest->start};
}

Span span_take_word(Span *rest)
{
    const char *start = rest->start;
    while (is_letter(span_first(*rest)))
        rest->start++;
    return (Span){start, rest->start};
}

const char *span_closer(Span span)
{
    static const int8_t steps[256] = {
        ['['] = 1, ['('] = 1, ['{'] = 1, [']'] = -1, [')'] = -1, ['}'] = -1};
    int64_t depth = 0;
    for (const char *at = span.start; at < span.end; at++)
        if ((depth += steps[(unsigned char)*at]) == 0)
            return at;
    return NULL;
}

bool span_unwrap(Span span, Span *inside)
{
    span = span_without_b(span_trim(span));
    char first = span_first(span);
    const char *last = is_opener(first)  ? span_closer(span)
                       : is_quote(first) ? memchr(span.start + 1, first, span_length(span) - 1)
                                         : NULL;
    if (!last || last + 1 != span.end)
        return false;
    *inside = (Span){span.start + 1, last};
    return true;
}
