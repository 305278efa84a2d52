/* Writing users' text into a format without letting it become part of that format. */
#pragma once

#include <stdio.h>

#include "core/base/text.h"

/* This table has a replacement for each ASCII character that is special in a format, or NULL. */
typedef const char *const Escapes[128];

/* Unless `escapes` says otherwise, a tab becomes a space, and any other control code or byte that
 * is no character becomes '?'. Write errors stay in the stream, for whoever closes it. */
void escape_write(FILE *out, Escapes escapes, const char *text);

/* Does the same for the text before `end`, which must not fall within a character. */
void escape_write_until(FILE *out, Escapes escapes, const char *text, const char *end);

/* Tells whether the character is a control code or a stray byte. One that turns the direction of
 * text counts, since it could make one name or verdict look like another. */
bool escape_is_hidden(Character character);
