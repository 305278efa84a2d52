/* Finding out why a case that a solution can get right went wrong: by chance, or because of earlier
 * calls. The search for those calls is delta debugging: drop a stretch of them, and keep the change
 * if a fresh process still fails. Each process has another seed, so chance does not repeat itself.
 */
#include <stdlib.h>
#include <string.h>

#include "harness/solution/driver_run.h"

enum { REPEATS = 64, MOST_PROCESSES = 64, MOST_SHOWN = 8 };

#define REPEAT_SECONDS 2.0
#define SEARCH_SECONDS 10.0

typedef struct {
    Solution *solution;
    const Progress *progress;
} RunSearch;

static bool last_call_fails(const RunSearch *search, Call *calls, size_t count, bool *fails,
                            Error *error)
{
    Attempt attempt = {.calls = calls, .count = count};
    if (!attempt_run(&attempt, search->solution, search->progress, error))
        return false;
    const Call *last = &calls[count - 1];
    *fails = !attempt.run.complete || !test_case_accepts(&last->test, last->answer);
    return true;
}

/* Two processes that get the same calls can differ only by chance. */
static bool answers_at_random(const RunSearch *search, const Call *call, bool *random, Error *error)
{
    Call calls[2][REPEATS];
    size_t answered = REPEATS;
    for (int process = 0; process < 2; process++) {
        for (int i = 0; i < REPEATS; i++)
            calls[process][i] = *call;
        Attempt attempt = {
            .calls = calls[process], .count = REPEATS, .most_seconds = REPEAT_SECONDS};
        if (!attempt_run(&attempt, search->solution, search->progress, error))
            return false;
        answered = MIN(answered, attempt.answered);
    }
    *random = false;
    for (size_t i = 0; i < answered; i++)
        *random |= calls[0][i].answer != calls[1][i].answer;
    return true;
}

/* Sets `length` to that of a short end of the calls that fails, or to 0 if not even all do. */
static bool find_failing_end(const RunSearch *search, Call *calls, size_t count, size_t *length,
                             Error *error)
{
    for (size_t earlier = 0;; earlier = MIN(MAX(1, 4 * earlier), count - 1)) {
        bool fails = false;
        if (!last_call_fails(search, calls + count - 1 - earlier, earlier + 1, &fails, error))
            return false;
        *length = fails ? earlier + 1 : 0;
        if (fails || earlier == count - 1)
            return true;
    }
}

static bool drop_needless_calls(const RunSearch *search, Calls *run, Error *error)
{
    Call *rest = allocate(run->count, sizeof *rest, error);
    bool ok = rest;
    double deadline = clock_seconds() + SEARCH_SECONDS;
    size_t stretch = run->count / 2;
    size_t first = 0;
    for (int i = 0;
         ok && stretch && run->count > 2 && i < MOST_PROCESSES && clock_seconds() < deadline; i++) {
        size_t end = MIN(first + stretch, run->count - 1);
        size_t count = run->count - (end - first);
        memcpy(rest, run->items, first * sizeof *rest);
        memcpy(rest + first, run->items + end, (run->count - end) * sizeof *rest);
        bool fails = false;
        ok = count == 1 || last_call_fails(search, rest, count, &fails, error);
        if (fails)
            memcpy(run->items, rest, (run->count = count) * sizeof *rest);
        else
            first = end;
        if (first == run->count - 1) {
            first = 0;
            stretch = stretch == 1 ? 0 : (stretch + 1) / 2;
        }
    }
    free(rest);
    return ok;
}

static void describe_run(Solution *solution)
{
    Verification *verdict = &solution->verification;
    const Calls *run = &solution->failing_run;
    size_t earlier = run->count - 1;
    TEXT_APPEND(verdict->reason,
                "\nit keeps state between calls%s: in a fresh process, it gets the input below "
                "right alone, but not after ",
                solution_may_use_chance(solution) ? " (or answers at random)" : "");
    if (earlier > MOST_SHOWN)
        TEXT_APPEND(verdict->reason, "a run of %s calls, the shortest found",
                    count_grouped(earlier).text);
    else
        TEXT_APPEND(verdict->reason, earlier == 1 ? "this call:" : "these calls:");
    for (size_t i = 0; i < earlier && earlier <= MOST_SHOWN; i++)
        TEXT_APPEND(verdict->reason, "\n  %s",
                    request_spell(solution->entry.problem, &run->items[i].test.request).text);
}

bool solution_reproduce(Solution *solution, Call *calls, size_t count, bool was_right,
                        const Progress *progress, Error *error)
{
    const RunSearch search = {solution, progress};
    Verification *verdict = &solution->verification;
    size_t length = 0;
    bool random = false;
    if (!answers_at_random(&search, &calls[count - 1], &random, error) ||
        (!random && !find_failing_end(&search, calls, count, &length, error)))
        return false;
    solution->fails_at_random = length == 0;
    if (length == 0)
        TEXT_APPEND(verdict->reason, "\nit answers at random: %s",
                    random ? "the input below gets different answers from the same calls"
                           : "the same calls in another process got the input below right");
    if (length == 1 && was_right)
        TEXT_APPEND(
            verdict->reason,
            "\nit depends on earlier calls: the input below goes wrong when it is the first "
            "call in a fresh process");
    if (length <= 1)
        return true;
    for (size_t i = count - length; i < count; i++)
        if (!LIST_ADD(&solution->failing_run, calls[i], error))
            return false;
    if (!drop_needless_calls(&search, &solution->failing_run, error))
        return false;
    describe_run(solution);
    return true;
}
