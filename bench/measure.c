/* A repetition lasts about a fifth of a millisecond, so that many escape every interruption. A
 * fast loop repeats the whole workload to fill that time; a slow one is given a slice of it.
 * Slices differ in cost, so each is timed several times and the process's minimum is the sum of
 * the slices' minima: the time of one undisturbed pass over every case.
 *
 * The loops take turns, in several rounds, so that a slow moment cannot fall on all of one.
 * Before each workload of a round, the worker pauses until the other sources' have come as far.
 */
#include "bench/internal.h"

#include <stdlib.h>

#include "bench/shim.h"
#include "harness/process/machine.h"

#define REPETITION_SECONDS 0.2e-3

enum { ROUNDS = 4, QUICK_ROUNDS = 1, REPETITIONS_PER_ROUND = 24, CASES_PER_CHECK = 8192 };
_Static_assert(ROUNDS *REPETITIONS_PER_ROUND <= MOST_PASSES, "one slice may get every repetition");

typedef struct {
    TimedLoop *loop;
    const WorkerLink *link;
    bool pauses; /* it is the first loop on its workload */
    bool wrong;  /* it gave a wrong answer while it was timed */
    size_t rounds, rounds_begun;
    size_t slices, passes;
    size_t repetitions;  /* in a round: a multiple of `slices` */
    size_t first, count; /* the slice that is being timed */
    double seconds[ROUNDS * REPETITIONS_PER_ROUND];
} Schedule;

static void begin_slice(Schedule *schedule, size_t first, size_t end)
{
    const TimedLoop *loop = schedule->loop;
    Error ignored; /* a worker is stopped by a signal, never by its progress */
    (void)progress_report(&schedule->link->progress, 0, &ignored);
    schedule->first = first;
    schedule->count = end - first;
    if (loop->stage)
        loop->stage(loop->context, loop->workload, first, end - first);
}

/* Pauses with the share of the work that is done. That is reckoned over every kind of workload, so
 * that workers which have different kinds still keep in step. */
static void begin_round(Schedule *schedule)
{
    enum { PLACES = STRATEGY_WORKLOADS * ORDER_COUNT };
    const Workload *workload = schedule->loop->workload;
    size_t place = schedule->rounds_begun++ * PLACES +
                   (size_t)(workload->kind % STRATEGY_WORKLOADS) * ORDER_COUNT + workload->order;
    if (schedule->pauses)
        worker_pause(schedule->link, (double)place / (double)(schedule->rounds * PLACES));
}

static bool are_right(const TimedLoop *loop, size_t first, size_t count)
{
    const Workload *workload = loop->workload;
    for (size_t i = first; i < first + count && !loop->unchecked; i++) {
        uint8_t answer = workload->answers[i];
        if ((workload->kind == WORKLOAD_POSITIONS ? answer != 0 : answer) != workload->expected[i])
            return false;
    }
    return true;
}

static bool fail_as_wrong(const TimedLoop *loop, Error *error)
{
    return FAIL(error, "%s gave a wrong answer on the %s %s that are timed", loop->name,
                order_names[loop->workload->order], workload_names[loop->workload->kind]);
}

/* A loop that keeps state may go wrong only later, so a timed slice is checked in each round. */
static void before(void *context, size_t repetition)
{
    Schedule *schedule = context;
    if (repetition == 0)
        begin_round(schedule);
    else if (repetition == schedule->repetitions - 1)
        schedule->wrong |= !are_right(schedule->loop, schedule->first, schedule->count);
    size_t cases = schedule->loop->workload->count;
    size_t slice = repetition % schedule->slices;
    begin_slice(schedule, cases * slice / schedule->slices, cases * (slice + 1) / schedule->slices);
}

static void work(void *context)
{
    const Schedule *schedule = context;
    const TimedLoop *loop = schedule->loop;
    for (size_t pass = 0; pass < schedule->passes; pass++)
        loop->run(loop->context, loop->workload, schedule->first, schedule->count);
}

/* Makes one pass, to see that what is timed is right and to learn how long it takes. */
static bool calibrate(Schedule *schedule, Error *error)
{
    const TimedLoop *loop = schedule->loop;
    const Workload *workload = loop->workload;
    for (size_t i = 0; i < workload->count; i++)
        workload->answers[i] = !workload->expected[i];
    double seconds = 0;
    schedule->passes = 1;
    for (size_t first = 0; first < workload->count; first += CASES_PER_CHECK) {
        begin_slice(schedule, first, MIN(first + CASES_PER_CHECK, workload->count));
        double start = clock_seconds();
        work(schedule);
        seconds += clock_seconds() - start;
    }
    if (!are_right(loop, 0, workload->count))
        return fail_as_wrong(loop, error);

    double repetitions = MAX(seconds, 1e-6) / REPETITION_SECONDS;
    schedule->slices = (size_t)MIN(repetitions + 1, REPETITIONS_PER_ROUND);
    schedule->repetitions = REPETITIONS_PER_ROUND / schedule->slices * schedule->slices;
    if (!loop->stage)
        schedule->passes = (size_t)MAX(1, 1 / repetitions);
    return true;
}

static Sample summarise(const Schedule *schedule)
{
    size_t per_slice = schedule->rounds * schedule->repetitions / schedule->slices;
    double cases = (double)(schedule->passes * schedule->loop->workload->count);
    return sample_of_slices(schedule->seconds, schedule->slices, per_slice, schedule->slices,
                            1e-9 * cases);
}

static bool time_rounds(Schedule *schedules, size_t count, size_t rounds, Error *error)
{
    ShimJob *jobs = allocate(rounds * count, sizeof *jobs, error);
    if (!jobs)
        return false;
    for (size_t i = 0; i < rounds * count; i++) {
        Schedule *schedule = &schedules[i % count];
        jobs[i] = (ShimJob){.context = schedule,
                            .before = before,
                            .work = work,
                            .repetitions = schedule->repetitions,
                            .seconds = schedule->seconds + i / count * schedule->repetitions};
    }
    const char *trouble = shim_run(jobs, rounds * count);
    free(jobs);
    return !trouble || FAIL(error, "Google Benchmark failed: %s", trouble);
}

bool measure(const TimingParams *params, TimedLoop *loops, size_t count, const WorkerLink *link,
             Error *error)
{
    size_t rounds = params->quick ? QUICK_ROUNDS : ROUNDS;
    cpu_bind(params->core); /* Two cores may run at different speeds. */
    Schedule *schedules = allocate(count, sizeof *schedules, error);
    bool ok = schedules;
    for (size_t i = 0; ok && i < count; i++) {
        schedules[i] = (Schedule){.loop = &loops[i],
                                  .link = link,
                                  .pauses = i == 0 || loops[i].workload != loops[i - 1].workload,
                                  .rounds = rounds};
        ok = calibrate(&schedules[i], error);
    }
    ok = ok && time_rounds(schedules, count, rounds, error);
    for (size_t i = 0; ok && i < count; i++) {
        loops[i].sample = summarise(&schedules[i]);
        ok = !schedules[i].wrong || fail_as_wrong(&loops[i], error);
    }
    free(schedules);
    return ok;
}
