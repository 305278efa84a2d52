/* Writing users' text into a format without letting it become part of that format. */
#pragma once

#include <stdio.h>

/* What to write for each ASCII character that means something to a format; NULL for the rest. */
typedef const char *const Escapes[128];

/* Unless `escapes` says otherwise, a tab becomes a space, and any other control code or byte that
 * is no character becomes '?'. Write errors stay in the stream, for whoever closes it. */
void escape_write(FILE *out, Escapes escapes, const char *text);

/* The same for the text before `end`, which must not be within a character. */
void escape_write_until(FILE *out, Escapes escapes, const char *text, const char *end);
