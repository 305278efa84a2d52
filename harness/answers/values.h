/* The values in a function's answer, and the words in its names and sentences. */
#pragma once

#include <jansson.h>

#include "core/base/text.h"
#include "core/game/board.h"

/* Reads JSON, or a value as Python or C would write it. Any other text is a string. It returns NULL
 * only for want of memory, which every function here takes for null. */
json_t *value_parse(const char *text);

/* Gives a string without its quotes, and anything else as JSON. */
ShortText value_spelling(const json_t *value);

/* C makes numbers of characters, so 88 is the same as "X". */
bool same_value(const char *a, const char *b);

/* The strings, numbers and constants of an answer, in order, without its brackets and keys. */
typedef struct {
    int count; /* It is too great for any board if they do not all fit. */
    ShortText items[MAX_CELLS + 2];
} Values;

void values_read(const char *text, Values *values);

/* Tells whether a text has one of some words, which are in lower case with spaces between them.
 * `X_WON`, `xWon` and "X won!" all have the same two. */
bool has_word(const char *text, const char *words);
bool has_only_words(const char *text, const char *words);

#define X_WORDS "x cross crosses"
#define O_WORDS "o nought noughts naught naughts circle"
