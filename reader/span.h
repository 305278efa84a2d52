/* A span is a part of the text that is being read. It is not terminated, and holds no NUL. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *start, *end;
} Span;

/* The arguments for "%.*s", cut short for a message. */
#define SPAN_SHOWN(span) (int)(span_length(span) < 60 ? span_length(span) : 60), (span).start

static inline Span span_of(const char *text)
{
    return (Span){text, text + strlen(text)};
}

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static inline bool span_is_empty(Span span)
{
    return span.start == span.end;
}

/* The first byte, or NUL if there is none. */
static inline char span_first(Span span)
{
    return *(span_is_empty(span) ? "" : span.start);
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(char byte)
{
    return (byte | ' ') >= 'a' && (byte | ' ') <= 'z';
}

static inline bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n';
}

static inline bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

static inline bool is_opener(char byte)
{
    return byte == '[' || byte == '(' || byte == '{';
}

static inline bool is_closer(char byte)
{
    return byte == ']' || byte == ')' || byte == '}';
}

static inline Span span_trim(Span span)
{
    while (span.start < span.end && is_space(*span.start))
        span.start++;
    while (span.start < span.end && is_space(span.end[-1]))
        span.end--;
    return span;
}

/* Steps past the b with which Python starts a string of bytes, as in b'x'. */
static inline Span span_without_b(Span span)
{
    span.start += span_length(span) > 2 && span.start[0] == 'b' && span.start[1] == '\'';
    return span;
}

/* Whether the text has any of the bytes of `set`, and whether it has no bytes but those. */
bool span_has(Span span, const char *set);
bool span_has_only(Span span, const char *set);

#define DIGITS "0123456789"
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* These ignore letter case. `words` ends with NULL. */
bool span_equals(Span span, Span other);
bool span_is_any(Span span, const char *const *words);

static inline bool span_is(Span span, const char *word)
{
    return span_length(span) == strlen(word) && span_equals(span, span_of(word));
}

/* Steps past `prefix`, in either case, if the text begins with it. */
static inline bool span_skip(Span *span, const char *prefix)
{
    size_t length = strlen(prefix);

    /* Most lines fail at their first byte, which is much quicker to compare. */
    if (span_length(*span) < length || (length && (*span->start | ' ') != (*prefix | ' ')) ||
        strncasecmp(span->start, prefix, length) != 0)
        return false;
    span->start += length;
    return true;
}

/* Steps past any bytes of `set` that the text begins with, and returns them. */
Span span_skip_all(Span *span, const char *set);

/* Takes the text before the first of the bytes of `stops`, or all of it. */
Span span_take_until(Span *rest, const char *stops);

/* Takes the letters that the text begins with. */
Span span_take_word(Span *rest);

/* The text before the first line break, or all of it if it has none. */
Span span_first_line(Span span);

/* Takes the next line, without its line break. False if no whole line is left. */
bool span_take_line(Span *rest, Span *line);

/* The number of bytes that are in `set`. */
size_t span_count(Span span, const char *set);

/* Takes a whole number, which may have a sign and end in ".0" or, as NumPy writes it, in "." or
 * ".0e+00". False if it overflows. */
bool span_take_integer(Span *rest, int64_t *number);

/* Whether the text is such a number and nothing else but spaces. */
bool span_integer(Span span, int64_t *number);

/* The bracket that closes the one that the text starts with, or NULL. */
const char *span_closer(Span span);

/* What is inside the brackets or quotes that surround the text. False if none do. */
bool span_unwrap(Span span, Span *inside);
