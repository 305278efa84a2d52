#include "enumerate/solve/gravity/team.h"

#include <stdlib.h>

#include "core/base/count.h"
#include "core/base/text.h"
#include "enumerate/parallel.h"
#include "enumerate/solve/gravity/search.h"

enum {
    NODES_BETWEEN_REPORTS = 1 << 16,
    NODES_WORTH_A_THREAD = 1000, /* Starting one takes about as long. */
};

typedef struct {
    Team *team;
    Task *tasks;
    size_t count;
    const Progress *progress;
    Error *error;
    _Atomic(const Bucket *) *busy;
    atomic_size_t started;
    atomic_uint_fast64_t nodes;
    atomic_bool interrupted;
} Shift;

typedef struct {
    Searcher searcher;
    Shift *shift;
    bool reports;
    uint64_t counted, limit; /* of its nodes */
    Task *task;
    int target;
} Worker;

static Worker worker_of(Shift *shift, bool reports)
{
    return (Worker){
        .searcher = {.grid = &shift->team->grid, .table = shift->team->table, .busy = shift->busy},
        .shift = shift,
        .reports = reports,
        .limit = UINT64_MAX};
}

static void count_nodes(Worker *worker)
{
    worker->shift->nodes += worker->searcher.nodes - worker->counted;
    worker->counted = worker->searcher.nodes;
}

/* Nothing tells how much is left, so the report says how much is done. */
static void report(Shift *shift)
{
    if (!shift->progress || !shift->progress->report)
        return;
    ShortText task = short_text("%s: %s million positions", shift->progress->task,
                                count_grouped((shift->team->nodes + shift->nodes) / 1000000).text);
    Progress part = progress_part(shift->progress, task.text, 0, 1);
    if (!progress_report(&part, 0, shift->error))
        shift->interrupted = true;
}

static bool may_go_on(Searcher *searcher)
{
    Worker *worker = (Worker *)searcher;
    if (searcher->nodes - worker->counted >= NODES_BETWEEN_REPORTS) {
        count_nodes(worker);
        if (worker->reports)
            report(worker->shift);
    }
    bool is_open = worker->task->least < worker->target && worker->target <= worker->task->most;
    return is_open && searcher->nodes < worker->limit && !worker->shift->interrupted;
}

/* Bisects the score, but keeps away from 0 while it can: whether a side wins soon is a far smaller
 * question than whether it wins at all. */
static int next_target(int least, int most)
{
    int middle = least + (most - least) / 2;
    if (middle <= 0)
        return MIN(middle, least / 2) + 1;
    return MAX(middle, most / 2) + 1;
}

/* Another thread may have gone further meanwhile, so a bound is only ever tightened. */
static void tighten(atomic_int *bound, int proved, int direction)
{
    int old = *bound;
    while ((proved - old) * direction > 0 && !atomic_compare_exchange_weak(bound, &old, proved))
        continue;
}

static void work_on(Worker *worker, Task *task)
{
    worker->task = task;
    worker->searcher.may_go_on = may_go_on;
    while (worker->searcher.nodes < worker->limit && !worker->shift->interrupted) {
        int least = MAX(task->floor, task->least);
        int most = MIN(task->ceiling, task->most);
        if (least >= most)
            break;
        worker->target = next_target(least, most);
        Answer answer = search_reaches(&worker->searcher, &task->board, worker->target);
        if (answer == YES)
            tighten(&task->least, worker->target, 1);
        else if (answer == NO)
            tighten(&task->most, worker->target - 1, -1);
    }
}

bool team_attempt(Team *team, Task *tasks, size_t count, uint64_t budget, const Progress *progress,
                  Error *error)
{
    Shift shift = {.team = team, .progress = progress, .error = error};
    Worker worker = worker_of(&shift, true);
    for (size_t i = 0; i < count; i++) {
        worker.limit = worker.searcher.nodes + budget;
        work_on(&worker, &tasks[i]);
    }
    team->nodes += worker.searcher.nodes;
    return !shift.interrupted;
}

static void work_shift(void *context, uint64_t unit, int thread)
{
    (void)unit;
    Shift *shift = context;
    Worker worker = worker_of(shift, thread == 0);
    for (size_t i = shift->started++; i < shift->count; i = shift->started++)
        work_on(&worker, &shift->tasks[i]);
    for (size_t i = 0; i < shift->count; i++)
        work_on(&worker, &shift->tasks[i]);
    count_nodes(&worker);
}

bool team_finish(Team *team, Task *tasks, size_t count, const Progress *progress, Error *error)
{
    if (!team_attempt(team, tasks, count, NODES_WORTH_A_THREAD / MAX(count, 1), progress, error))
        return false;
    Shift shift = {
        .team = team, .tasks = tasks, .count = count, .progress = progress, .error = error};
    while (shift.started < count && task_is_done(&tasks[shift.started]))
        shift.started++;
    if (shift.started == count)
        return true;
    if (team->jobs > 1 && !(shift.busy = allocate(BUSY_SLOTS, sizeof *shift.busy, error)))
        return false;
    bool ok = parallel_for(team->jobs, (uint64_t)team->jobs, work_shift, &shift, NULL, error);
    free(shift.busy);
    team->nodes += shift.nodes;
    return ok && !shift.interrupted;
}
