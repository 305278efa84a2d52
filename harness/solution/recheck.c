/* Asking again. One pass in order, shortest case first, hides two kinds of wrong solution:
 *
 * - One that keeps state between calls, as with a buffer that a longer game has left dirty. So half
 *   of the cases, or a quarter if there are many, are asked again in a shuffled order, by fresh
 *   processes that start with a late one.
 * - One that answers at random. If a solution seems to, every case is asked several times more, and
 *   then those that have had several answers are asked many times more.
 */
#include <stdlib.h>

#include "core/base/random.h"
#include "harness/solution/driver_run.h"

enum {
    MOST_CALLS = 600000, /* in one step; this is room for every sequence of tic-tac-toe */
    MANY_CASES = 100000,
    FRESH_PROCESSES = 3,

    /* A case that has two even answers shows only one of them in all its asks once in 256 runs. */
    ROUNDS_OF_ALL = 8,

    /* An answer that is wrong once in four asks escapes the least of these once in 10,000 runs. */
    FEWEST_ROUNDS_OF_VARIED = 32,
    MOST_ROUNDS_OF_VARIED = 1000,
    CALLS_OF_VARIED = 65536,
};

/* Each of the two steps for chance may take this much longer than the pass in order did. */
#define CHANCE_SECONDS 2.0

typedef struct {
    Solution *solution;
    TestCases *tests;
    uint16_t *given;
    Random random;
    Calls calls;
    uint64_t repeats; /* the answers that were compared here */
    const Progress *progress;
} Recheck;

static void shuffle(Recheck *recheck, size_t first)
{
    random_shuffle(&recheck->random, recheck->calls.items + first, recheck->calls.count - first,
                   sizeof(Call));
}

/* Lists one case at random from each stretch of `stride`, and the very last case. */
static bool choose_cases(Recheck *recheck, uint64_t stride, Error *error)
{
    uint64_t count = recheck->tests->count;
    stride = MAX(stride, (count + MOST_CALLS - 1) / MOST_CALLS);
    recheck->calls.count = 0;
    for (uint64_t first = 0; first < count; first += stride) {
        uint64_t index =
            first + stride < count ? first + random_below(&recheck->random, stride) : count - 1;
        if (!calls_add(&recheck->calls, recheck->tests, index, index + 1, error))
            return false;
    }
    return true;
}

static bool settle_fault(Recheck *recheck, Attempt *attempt, Error *error)
{
    Solution *solution = recheck->solution;
    Verification *verdict = &solution->verification;
    const DriverRun *run = &attempt->run;
    bool wrong = attempt->first_wrong != NO_CASE;
    TEXT_SET(verdict->reason, "it got every case right in order, but when asked again, %s",
             wrong ? "it gave a wrong answer" : run->fault);
    solution->hit_limit = !wrong && run->hit_limit;
    verdict->failures = wrong;
    TEXT_SET(verdict->actual, "%s", attempt->actual);
    if (!wrong)
        forget_answers(verdict);
    uint64_t last = wrong ? attempt->first_wrong : run->crashed_case;
    bool ok = true;
    if (last != NO_CASE) {
        ok = wrong || solution->language || run->hit_limit ||
             find_crashed_call(solution, attempt->calls, &last, run->asked, recheck->progress,
                               error);
        solution_set_counterexample(solution, &attempt->calls[last]);
        ok = ok && (solution->hit_limit || solution_reproduce(solution, attempt->calls, last + 1,
                                                              true, recheck->progress, error));
    }
    solution_settle_fault(solution, wrong ? FINDING_INCONSISTENT : run->finding);
    return ok;
}

/* Settles the solution if it goes wrong. */
static bool ask(Recheck *recheck, Attempt *attempt, Error *error)
{
    Solution *solution = recheck->solution;
    if (!attempt_run(attempt, solution, recheck->progress, error))
        return false;
    if (!solution_is_unsettled(solution))
        return true;
    if (attempt->failed)
        return settle_fault(recheck, attempt, error);
    recheck->repeats += attempt->answered;
    for (const Call *call = attempt->calls; call < attempt->calls + attempt->answered; call++)
        if (recheck->given)
            recheck->given[call->index] |= (uint16_t)(1U << call->answer);
    return true;
}

/* Starting a runtime or a command can cost as much as a whole pass does, so only machine code gets
 * several processes. */
