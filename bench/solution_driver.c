/* Timing by a driver's own clock. The cases go through in several passes, which lets a JIT warm up.
 * As in measure.c, a process's minimum is the sum of each batch's least time. */
#include <stdlib.h>

#include "bench/solution.h"
#include "bench/statistics.h"
#include "harness/solution/driver_run.h"

/* Twenty processes of this length keep a whole timing under a minute. */
#define PROCESS_SECONDS 1.5

enum { PASSES = 3, FEWEST_BATCHES = 16 };

typedef struct {
    Problem problem;
    TimedCases cases;
    size_t passes;
    size_t stride, offset; /* this process takes every stride-th batch, from `offset` */
    size_t batches, count; /* that it takes, in one pass of one order */
    double *nanoseconds;   /* by pass, order and batch */
    size_t clocked;
    bool wrong;
} Course;

static const Question *question_at(const Course *course, uint64_t index)
{
    size_t place = index % course->count;
    size_t batch = place / BATCH_CASES * course->stride + course->offset;
    const Question *ordered = course->cases.questions[index / course->count % ORDER_COUNT];
    return &ordered[batch * BATCH_CASES + place % BATCH_CASES];
}

static Request ask(void *course, uint64_t index)
{
    return question_at(course, index)->request;
}

static void mark(void *context, uint64_t index, const char *answer)
{
    Course *course = context;
    if (!question_accepts(question_at(course, index), answer_read(course->problem, answer)))
        course->wrong = true;
}

static void clock_batch(void *context, double nanoseconds)
{
    Course *course = context;
    if (course->clocked < course->passes * ORDER_COUNT * course->batches)
        course->nanoseconds[course->clocked] = nanoseconds;
    course->clocked++;
}

/* A slow solution's processes share the batches out. That is only fair where all cases cost about
 * the same, which is far from true of a search; so there, a process makes a single pass. */
static void plan(Course *course, const Solution *solution, const Trial *trial)
{
    size_t all = course->cases.count;
    double case_seconds = solution->seconds / (double)solution->verification.checks;
    size_t excess = (size_t)(case_seconds * (double)(all * ORDER_COUNT * PASSES) / PROCESS_SECONDS);
    bool even = problem_workload(course->problem) < STRATEGY_WORKLOADS;
    course->passes = even || excess == 0 ? PASSES : 1;
    course->stride = even ? MAX(1, MIN(excess + 1, all / BATCH_CASES / FEWEST_BATCHES)) : 1;
    course->offset = (size_t)trial->process % course->stride;
    for (size_t first = course->offset * BATCH_CASES; first < all;
         first += course->stride * BATCH_CASES) {
        course->batches++;
        course->count += MIN(BATCH_CASES, all - first);
    }
}

static Sample summarise(const Course *course, Order order)
{
    Sample sample = {0, 0};
    for (size_t batch = 0; batch < course->batches; batch++) {
        double times[PASSES] = {0};
        for (size_t pass = 0; pass < course->passes; pass++)
            times[pass] =
                course->nanoseconds[(pass * ORDER_COUNT + order) * course->batches + batch];
        sample.median += median(times, course->passes) / (double)course->count;
        sample.minimum += times[0] / (double)course->count;
    }
    return sample;
}

static bool run_course(Course *course, Solution *solution, Lap *lap, const Progress *progress,
                       Error *error)
{
    size_t readings = course->passes * ORDER_COUNT * course->batches;
    Sitting sitting = {.count = course->passes * ORDER_COUNT * course->count,
                       .period = course->count,
                       .context = course,
                       .ask = ask,
                       .mark = mark,
                       .clock = clock_batch};
    course->nanoseconds = allocate(readings, sizeof *course->nanoseconds, error);
    if (!course->nanoseconds || !sitting_hold(&sitting, solution, progress, error))
        return false;
    if (!sitting.complete)
        TEXT_SET(lap->fault, "%s", sitting.trouble);
    else if (course->wrong || course->clocked != readings)
        TEXT_SET(lap->fault, WRONG_WHEN_TIMED);
    for (Order order = 0; order < ORDER_COUNT; order++)
        lap->samples[order] = summarise(course, order);
    TEXT_SET(lap->timer, "%s", solution->language->timer);
    return true;
}

bool time_in_driver(Solution *solution, const Trial *trial, Lap *lap, const Progress *progress,
                    Error *error)
{
    Course course = {.problem = solution->entry.problem};
    bool ok = timed_cases_make(&course.cases, trial, course.problem, error);
    if (ok) {
        plan(&course, solution, trial);
        ok = run_course(&course, solution, lap, progress, error);
    }
    timed_cases_free(&course.cases);
    free(course.nanoseconds);
    return ok;
}
