#include "results/compare/compare.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_SAMPLES = 15 };

/* last_comparable.sql looks for runs that pass these tests. The vector code and the compiler may
 * differ, since either may be the thing under test. */
static const char *reason_not_comparable(const Comparison *comparison, const Timing *before,
                                         const Timing *after)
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

static const Timing *timing_in(const Run *run, const Timing *like, const char *strategy)
{
    return timing_find(&run->timings, like, like->order, strategy);
}

static bool add_timing(Comparison *comparison, const Timing *before, const Timing *after,
                       Error *error)
{
    TimingChange change = {.before = before,
                           .after = after,
                           .verdict = VERDICT_INCONCLUSIVE,
                           .reason = reason_not_comparable(comparison, before, after)};
    if (before && after)
        timing_change_decide(comparison, &change);
    comparison->verdicts[change.verdict]++;
    return LIST_ADD(&comparison->timings, change, error);
}

/* A row with no entry, such as that of a file which does not compile, is about the whole file. It
 * matches any of the file's functions, but the very same function is preferred. */
static const Verification *verification_in(const Run *run, const Verification *like)
{
    const Verification *found = NULL;
    FOR_EACH (row, &run->verifications) {
        if (!game_equal(&row->game, &like->game) || strcmp(row->problem, like->problem) != 0 ||
            strcmp(row->strategy, like->strategy) != 0)
            continue;
        if (strcmp(row->entry, like->entry) == 0)
            return row;
        if (!found && (!*row->entry || !*like->entry))
            found = row;
    }
    return found;
}

static bool compare_timings(Comparison *comparison, Error *error)
{
    FOR_EACH (after, &comparison->after->timings)
        if (!timing_is_floor(after) &&
            !add_timing(comparison, timing_in(comparison->before, after, after->strategy), after,
                        error))
            return false;
    FOR_EACH (before, &comparison->before->timings)
        if (!timing_is_floor(before) && !timing_in(comparison->after, before, before->strategy) &&
            !add_timing(comparison, before, NULL, error))
            return false;
    return true;
}

static bool is_failure(const Verification *verification)
{
    return verification && status_is_fault(verification->status);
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

/* What the runs are compared for is users' code, if there is any, and then a verdict. */
static int weight_of(const TimingChange *change)
{
    return 2 * !timing_is_built_in(change->after) + !change->reason;
}

/* Returns the first row of users' code in a run, unless some of that was checked in both runs. */
static const Verification *uncompared_users_row(const Run *run, const Run *other)
{
    const Verification *uncompared = NULL;
    FOR_EACH (row, &run->verifications) {
        if (is_built_in(row->strategy))
            continue;
        const Verification *match = verification_in(other, row);
        if (match && row->status != STATUS_SKIPPED && match->status != STATUS_SKIPPED)
            return NULL;
        uncompared = uncompared ? uncompared : row;
    }
    return uncompared;
}

bool comparison_is_meaningful(const Comparison *comparison, Error *error)
{
    const TimingChange *best = NULL;
    FOR_EACH (change, &comparison->timings)
        if (change->before && change->after && (!best || weight_of(change) > weight_of(best)))
            best = change;
    if (best && best->reason)
        return FAIL(error, "no timing%s could be compared: %s",
                    timing_is_built_in(best->after) ? "" : " of your code", best->reason);
    bool timed = comparison->before->timings.count || comparison->after->timings.count;
    if (!best && (timed || !comparison->shared_verifications))
        return FAIL(error, "nothing could be compared: the runs have no %s in common",
                    comparison->shared_verifications ? "timing" : "strategy");
    const Verification *row = uncompared_users_row(comparison->before, comparison->after);
    row = row ? row : uncompared_users_row(comparison->after, comparison->before);
    return !row ||
           FAIL(error, "none of your code could be compared: %.200s was not checked in both runs",
                row->strategy);
}
