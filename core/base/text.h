/* Strings in buffers of fixed size. Text that does not fit is cut between characters. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A short string that is returned by value, as in `printf("%s", count_grouped(n).text)`. */
typedef struct {
    char text[64];
} ShortText;

ShortText short_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

void text_append(char *buffer, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void text_append_list(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* These take an array, whose size the compiler knows. */
#define TEXT_APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)
#define TEXT_SET(array, ...) ((array)[0] = '\0', TEXT_APPEND(array, __VA_ARGS__))

enum { NO_CHARACTER = -1, LONGEST_CHARACTER = 4 };

/* A byte that is no part of a UTF-8 character stands alone, with the code NO_CHARACTER. */
typedef struct {
    int32_t code;
    size_t size; /* in bytes */
} Character;

/* Decodes the first character. It reads at most `most` bytes, and never past a NUL. */
Character character_at(const char *text, size_t most);

/* The columns that a printable character takes in a terminal. */
int character_width(Character character);

ShortText character_spell(int32_t code);
bool text_is_utf8(const char *text, size_t size);

/* The length in bytes of the UTF-8 character at `text`; 0 at the end or if it is malformed. */
size_t text_character_size(const char *text);

/* Returns a copy to free, with '?' for each byte that is not part of a character. Returns NULL if
 * there is no memory. */
char *text_valid(const char *text);

/* The index of `name` in `names`, which ends with NULL, or -1. */
int text_find(const char *const *names, const char *name);

/* Whether a text, which may be NULL, contains one of `phrases`, which ends with NULL. */
bool text_has_any(const char *text, const char *const *phrases);

/* What goes before an item of "a, b and c". `last` is the " and ". */
const char *list_joint(size_t index, size_t count, const char *last);

/* Appends `names` as "a, b or c". */
void text_append_choices(char *buffer, size_t size, const char *const *names);

/* Reads decimal digits and steps past them. It fails if there are none or they overflow. */
bool text_read_number(const char **cursor, uint64_t *number);

/* Steps past `prefix` if the text begins with it, in either case. */
bool text_skip(const char **cursor, const char *prefix);

/* Returns the ending of a plural noun: "s", unless `count` is 1. */
const char *plural(uint64_t count);
