#include <stdlib.h>

#include "bench/internal.h"
#include "core/strategies/detector.h"
#include "core/strategies/strategies.h"

typedef struct {
    TimingParams params;
    TimingGroup group;
    char library[PATH_MAX]; /* the plugin's, or empty */
} GroupRequest;

/* A sample of 0 means that the strategy lacks that form. */
typedef struct {
    Sample samples[MAX_PLUGIN_STRATEGIES][STRATEGY_WORKLOADS][ORDER_COUNT];
} GroupReply;

void timing_group_add(TimingGroup *group, const char *name)
{
    TEXT_SET(group->names[group->count], "%s", name);
    group->count++;
}

static bool add_readings(const TimingGroup *group, const GroupReply *reply, TimingTable *table,
                         Error *error)
{
    for (size_t member = 0; member < group->count; member++) {
        for (WorkloadKind kind = 0; kind < STRATEGY_WORKLOADS; kind++) {
            for (Order order = 0; order < ORDER_COUNT; order++) {
                Measurement measurement = {.strategy = group->names[member],
                                           .timer = TIMER_GOOGLE_BENCHMARK,
                                           .workload = kind,
                                           .order = order,
                                           .sample = reply->samples[member][kind][order]};
                if (measurement.sample.minimum > 0 && !timing_table_add(table, &measurement, error))
                    return false;
            }
        }
    }
    return true;
}

static bool sample_group(const void *context, const TimingParams *params, TimingTable *table,
                         TimingFault *fault, Turn *turn, const Progress *progress, Error *error)
{
    const TimingGroup *group = context;
    GroupRequest request = {.params = *params, .group = *group};
    if (group->plugin)
        TEXT_SET(request.library, "%s", group->plugin->library);
    else
        timing_group_add(&request.group, FLOOR_NAME);
    GroupReply reply;
    WorkerCall call = {.name = "time",
                       .request = &request,
                       .request_size = sizeof request,
                       .reply = &reply,
                       .reply_size = sizeof reply,
                       .paused = turn_yield,
                       .context = turn};
    if ((group->plugin && !plugin_confine(group->plugin, &call, error)) ||
        !worker_call(&call, progress, error))
        return false;
    if (call.answered)
        return add_readings(&request.group, &reply, table, error);
    char what[1024] = "";
    worker_describe_fault(&call, what, sizeof what);
    fault->finding = ending_finding(&call.ending);
    TEXT_SET(fault->reason, "while being timed, it %s", what);
    return group->plugin || FAIL(error, "a timing process %.900s", what);
}

/* A fault in what is built in is an error of everyply's, so that group has no row. */
TimingSource timing_group_source(const TimingGroup *group)
{
    return (TimingSource){group, group->plugin ? group->row : SIZE_MAX, sample_group};
}

/* The rest runs in the worker. */

typedef struct {
    Detector detector;
    ReadySolver solver;
} Member;

static void run_member(void *context, const Workload *workload, size_t first, size_t count)
{
    const Member *member = context;
    const everyply_detector *calls = &member->detector.calls;
    const Playouts *games = &workload->games;
    uint8_t *answers = workload->answers + first;
    if (workload->kind == WORKLOAD_GAMES)
        detector_replay(&member->detector, games->cells.items + games->starts.items[first],
                        games->lengths.items + first, count, answers);
    else if (workload->kind == WORKLOAD_POSITIONS)
        calls->wins(calls->tables, workload->positions + first, count, answers);
    else
        member->solver.loop(member->solver.take, workload->pairs + first, count, answers);
}

static bool has_form(const Member *member, WorkloadKind kind)
{
    return kind == WORKLOAD_GAMES       ? member->detector.calls.play != NULL
           : kind == WORKLOAD_POSITIONS ? member->detector.calls.wins != NULL
                                        : member->solver.loop != NULL;
}

static bool prepare_members(const GroupRequest *request, Member *members, Error *error)
{
    const TimingGroup *group = &request->group;
    const Game *game = &request->params.game;
    const everyply_strategy *const *strategies =
        *request->library ? library_load(request->library, error) : builtin_strategies;
    bool ok = strategies;
    for (size_t i = 0; ok && i < group->count; i++) {
        const char *name = group->names[i];
        bool is_floor = strcmp(name, FLOOR_NAME) == 0;
        const CoinSolver *solver = is_floor ? &floor_solver : coin_solver_named(name);
        const everyply_strategy *strategy =
            is_floor ? &floor_strategy : strategy_named(strategies, name);
        if (game->kind == GAME_COINS && solver)
            ok = coin_solver_prepare(solver, game, &members[i].solver, error);
        else if (game->kind == GAME_BOARD && strategy)
            ok = detector_open(&members[i].detector, strategy, game->shape, request->params.cpu,
                               error);
        else
            ok = FAIL(error, "there is no strategy %s for %s", name, game->name);
    }
    return ok;
}

typedef struct {
    GroupRequest request;
    Member members[MAX_PLUGIN_STRATEGIES];
    Workload workloads[STRATEGY_WORKLOADS][ORDER_COUNT];
    LIST(TimedLoop) loops;
    GroupReply reply;
} GroupWorker;

static bool add_loops(GroupWorker *worker, WorkloadKind kind, Error *error)
{
    const TimingGroup *group = &worker->request.group;
    bool ok = workloads_make(&worker->request.params, kind, worker->workloads[kind], error);
    for (Order order = 0; order < ORDER_COUNT; order++) {
        for (size_t i = 0; ok && i < group->count; i++) {
            TimedLoop loop = {.name = group->names[i],
                              .workload = &worker->workloads[kind][order],
                              .context = &worker->members[i],
                              .run = run_member,
                              .unchecked = strcmp(group->names[i], FLOOR_NAME) == 0};
            ok = !has_form(&worker->members[i], kind) || LIST_ADD(&worker->loops, loop, error);
        }
    }
    return ok;
}

bool timing_group_worker(char **arguments, Error *error)
{
    (void)arguments;
    static GroupWorker worker; /* it lasts as long as the process */
    const TimingParams *params = &worker.request.params;
    WorkerLink link;
    if (!worker_begin(&worker.request, sizeof worker.request, &link, error) ||
        !prepare_members(&worker.request, worker.members, error))
        return false;
    for (WorkloadKind kind = 0; kind < STRATEGY_WORKLOADS; kind++)
        if ((params->game.kind == GAME_COINS) == (kind == WORKLOAD_PAIRS) &&
            !add_loops(&worker, kind, error))
            return false;
    if (!measure(params, worker.loops.items, worker.loops.count, &link, error))
        return false;
    FOR_EACH (loop, &worker.loops) {
        const Workload *workload = loop->workload;
        ptrdiff_t member = (Member *)loop->context - worker.members;
        worker.reply.samples[member][workload->kind][workload->order] = loop->sample;
    }
    return worker_reply(&worker.reply, sizeof worker.reply, error);
}
