/* Asking a fresh process about a list of cases. */
#include "harness/solution/driver_run.h"

/* A process that is cut short loses the answers of its last batch, so its batches are small. */
enum { SHORT_BATCH = 16 };

typedef struct {
    Attempt *attempt;
    const Problem *problem;
    const Progress *progress;
    double deadline;
    bool expired;
} AttemptState;

static Request ask(void *context, uint64_t index)
{
    const AttemptState *state = context;
    return state->attempt->calls[index].test.request;
}

static void mark(void *context, uint64_t index, const char *answer)
{
    const AttemptState *state = context;
    Attempt *attempt = state->attempt;
    Call *call = &attempt->calls[index];
    call->answer = answer_read(state->problem, answer);
    attempt->answered++;
    if (attempt->first_wrong == NO_CASE && !test_case_accepts(&call->test, call->answer)) {
        attempt->first_wrong = index;
        TEXT_SET(attempt->actual, "%s", answer_shown(state->problem, answer));
    }
}

static bool until_deadline(void *context, const char *task, double done)
{
    (void)task;
    AttemptState *state = context;
    Error ignored;
    if (!progress_report(state->progress, done, &ignored))
        return false;
    state->expired = state->attempt->most_seconds > 0 && clock_seconds() > state->deadline;
    return !state->expired;
}

bool attempt_run(Attempt *attempt, Solution *solution, const Progress *progress, Error *error)
{
    AttemptState state = {.attempt = attempt,
                          .problem = solution->entry.problem,
                          .progress = progress,
                          .deadline = clock_seconds() + attempt->most_seconds};
    attempt->answered = 0;
    attempt->first_wrong = NO_CASE;
    DriverRun run = {.count = attempt->count,
                     .batch = attempt->most_seconds > 0 ? SHORT_BATCH : 0,
                     .context = &state,
                     .ask = ask,
                     .mark = mark};
    Progress watched = {.report = until_deadline, .context = &state, .to = 1};
    Error why;
    if (!driver_run(&run, solution, &watched, &why) && !state.expired) {
        *error = why;
        return false;
    }
    /* A command that buffers may hold back the answers to many slow cases for longer than the time
     * limit. That is no fault when the same cases are being asked again and again. */
    bool held_back = attempt->most_seconds > 0 && !solution->language && run.hit_limit;
    run.complete |= state.expired || held_back;
    run.context = NULL;
    attempt->run = run;
    return true;
}
