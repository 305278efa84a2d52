/* The smallest set of tests is NP-hard to find. This takes the case that catches the most solutions
 * not yet caught, again and again, and the shortest where several catch as many. */
#include <stdlib.h>

#include "harness/solution/driver_run.h"

/* A solution that keeps state may add a run of up to this many calls to the tests. */
enum { LONGEST_RUN = 65 };

static bool is_caught_by(const Solution *failing, uint64_t index)
{
    return index == failing->counterexample_index ||
           (index < REMEMBERED_CASES && failing->wrong[index / 64] >> index % 64 & 1);
}

static uint64_t best_case(const SolutionList *uncaught)
{
    uint64_t best = (*uncaught->items)->counterexample_index;
    size_t most = 1;
    for (uint64_t index = 0; index < REMEMBERED_CASES; index++) {
        size_t catches = 0;
        FOR_EACH (failing, uncaught)
            catches += is_caught_by(*failing, index);
        best = catches > most ? index : best;
        most = MAX(most, catches);
    }
    return best;
}

static bool is_caught(MinimalTests *minimal, Solution *solution, bool *caught,
                      const Progress *progress, Error *error)
{
    Attempt attempt = {.calls = minimal->calls.items, .count = minimal->calls.count};
    bool ok = attempt_run(&attempt, solution, progress, error);
    *caught = attempt.failed;
    return ok;
}

/* A solution that keeps state may pass a case out of its context. Tests are only added at the end,
 * so a solution that was caught stays caught. */
static bool confirm(MinimalTests *minimal, Solution *solution, const Progress *progress,
                    Error *error)
{
    size_t settled = minimal->calls.count;
    const Calls *run = &solution->failing_run;
    bool caught = false;
    bool ok = solution->fails_at_random || is_caught(minimal, solution, &caught, progress, error);
    if (ok && !caught && run->count && run->count <= LONGEST_RUN) {
        FOR_EACH (call, run)
            ok = ok && LIST_ADD(&minimal->calls, *call, error);
        ok = ok && is_caught(minimal, solution, &caught, progress, error);
    }
    if (!ok || caught)
        return ok;
    minimal->calls.count = settled;
    return LIST_ADD(&minimal->escaped, solution->origin.given, error);
}

static bool has_counterexample(const Solution *solution, const Problem *problem)
{
    return solution->entry.problem == problem &&
           solution->verification.counterexample.kind != INPUT_NONE;
}

bool minimal_tests_find(MinimalTests *minimal, const Problem *problem,
                        const SolutionList *solutions, const Progress *progress, Error *error)
{
    *minimal = (MinimalTests){0};
    SolutionList uncaught = {0};
    TestCases tests = {0};
    bool ok = true;
    FOR_EACH (solution, solutions)
        ok = ok &&
             (!has_counterexample(*solution, problem) || LIST_ADD(&uncaught, *solution, error));
    ok = ok &&
         (!uncaught.count || test_cases_open(&tests, problem, (*solutions->items)->max, error));
    while (ok && uncaught.count > 0) {
        uint64_t best = best_case(&uncaught);
        size_t left = 0;
        FOR_EACH (failing, &uncaught)
            if (!is_caught_by(*failing, best))
                uncaught.items[left++] = *failing;
        uncaught.count = left;
        ok = calls_add(&minimal->calls, &tests, best, best + 1, error) &&
             progress_report(progress, 0, error);
    }
    for (size_t i = 0; ok && i < solutions->count; i++) {
        Progress step = progress_step(progress, NULL, i, solutions->count);
        if (has_counterexample(solutions->items[i], problem) && !solutions->items[i]->hit_limit)
            ok = confirm(minimal, solutions->items[i], &step, error);
    }
    test_cases_close(&tests);
    free(uncaught.items);
    return ok;
}

void minimal_tests_free(MinimalTests *minimal)
{
    free(minimal->calls.items);
    free(minimal->escaped.items);
}
