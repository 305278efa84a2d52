/* A logarithmic scale of nanoseconds, on which 0.1 and 20 can both be read. Its ticks are numbered:
 * tick 0 is 1 ns, and they go on 2, 5, 10, 20 above it and 0.5, 0.2, 0.1 below. */
#pragma once

#include "core/base/text.h"

typedef struct {
    int first, last; /* ticks; equal until a value is included */
} Scale;

/* Widens the scale to hold `ns`, which is positive. */
void scale_include(Scale *scale, double ns);

/* From 0 at the first tick to 1 at the last. */
double scale_place(Scale scale, double ns);

double tick_value(int tick);
ShortText tick_label(int tick);

/* "major" for a tick that is always labelled, "minor" for one that is where there is room, and
 * NULL for one that is left out. */
const char *tick_style(Scale scale, int tick);
