/* The verdict on one row. A shared machine runs at several speeds, and each loop suffers by its own
 * amount, so dividing by a reference loop does not cancel that. Instead a process of one run is
 * paired with a process of the other in which the machine ran alike. The controls show when it did:
 * they are the other built-in rows, which are the same code in both runs if the build is. */
#include "results/compare/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two processes ran alike if their controls differ by less than this share, on average. */
#define ALIKE 0.05

/* Without enough pairs, runs are compared by their fastest processes, since other load only ever
 * slows one. The second fastest is taken, as the first may be a fluke. */
enum { FEWEST_PAIRS = 3, COMPARED_PLACE = 2, MOST_CONTROLS = 16 };

typedef struct {
    size_t count;
    const Timing *before[MOST_CONTROLS], *after[MOST_CONTROLS];
} Controls;

/* One row's times in a process of each run. */
typedef struct {
    double before, after;
} TimePair;

static Verdict direction(double ratio, double threshold)
{
    return ratio > 1 + threshold       ? VERDICT_SLOWER
           : 1 / ratio > 1 + threshold ? VERDICT_FASTER
                                       : VERDICT_SAME;
}

static bool same_build(const Machine *a, const Machine *b)
{
    return strcmp(a->compiler, b->compiler) == 0 && strcmp(a->flags, b->flags) == 0 &&
           strcmp(a->vectors, b->vectors) == 0 && strcmp(a->version, b->version) == 0;
}

static Controls find_controls(const Comparison *comparison, const TimingChange *change)
{
    Controls controls = {0};
    if (!same_build(&comparison->before->header.machine, &comparison->after->header.machine))
        return controls;
    FOR_EACH (after, &comparison->after->timings) {
        if (after == change->after || !timings_compete(after, change->after) ||
            !timing_is_built_in(after) || controls.count == MOST_CONTROLS)
            continue;
        const Timing *before =
            timing_find(&comparison->before->timings, after, after->order, after->strategy);
        if (before && before->sample_count == change->before->sample_count &&
            after->sample_count == change->after->sample_count) {
            controls.before[controls.count] = before;
            controls.after[controls.count++] = after;
        }
    }
    return controls;
}

static double distance(const Controls *controls, int before, int after)
{
    double sum = 0;
    for (size_t i = 0; i < controls->count; i++)
        sum += fabs(log(controls->after[i]->samples[after].minimum /
                        controls->before[i]->samples[before].minimum));
    return controls->count ? sum / (double)controls->count : HUGE_VAL;
}

/* Pairs the processes that ran most alike, then the next, each at most once. Returns the count. */
static size_t pair_processes(const Controls *controls, const TimingChange *change, TimePair *pairs)
{
    bool used_before[MAX_PROCESSES] = {0};
    bool used_after[MAX_PROCESSES] = {0};
    for (size_t count = 0;; count++) {
        double least = ALIKE;
        int before = -1;
        int after = -1;
        for (int i = 0; i < change->before->sample_count; i++) {
            for (int j = 0; j < change->after->sample_count; j++) {
                if (!used_before[i] && !used_after[j] && distance(controls, i, j) < least) {
                    least = distance(controls, i, j);
                    before = i;
                    after = j;
                }
            }
        }
        if (before < 0)
            return count;
        used_before[before] = used_after[after] = true;
        pairs[count] = (TimePair){change->before->samples[before].minimum,
                                  change->after->samples[after].minimum};
    }
}

static double pair_ratio(TimePair pair)
{
    return pair.after / pair.before;
}

static int by_ratio(const void *a, const void *b)
{
    double ratios[] = {pair_ratio(*(const TimePair *)a), pair_ratio(*(const TimePair *)b)};
    return doubles_ascending(&ratios[0], &ratios[1]);
}

/* Returns the time of the `place`th fastest process, counting from 1, or that of the slowest if
 * there are fewer. */
static double timing_placed(const Timing *timing, int place)
{
    double minima[MAX_PROCESSES] = {0};
    for (int i = 0; i < timing->sample_count; i++)
        minima[i] = timing->samples[i].minimum;
    qsort(minima, (size_t)timing->sample_count, sizeof *minima, doubles_ascending);
    return minima[MAX(1, MIN(place, timing->sample_count)) - 1];
}

static TimePair fastest_processes(const Timing *before, const Timing *after)
{
    return (TimePair){timing_placed(before, COMPARED_PLACE), timing_placed(after, COMPARED_PLACE)};
}

#define DISAGREEMENT "the processes disagree, as on a busy machine; time it again"

/* A change must show in three quarters of the sorted pairs, and between their least times. */
static const char *doubt_in_pairs(const TimePair *pairs, size_t count, Verdict verdict,
                                  double threshold)
{
    TimePair least = pairs[0];
    for (size_t i = 1; i < count; i++)
        least = (TimePair){MIN(least.before, pairs[i].before), MIN(least.after, pairs[i].after)};
    TimePair quartile = pairs[verdict == VERDICT_SLOWER ? count / 4 : count - 1 - count / 4];
    bool sure = direction(pair_ratio(quartile), threshold) == verdict &&
                direction(pair_ratio(least), threshold) == verdict;
    return sure ? NULL : DISAGREEMENT;
}

/* The runs' processes must hardly overlap, and the change must go beyond that of every control. A
 * control's change counts twice, since one loop may suffer that much more than another. */
static const char *doubt_without_pairs(const Controls *controls, const TimingChange *change,
                                       Verdict verdict, double threshold)
{
    const Timing *fast = verdict == VERDICT_FASTER ? change->after : change->before;
    const Timing *slow = verdict == VERDICT_FASTER ? change->before : change->after;
    if (slow->ns_min <= timing_placed(fast, fast->sample_count / 4))
        return DISAGREEMENT;
    for (size_t i = 0; i < controls->count; i++) {
        double drift = pair_ratio(fastest_processes(controls->before[i], controls->after[i]));
        if (direction(change->ratio / (drift * drift), threshold) != verdict)
            return "the floor changed too, or a built-in strategy did, so the machine did; time it "
                   "again";
    }
    return NULL;
}

void timing_change_decide(const Comparison *comparison, TimingChange *change)
{
    Controls controls = change->reason ? (Controls){0} : find_controls(comparison, change);
    TimePair pairs[MAX_PROCESSES];
    size_t count = pair_processes(&controls, change, pairs);
    qsort(pairs, count, sizeof *pairs, by_ratio);
    bool paired = count >= FEWEST_PAIRS;
    TimePair shown = paired ? pairs[count / 2] : fastest_processes(change->before, change->after);
    change->ns_before = shown.before;
    change->ns_after = shown.after;
    change->ratio = shown.before > 0 ? pair_ratio(shown) : 0;
    if (change->reason)
        return;
    double threshold = comparison->threshold;
    Verdict verdict = direction(change->ratio, threshold);
    if (verdict != VERDICT_SAME)
        change->reason = paired ? doubt_in_pairs(pairs, count, verdict, threshold)
                                : doubt_without_pairs(&controls, change, verdict, threshold);
    if (!change->reason)
        change->verdict = verdict;
}
