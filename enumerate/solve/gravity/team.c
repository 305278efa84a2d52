#include "enumerate/solve/gravity/team.h"

#include <string.h>

#include "enumerate/parallel.h"
#include "enumerate/solve/gravity/search.h"

enum {
    NODES_BETWEEN_REPORTS = 1 << 16,
    NODES_WORTH_A_THREAD = 1000, /* Starting one takes about as long. */

    /* Most proofs are soon of no use, and a table that fits in the cache is far quicker to read, so
     * it grows only when this many nodes have been searched for each bucket. */
    NODES_PER_BUCKET = 32,
};

/* A spell of work, which lasts until the tasks are done or the table must grow. */
typedef struct {
    Team *team;
    Task *tasks;
    size_t count;
    const Progress *progress;
    Error *error;
    _Atomic(const Bucket *) *busy;
    uint64_t most_nodes;
    atomic_uint_fast64_t nodes;
    atomic_size_t started;
    atomic_bool is_over, interrupted;
} Shift;

typedef struct {
    Searcher searcher;
    Shift *shift;
    bool reports;
    uint64_t counted, limit; /* of its nodes */
    Task *task;
    int target;
} Worker;

static bool is_done(const Task *task)
{
    return MAX(task->least, task->floor) >= MIN(task->most, task->ceiling);
}

static void report(Shift *shift)
{
    size_t done = 0;
    for (size_t i = 0; i < shift->count; i++)
        done += is_done(&shift->tasks[i]);
    if (!progress_report_count(shift->progress, (double)done / (double)shift->count,
                               shift->team->nodes + shift->nodes, "positions", shift->error))
        shift->is_over = shift->interrupted = true;
}

static void count_nodes(Worker *worker)
{
    Shift *shift = worker->shift;
    shift->nodes += worker->searcher.nodes - worker->counted;
    if (shift->nodes >= shift->most_nodes)
        shift->is_over = true;
    worker->counted = worker->searcher.nodes;
}

static bool has_time(const Worker *worker)
{
    return worker->searcher.nodes < worker->limit && !worker->shift->is_over;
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
    return is_open && has_time(worker);
}

static Worker worker_of(Shift *shift, bool reports)
{
    Searcher searcher = {.grid = &shift->team->grid,
                         .table = shift->team->table,
                         .busy = shift->busy,
                         .may_go_on = may_go_on};
    return (Worker){.searcher = searcher, .shift = shift, .reports = reports, .limit = UINT64_MAX};
}

/* Asks first who wins, and then how soon. Most wins are slow, so it cuts the range at a third. */
static int usual_target(const Task *task)
{
    int least = MAX(task->floor, task->least);
    int most = MIN(task->ceiling, task->most);
    if (least >= 0)
        return least + 1 + (most - least - 1) / 3;
    return most > 0 ? 1 : most - (most - least - 1) / 3;
}

/* Asks about the quickest win, of either side, that is not yet ruled out. */
static int quickest_target(const Task *task)
{
    return task->most > -task->least ? task->most : task->least + 1;
}

/* Another thread may have gone further meanwhile, so a bound is only ever tightened. */
static void tighten(atomic_int *bound, int proved, int direction)
{
    int old = *bound;
    while ((proved - old) * direction > 0 && !atomic_compare_exchange_weak(bound, &old, proved))
        continue;
}

static void work_on(Worker *worker, Task *task, int (*next_target)(const Task *task))
{
    worker->task = task;
    while (!is_done(task) && has_time(worker)) {
        worker->target = next_target(task);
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
    Shift shift = {team, tasks, count, progress, error, .most_nodes = UINT64_MAX};
    Worker worker = worker_of(&shift, true);
    for (Task *task = tasks; task < tasks + count; task++) {
        /* Who wins may be out of reach, and a quick win must not be missed for that. */
        worker.limit = worker.searcher.nodes + budget / 8;
        work_on(&worker, task, quickest_target);
        worker.limit += budget - budget / 8;
        work_on(&worker, task, usual_target);
    }
    team->nodes += worker.searcher.nodes;
    return !shift.interrupted;
}

static void work_shift(void *context, uint64_t unit, int thread)
{
    (void)unit;
    Shift *shift = context;
    Worker worker = worker_of(shift, thread == 0);
    if (shift->team->jobs > 1 && !shift->busy)
        worker.limit = NODES_WORTH_A_THREAD;
    for (size_t i = shift->started++; i < shift->count; i = shift->started++)
        work_on(&worker, &shift->tasks[i], usual_target);
    for (size_t i = 0; i < shift->count; i++)
        work_on(&worker, &shift->tasks[i], usual_target);
    count_nodes(&worker);
}

/* The first shift has only the caller's thread, since that is often enough. */
bool team_finish(Team *team, Task *tasks, size_t count, const Progress *progress, Error *error)
{
    _Atomic(const Bucket *) busy[BUSY_SLOTS];
    size_t first = 0;
    for (int jobs = 1;; jobs = team->jobs) {
        while (first < count && is_done(&tasks[first]))
            first++;
        if (first == count)
            return true;
        Table *table = &team->table;
        while (table->index_bits < table->most_bits &&
               team->nodes >> table->index_bits >= NODES_PER_BUCKET)
            table_grow(table);
        uint64_t full_at = table->index_bits < table->most_bits
                               ? (uint64_t)NODES_PER_BUCKET << table->index_bits
                               : UINT64_MAX;
        Shift shift = {team,
                       tasks,
                       count,
                       progress,
                       error,
                       .most_nodes = full_at - team->nodes,
                       .busy = jobs > 1 ? memset(busy, 0, sizeof busy) : NULL};
        bool ok = parallel_for(jobs, (uint64_t)jobs, work_shift, &shift, NULL, error);
        team->nodes += shift.nodes;
        if (!ok || shift.interrupted)
            return false;
    }
}