static bool ask_shuffled(Recheck *recheck, Error *error)
{
    const Language *language = recheck->solution->language;
    bool ok = choose_cases(recheck, recheck->tests->count > MANY_CASES ? 4 : 2, error);
    shuffle(recheck, 0);
    size_t count = recheck->calls.count;
    bool several = language && language->toolchain->native;
    size_t shares = MIN(several ? FRESH_PROCESSES : 1, count);
    for (size_t i = 0; ok && i < shares && solution_is_unsettled(recheck->solution); i++) {
        size_t first = count * i / shares;
        Attempt attempt = {.calls = recheck->calls.items + first,
                           .count = count * (i + 1) / shares - first};
        for (Call *call = attempt.calls; call < attempt.calls + attempt.count; call++) {
            Call late = *call;
            if (late.index > attempt.calls->index) {
                *call = *attempt.calls;
                *attempt.calls = late;
            }
        }
        ok = ask(recheck, &attempt, error);
    }
    return ok;
}

/* Asks about the listed cases in so many rounds, each in a new order, or until time is up. */
static bool ask_in_rounds(Recheck *recheck, size_t rounds, double seconds, Error *error)
{
    Calls *calls = &recheck->calls;
    size_t count = calls->count;
    shuffle(recheck, 0);
    for (size_t round = 1; round < rounds && calls->count + count <= MOST_CALLS; round++) {
        for (size_t i = 0; i < count; i++)
            if (!LIST_ADD(calls, calls->items[i], error))
                return false;
        shuffle(recheck, calls->count - count);
    }
    Attempt attempt = {.calls = calls->items, .count = calls->count, .most_seconds = seconds};
    return ask(recheck, &attempt, error);
}

/* Lists the cases that have had several answers, simplest first. */
static bool choose_varied(Recheck *recheck, Error *error)
{
    recheck->calls.count = 0;
    for (uint64_t index = 0; recheck->given && index < recheck->tests->count; index++)
        if (mark_count(recheck->given[index]) > 1 &&
            !calls_add(&recheck->calls, recheck->tests, index, index + 1, error))
            return false;
    return true;
}

static void settle_unproved(Recheck *recheck)
{
    const Problem *problem = recheck->tests->problem;
    const Call *first = recheck->calls.items;
    size_t count = recheck->calls.count;
    TestCase seen = {.accepted = recheck->given[first->index]};
    char reason[512];
    TEXT_SET(reason,
             "it answers %s case%s in several ways, such as %s with %s, so no number of calls can "
             "prove it right; it gave no wrong answer to any case, or in %s more calls",
             count_grouped(count).text, plural(count),
             request_spell(problem, &first->test.request).text,
             test_case_expected(problem, &seen).text, count_grouped(recheck->repeats).text);
    solution_settle(recheck->solution, FINDING_CHANCE, reason);
}

static bool ask_for_chance(Recheck *recheck, double seconds, Error *error)
{
    const Solution *solution = recheck->solution;
    if (!choose_varied(recheck, error))
        return false;
    if (!recheck->calls.count && !solution_may_use_chance(solution))
        return true;
    if (!choose_cases(recheck, 1, error) ||
        !ask_in_rounds(recheck, ROUNDS_OF_ALL, seconds, error) || !choose_varied(recheck, error))
        return false;
    if (!recheck->calls.count || !solution_is_unsettled(solution))
        return true;
    size_t rounds = MAX(FEWEST_ROUNDS_OF_VARIED, CALLS_OF_VARIED / recheck->calls.count);
    if (!ask_in_rounds(recheck, MIN(rounds, MOST_ROUNDS_OF_VARIED), seconds, error) ||
        !choose_varied(recheck, error))
        return false;
    if (solution_is_unsettled(solution))
        settle_unproved(recheck);
    return true;
}

bool solution_recheck(Solution *solution, FirstPass *pass, const Progress *progress, Error *error)
{
    Recheck recheck = {.solution = solution,
                       .tests = &pass->tests,
                       .given = pass->given,
                       .random = {solution->seed},
                       .progress = progress};
    bool ok = ask_shuffled(&recheck, error);
    ok = ok && (!solution_is_unsettled(solution) ||
                ask_for_chance(&recheck, pass->seconds + CHANCE_SECONDS, error));
    free(recheck.calls.items);
    return ok;
}
