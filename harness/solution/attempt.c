/* Asking a fresh process about a list of cases. */
#include <math.h>

#include "harness/solution/driver_run.h"

/* A process that is cut short loses the answers of its last batch, so its batches are small. */
enum { SHORT_BATCH = 16 };

bool calls_add(Calls *calls, TestCases *tests, uint64_t first, uint64_t end, Error *error)
{
    for (uint64_t index = first; index < end; index++)
        if (!LIST_ADD(calls, ((Call){.index = index, .test = test_cases_at(tests, index)}), error))
            return false;
    return true;
}

static Request ask(void *context, uint64_t index)
{
    return ((const Attempt *)context)->calls[index].test.request;
}

static void mark(void *context, uint64_t index, const char *answer)
{
    Attempt *attempt = context;
    Call *call = &attempt->calls[index];
    call->answer = answer_read(attempt->problem, answer);
    attempt->answered++;
    if (attempt->first_wrong == NO_CASE && !test_case_accepts(&call->test, call->answer)) {
        attempt->first_wrong = index;
        TEXT_SET(attempt->actual, "%s", answer_shown(attempt->problem, answer));
    }
}

static bool until_deadline(void *context, const char *task, double done)
{
    (void)task;
    TimeLimit *limit = context;
    Error ignored;
    if (!progress_report(limit->outer, done, &ignored))
        return false;
    limit->expired = clock_seconds() > limit->deadline;
    return !limit->expired;
}

void time_limit_begin(TimeLimit *limit, const Progress *outer, double seconds)
{
    *limit = (TimeLimit){.progress = {.report = until_deadline, .context = limit, .to = 1},
                         .outer = outer,
                         .deadline = clock_seconds() + seconds};
}

bool attempt_run(Attempt *attempt, Solution *solution, const Progress *progress, Error *error)
{
    bool is_short = attempt->most_seconds > 0;
    TimeLimit limit;
    time_limit_begin(&limit, progress, is_short ? attempt->most_seconds : INFINITY);
    attempt->problem = solution->entry.problem;
    attempt->first_wrong = NO_CASE;
    DriverRun *run = &attempt->run;
    *run = (DriverRun){.count = attempt->count,
                       .batch = is_short ? SHORT_BATCH : 0,
                       .context = attempt,
                       .ask = ask,
                       .mark = mark};
    bool ok = driver_run(run, solution, &limit.progress, error) || limit.expired;
    /* A command that buffers may hold back the answers to many slow cases for longer than the time
     * limit. That is no fault when the same cases are being asked again and again. */
    run->complete |= limit.expired || (is_short && !solution->language && run->hit_limit);
    attempt->failed = attempt->first_wrong != NO_CASE || !run->complete;
    return ok;
}

bool find_crashed_call(Solution *solution, Call *calls, uint64_t *survived, uint64_t fatal,
                       const Progress *progress, Error *error)
{
    while (*survived + 1 < fatal) {
        Attempt start = {.calls = calls, .count = (*survived + fatal) / 2};
        if (!attempt_run(&start, solution, progress, error))
            return false;
        *(start.run.complete ? survived : &fatal) = start.count;
    }
    return true;
}
