/* The outline of JSON: where each value starts and ends. Jansson's trees would lose the lines that
 * cases are reported by, and take several times as long to build as the cases take to judge.
 * Trailing commas, comments and Python's quotes are allowed, since files that are typed have them.
 */
#pragma once

#include "reader/span.h"

typedef enum { OUTLINE_FINE, OUTLINE_MALFORMED, OUTLINE_TOO_DEEP } OutlineStatus;

/* Takes a value, which is `depth` levels down. On a fault, `rest` is left where that is. */
OutlineStatus outline_take(Span *rest, int depth, Span *value);

/* Steps past spaces, comments and the fences of a Markdown block. */
void outline_skip_space(Span *rest);

/* Steps through an array or an object. Start with outline_enter. */
typedef struct {
    Span rest;
    char closer;
    int depth;
    OutlineStatus status;
    Span key; /* without its quotes; empty in an array */
    Span value;
} Members;

/* The text starts with '[' or '{', and may go on past the end of that value. */
Members outline_enter(Span text, int depth);

/* False after the last member, or at a fault. */
bool outline_next(Members *members);
