/* Timing by a driver's own clock. The cases go through in several passes, which lets a JIT warm up.
 * As in measure.c, a process's minimum is the sum of each batch's least time. */
#include <stdlib.h>

#include "bench/internal.h"
#include "harness/solution/driver_run.h"

/* Twenty processes of this length keep a whole timing under a minute. */
#define PROCESS_SECONDS 1.5

enum { PASSES = 3, FEWEST_BATCHES = 16, TURNS_PER_PASS = 8 };

typedef struct {
    const Problem *problem;
    TimedCases cases;
    size_t passes;
    size_t stride, offset; /* this process takes every stride-th batch, from `offset` */
    size_t batches, count; /* its share of one pass in one order */
    double *nanoseconds;   /* by pass, order and batch */
    size_t clocked;
    bool wrong;
    Turn *turn;
} TimingPlan;

static const TestCase *test_case_at(const TimingPlan *plan, uint64_t index)
{
    size_t place = index % plan->count;
    size_t batch = place / BATCH_CASES * plan->stride + plan->offset;
    const TestCase *ordered = plan->cases.tests[index / plan->count % ORDER_COUNT];
    return &ordered[batch * BATCH_CASES + place % BATCH_CASES];
}

static Request ask(void *plan, uint64_t index)
{
    return test_case_at(plan, index)->request;
}

static void mark(void *context, uint64_t index, const char *answer)
{
    TimingPlan *plan = context;
    if (!test_case_accepts(test_case_at(plan, index), answer_read(plan->problem, answer)))
        plan->wrong = true;
}

/* A turn is a whole number of batches, and ends with its pass if not before. */
static uint64_t take_turn(void *context, uint64_t answered)
{
    const TimingPlan *plan = context;
    turn_yield(plan->turn, (double)answered / (double)(plan->passes * ORDER_COUNT * plan->count));
    size_t batches = (plan->batches + TURNS_PER_PASS - 1) / TURNS_PER_PASS;
    return MIN(batches * BATCH_CASES, plan->count - answered % plan->count);
}

static void clock_batch(void *context, double nanoseconds)
{
    TimingPlan *plan = context;
    if (plan->clocked < plan->passes * ORDER_COUNT * plan->batches)
        plan->nanoseconds[plan->clocked] = nanoseconds;
    plan->clocked++;
}

/* A slow solution's processes share the batches out. That is only fair where all cases cost about
 * the same, which is far from true of a search; so there, a process makes a single pass. */
static void make_plan(TimingPlan *plan, const Solution *solution, const TimingParams *params)
{
    size_t all = plan->cases.count;
    double case_seconds = solution->seconds / (double)solution->verification.checks;
    size_t excess = (size_t)(case_seconds * (double)(all * ORDER_COUNT * PASSES) / PROCESS_SECONDS);
    bool even = plan->problem->workload < STRATEGY_WORKLOADS;
    plan->passes = even || excess == 0 ? PASSES : 1;
    plan->stride = even ? MAX(1, MIN(excess + 1, all / BATCH_CASES / FEWEST_BATCHES)) : 1;
    plan->offset = (size_t)params->process % plan->stride;
    for (size_t first = plan->offset * BATCH_CASES; first < all;
         first += plan->stride * BATCH_CASES) {
        plan->batches++;
        plan->count += MIN(BATCH_CASES, all - first);
    }
}

static bool run_plan(TimingPlan *plan, Solution *solution, ProcessTiming *timing,
                     const Progress *progress, Error *error)
{
    size_t readings = plan->passes * ORDER_COUNT * plan->batches;
    DriverRun run = {.count = plan->passes * ORDER_COUNT * plan->count,
                     .period = plan->count,
                     .context = plan,
                     .ask = ask,
                     .mark = mark,
                     .clock = clock_batch,
                     .paused = take_turn};
    plan->nanoseconds = allocate(readings, sizeof *plan->nanoseconds, error);
    if (!plan->nanoseconds || !driver_run(&run, solution, progress, error))
        return false;
    if (!run.complete || plan->wrong || plan->clocked != readings)
        TEXT_SET(timing->fault, "%s", run.complete ? WRONG_WHILE_TIMED : run.fault);
    for (Order order = 0; order < ORDER_COUNT; order++)
        timing->samples[order] =
            sample_of_slices(plan->nanoseconds + order * plan->batches, plan->batches, plan->passes,
                             ORDER_COUNT * plan->batches, (double)plan->count);
    return true;
}

bool time_in_driver(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    Turn *turn, const Progress *progress, Error *error)
{
    TimingPlan plan = {.problem = solution->entry.problem, .turn = turn};
    bool ok = timed_cases_make(&plan.cases, params, plan.problem, error);
    if (ok) {
        make_plan(&plan, solution, params);
        ok = run_plan(&plan, solution, timing, progress, error);
    }
    timed_cases_free(&plan.cases);
    free(plan.nanoseconds);
    return ok;
}
