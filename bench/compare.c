#include "bench/compare.h"

#include <stdlib.h>
#include <string.h>

#include "bench/statistics.h"

/* The two-sided 0.2% point of the normal distribution. A run has some forty rows. */
#define SIGNIFICANT_Z 3.09

enum { FEWEST_SAMPLES = 15 };

static Verdict direction(double ratio, double threshold)
{
    return ratio > 1 + threshold       ? VERDICT_SLOWER
           : 1 / ratio > 1 + threshold ? VERDICT_FASTER
                                       : VERDICT_SAME;
}

static const char *obstacle(const Comparison *comparison, const Timing *before, const Timing *after)
{
    if (!before || !after)
        return before ? "it was not timed in the second run" : "it was not timed in the first run";
    if (strcmp(comparison->before->header.machine.cpu, comparison->after->header.machine.cpu) != 0)
        return "the runs were made on different CPUs";
    if (before->max != after->max)
        return "the runs have different coin ranges";
    if (strcmp(before->timer, after->timer) != 0)
        return "it was timed in different ways";
    if (MIN(before->sample_count, after->sample_count) < FEWEST_SAMPLES)
        return "there are too few samples; time both runs without --quick";
    return NULL;
}

/* A busy spell moves the median and leaves the best process alone; a lucky process does the
 * opposite. A change in the code moves both. */
static void decide(TimingChange *change, double threshold)
{
    Verdict by_median = direction(change->ratio, threshold);
    Verdict by_best = direction(change->after->ns_min / change->before->ns_min, threshold);
    double z = rank_sum_z(change->before, change->after);
    bool significant = by_median == VERDICT_SLOWER ? z > SIGNIFICANT_Z : z < -SIGNIFICANT_Z;
    if (by_median == VERDICT_SAME || (by_median == by_best && significant))
        change->verdict = by_median;
    else
        change->reason = "the processes disagree, as on a busy machine; time it again";
}

static bool add_timing(Comparison *comparison, const Timing *before, const Timing *after,
                       Error *error)
{
    TimingChange change = {.before = before,
                           .after = after,
                           .ratio = before && after ? after->ns / before->ns : 0,
                           .verdict = VERDICT_INCONCLUSIVE,
                           .reason = obstacle(comparison, before, after)};
    if (before && after && !change.reason)
        decide(&change, comparison->threshold);
    comparison->verdicts[change.verdict]++;
    return LIST_ADD(&comparison->timings, change, error);
}

static const Timing *timing_in(const Run *run, const Timing *like)
{
    FOR_EACH (timing, &run->timings)
        if (timings_compete(timing, like) && strcmp(timing->strategy, like->strategy) == 0)
            return timing;
    return NULL;
}

static const Verification *verification_in(const Run *run, const Verification *like)
{
    FOR_EACH (verification, &run->verifications)
        if (game_equal(&verification->game, &like->game) &&
            strcmp(verification->strategy, like->strategy) == 0)
            return verification;
    return NULL;
}

static bool compare_timings(Comparison *comparison, Error *error)
{
    FOR_EACH (after, &comparison->after->timings)
        if (!timing_is_floor(after) &&
            !add_timing(comparison, timing_in(comparison->before, after), after, error))
            return false;
    FOR_EACH (before, &comparison->before->timings)
        if (!timing_is_floor(before) && !timing_in(comparison->after, before) &&
            !add_timing(comparison, before, NULL, error))
            return false;
    return true;
}

static bool is_failure(const Verification *verification)
{
    return verification &&
           (verification->status == STATUS_FAIL || verification->status == STATUS_ERROR);
}

static bool compare_statuses(Comparison *comparison, Error *error)
{
    FOR_EACH (after, &comparison->after->verifications) {
        const Verification *before = verification_in(comparison->before, after);
        StatusChange change = {before, after, is_failure(after) && !is_failure(before)};
        comparison->shared_verifications += before != NULL;
        comparison->new_failures += change.is_new_failure;
        if ((change.is_new_failure || (before && before->status != after->status)) &&
            !LIST_ADD(&comparison->statuses, change, error))
            return false;
    }
    return true;
}

bool compare_runs(const Run *before, const Run *after, double threshold, Comparison *comparison,
                  Error *error)
{
    *comparison = (Comparison){.before = before, .after = after, .threshold = threshold};
    return compare_timings(comparison, error) && compare_statuses(comparison, error);
}

void comparison_free(Comparison *comparison)
{
    free(comparison->timings.items);
    free(comparison->statuses.items);
    *comparison = (Comparison){0};
}

bool comparison_is_meaningful(const Comparison *comparison)
{
    if (comparison->before->timings.count || comparison->after->timings.count)
        return comparison->verdicts[VERDICT_INCONCLUSIVE] < comparison->timings.count;
    return comparison->shared_verifications > 0;
}
