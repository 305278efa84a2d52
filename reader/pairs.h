/* Coin pairs as people write them: "2 7", "2,7", "[2,7]" and "x = 2, y = 7". */
#pragma once

#include "reader/span.h"

/* Returns NULL, or why the text is not a pair. */
const char *pair_read(Span text, uint64_t *x, uint64_t *y);

/* Whether the text is one number, as in "2" or "x = 2", whose partner may follow it. */
bool is_half_pair(Span text);
