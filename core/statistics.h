/* From samples to figures. Timing noise is lopsided, so everything here goes by order, not by means
 * and variances. A busy machine slows whole processes, so rows are compared in pairs: one row's
 * time over another's in the same process. */
#pragma once

#include "core/records.h"

/* Sorts the values, of which there is at least one. */
double median(double *values, size_t count);

enum { MOST_PASSES = 96 };

/* Finds one process's sample from work that was cut into slices and timed in several passes. Slices
 * differ in cost, so it sums each one's own minimum and median, and divides the sums. The time of
 * a slice in a pass is `times[slice + pass * stride]`. */
Sample sample_of_slices(const double *times, size_t slices, size_t passes, size_t stride,
                        double divisor);

/* Sets `ns`, its interval and `ns_min` from the samples. */
void timing_summarise(Timing *timing);

/* Estimates a's time over b's, process by process. They must compete in one run. */
Estimate timing_ratio(const Timing *a, const Timing *b);

/* Whether `a` is measurably faster than `b`. They must compete in one run. */
bool timing_is_faster(const Timing *a, const Timing *b);

/* Sorts one game's summarised timings as a Run keeps them, and sets their ratios and ranks. */
void timings_rank(Timing *timings, size_t count);
