/* The smallest set of tests is NP-hard to find. This takes the case that catches the most solutions
 * not yet caught, again and again, and the shortest where several catch as many. */
#include <stdlib.h>
#include <string.h>

#include "harness/solution/driver_run.h"

/* How many of the cases before its counterexample a solution that keeps state is given. */
enum { LONGEST_RUN_UP = 64 };

/* A solution that no chosen test catches yet, with the cases that would catch it. */
typedef struct {
    uint64_t counterexample;
    const uint64_t *wrong;
} Uncaught;

typedef LIST(Uncaught) UncaughtList;

static bool is_caught_by(const Uncaught *failing, uint64_t index)
{
    return index == failing->counterexample ||
           (index < REMEMBERED_CASES && failing->wrong[index / 64] >> index % 64 & 1);
}

static uint64_t best_case(const UncaughtList *uncaught, uint32_t *catches)
{
    memset(catches, 0, REMEMBERED_CASES * sizeof *catches);
    FOR_EACH (failing, uncaught)
        for (uint64_t index = 0; index < REMEMBERED_CASES; index++)
            catches[index] += is_caught_by(failing, index);
    uint64_t best = uncaught->items->counterexample;
    uint32_t most = 1;
    for (uint64_t index = 0; index < REMEMBERED_CASES; index++) {
        if (catches[index] > most) {
            most = catches[index];
            best = index;
        }
    }
    return best;
}

static bool choose(MinimalTests *minimal, TestCases *tests, UncaughtList *uncaught,
                   const Progress *progress, Error *error)
{
    uint32_t *catches = allocate(REMEMBERED_CASES, sizeof *catches, error);
    bool ok = catches;
    while (ok && uncaught->count > 0) {
        uint64_t best = best_case(uncaught, catches);
        size_t left = 0;
        FOR_EACH (failing, uncaught)
            if (!is_caught_by(failing, best))
                uncaught->items[left++] = *failing;
        uncaught->count = left;
        ok = LIST_ADD(&minimal->tests, test_cases_at(tests, best), error) &&
             progress_report(progress, 0, error);
    }
    free(catches);
    return ok;
}

/* A solution that keeps state may pass a case out of its context. Tests are only added at the end,
 * so a solution that was caught stays caught. */
static bool confirm(MinimalTests *minimal, TestCases *tests, Solution *solution,
                    const Progress *progress, Error *error)
{
    size_t settled = minimal->tests.count;
    for (uint64_t run_up = 1;; run_up *= 2) {
        bool right = false;
        if (!driver_try(solution, minimal->tests.items, minimal->tests.count, &right, progress,
                        error))
            return false;
        if (!right)
            return true;
        minimal->tests.count = settled;
        if (run_up > LONGEST_RUN_UP)
            return LIST_ADD(&minimal->escaped, solution->given, error);
        uint64_t last = solution->counterexample_index;
        for (uint64_t index = last - MIN(last, run_up); index <= last; index++)
            if (!LIST_ADD(&minimal->tests, test_cases_at(tests, index), error))
                return false;
    }
}

static bool has_counterexample(const Solution *solution, const Problem *problem)
{
    return solution->entry.problem == problem &&
           solution->verification.counterexample.kind != INPUT_NONE;
}

bool minimal_tests_find(MinimalTests *minimal, const Problem *problem, Solution *solutions,
                        size_t count, const Progress *progress, Error *error)
{
    *minimal = (MinimalTests){0};
    UncaughtList uncaught = {0};
    TestCases tests = {0};
    bool ok = true;
    for (Solution *solution = solutions; ok && solution < solutions + count; solution++)
        ok = !has_counterexample(solution, problem) ||
             LIST_ADD(&uncaught, ((Uncaught){solution->counterexample_index, solution->wrong}),
                      error);
    Progress choosing = progress_part(progress, NULL, 0, 0);
    if (ok && uncaught.count > 0)
        ok = test_cases_open(&tests, problem, solutions->max, error) &&
             choose(minimal, &tests, &uncaught, &choosing, error);
    for (size_t i = 0; ok && i < count; i++) {
        Progress step = progress_step(progress, NULL, i, count);
        if (has_counterexample(&solutions[i], problem) && !solutions[i].hit_limit)
            ok = confirm(minimal, &tests, &solutions[i], &step, error);
    }
    test_cases_close(&tests);
    free(uncaught.items);
    return ok;
}

void minimal_tests_free(MinimalTests *minimal)
{
    free(minimal->tests.items);
    free(minimal->escaped.items);
}
