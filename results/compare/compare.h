/* Deciding whether a change between two runs is real. docs/timing.md has the method. */
#pragma once

#include "results/compare/comparison.h"

#define DEFAULT_THRESHOLD 0.12

/* The floor is left out, since nobody changes it. Call comparison_free in every case. */
bool compare_runs(const Run *before, const Run *after, double threshold, Comparison *comparison,
                  Error *error);
void comparison_free(Comparison *comparison);

/* Whether the runs had anything that could be compared: a timing, if either was timed. */
bool comparison_is_meaningful(const Comparison *comparison);
