/* From samples to figures. Timing noise is lopsided, so everything here goes by order, not by
 * means and variances. */
#pragma once

#include "core/records.h"

/* Sorts the values, of which there is at least one. */
double median(double *values, size_t count);

/* Sets `ns`, its interval and `ns_min` from the samples. The interval is the narrowest pair of
 * order statistics that holds the true median 95 times in 100; that takes six samples or more. */
void timing_summarise(Timing *timing);

/* Sorts one game's summarised timings as a Run keeps them, and ranks each group that competes. A
 * timing shares the rank before it if its interval overlaps that of the fastest timing with that
 * rank. */
void timings_rank(Timing *timings, size_t count);
