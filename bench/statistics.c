#include "bench/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, doubles_ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* How many samples the interval leaves out at each end. Each sample falls below the true median
 * with even odds, so the number that do is binomial. */
static int samples_left_out(int count)
{
    double exactly = ldexp(1, -count);
    double at_most = exactly;
    for (int out = 0;; out++) {
        exactly *= (double)(count - out) / (out + 1);
        at_most += exactly;
        if (2 * at_most > 0.05)
            return out;
    }
}

void timing_summarise(Timing *timing)
{
    int count = timing->sample_count;
    int out = samples_left_out(count);
    timing->ns =
        (timing_placed(timing, (count + 1) / 2) + timing_placed(timing, count / 2 + 1)) / 2;
    timing->ns_low = timing_placed(timing, 1 + out);
    timing->ns_high = timing_placed(timing, count - out);
    timing->ns_min = timing_placed(timing, 1);
}

static int in_report_order(const void *first, const void *second)
{
    const Timing *a = first;
    const Timing *b = second;
    if (a->workload != b->workload)
        return (int)a->workload - (int)b->workload;
    if (a->order != b->order)
        return (int)a->order - (int)b->order;
    if (timing_is_floor(a) != timing_is_floor(b))
        return timing_is_floor(a) - timing_is_floor(b);
    return a->ns != b->ns ? doubles_ascending(&a->ns, &b->ns) : strcmp(a->strategy, b->strategy);
}

void timings_rank(Timing *timings, size_t count)
{
    if (count > 0)
        qsort(timings, count, sizeof *timings, in_report_order);
    size_t fastest = 0;
    size_t leader = 0;
    for (size_t i = 0; i < count; i++) {
        if (!timings_compete(&timings[i], &timings[fastest]))
            fastest = leader = i;
        if (timings[i].ns_low > timings[leader].ns_high)
            leader = i;
        timings[i].rank = timing_is_floor(&timings[i]) ? 0 : 1 + (int)(leader - fastest);
    }
}
