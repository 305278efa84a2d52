#include "bench/timing_group.h"

#include <stdlib.h>

#include "bench/floor.h"
#include "bench/measure.h"
#include "core/strategies/detector.h"
#include "core/strategies/strategies.h"
#include "harness/process/worker.h"

/* The floor follows the lineup's own members. */
enum { MOST_MEMBERS = MAX_PLUGIN_STRATEGIES + 1 };

typedef struct {
    Trial trial;
    Lineup lineup;
} Request;

/* A sample of 0 is a form that the member does not have. */
typedef struct {
    Sample samples[MOST_MEMBERS][STRATEGY_WORKLOADS][ORDER_COUNT];
} Reply;

static size_t count_members(const Lineup *lineup)
{
    return lineup->count + (*lineup->library == '\0');
}

static const char *member_name(const Lineup *lineup, size_t member)
{
    return member < lineup->count ? lineup->names[member] : FLOOR_NAME;
}

void lineup_add(Lineup *lineup, const char *name)
{
    char *slot = lineup->names[lineup->count++];
    *slot = '\0';
    text_append(slot, STRATEGY_NAME_SIZE, "%s", name);
}

static bool add_readings(const Lineup *lineup, const Reply *reply, Scoreboard *board, Error *error)
{
    for (size_t member = 0; member < count_members(lineup); member++) {
        for (WorkloadKind kind = 0; kind < STRATEGY_WORKLOADS; kind++) {
            for (Order order = 0; order < ORDER_COUNT; order++) {
                Measurement measurement = {.strategy = member_name(lineup, member),
                                           .timer = TIMER_GOOGLE_BENCHMARK,
                                           .workload = kind,
                                           .order = order,
                                           .sample = reply->samples[member][kind][order]};
                if (measurement.sample.minimum > 0 && !scoreboard_add(board, &measurement, error))
                    return false;
            }
        }
    }
    return true;
}

static bool sample_lineup(void *context, const Trial *trial, Scoreboard *board,
                          const Progress *progress, Error *error)
{
    Lineup *lineup = context;
    if (*lineup->fault)
        return true;
    Request request = {.trial = *trial, .lineup = *lineup};
    Reply reply;
    WorkerCall call = {.name = "time",
                       .request = &request,
                       .request_size = sizeof request,
                       .reply = &reply,
                       .reply_size = sizeof reply,
                       .limits = lineup->limits};
    if (!worker_call(&call, progress, error))
        return false;
    if (call.answered)
        return add_readings(lineup, &reply, board, error);
    worker_describe_fault(&call, lineup->fault, sizeof lineup->fault);
    return *lineup->library || FAIL(error, "a timing process %.900s", lineup->fault);
}

Entrant lineup_entrant(Lineup *lineup)
{
    return (Entrant){.context = lineup, .sample = sample_lineup};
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

static bool prepare_members(const Request *request, Member *members, Error *error)
{
    const Lineup *lineup = &request->lineup;
    const Game *game = &request->trial.game;
    const everyply_strategy *const *strategies =
        *lineup->library ? library_load(lineup->library, error) : builtin_strategies;
    bool ok = strategies;
    for (size_t i = 0; ok && i < count_members(lineup); i++) {
        const char *name = member_name(lineup, i);
        bool is_floor = i == lineup->count;
        const CoinSolver *solver = is_floor ? &floor_solver : coin_solver_named(name);
        const everyply_strategy *strategy =
            is_floor ? &floor_strategy : strategy_named(strategies, name);
        if (game->kind == GAME_COINS && solver)
            ok = coin_solver_prepare(solver, game, &members[i].solver, error);
        else if (game->kind == GAME_BOARD && strategy)
            ok = detector_open(&members[i].detector, strategy, game->shape, request->trial.cpu,
                               error);
        else
            ok = FAIL(error, "there is no strategy %s for %s", name, game->name);
    }
    return ok;
}

typedef struct {
    Request request;
    Member members[MOST_MEMBERS];
    Workload workloads[STRATEGY_WORKLOADS][ORDER_COUNT];
    LIST(Subject) subjects;
    Reply reply;
} Worker;

static bool add_subjects(Worker *worker, WorkloadKind kind, Error *error)
{
    const Lineup *lineup = &worker->request.lineup;
    bool ok = workloads_make(&worker->request.trial, kind, worker->workloads[kind], error);
    for (Order order = 0; order < ORDER_COUNT; order++) {
        for (size_t i = 0; ok && i < count_members(lineup); i++) {
            Subject subject = {.name = member_name(lineup, i),
                               .workload = &worker->workloads[kind][order],
                               .context = &worker->members[i],
                               .run = run_member,
                               .unchecked = i == lineup->count};
            ok =
                !has_form(&worker->members[i], kind) || LIST_ADD(&worker->subjects, subject, error);
        }
    }
    return ok;
}

bool lineup_worker(char **arguments, Error *error)
{
    (void)arguments;
    static Worker worker; /* it lasts as long as the process */
    const Trial *trial = &worker.request.trial;
    WorkerLink link;
    if (!worker_begin(&worker.request, sizeof worker.request, &link, error) ||
        !prepare_members(&worker.request, worker.members, error))
        return false;
    for (WorkloadKind kind = 0; kind < STRATEGY_WORKLOADS; kind++)
        if (workload_applies(&trial->game, kind) && !add_subjects(&worker, kind, error))
            return false;
    if (!measure(trial, worker.subjects.items, worker.subjects.count, &link.progress, error))
        return false;
    FOR_EACH (subject, &worker.subjects) {
        const Workload *workload = subject->workload;
        ptrdiff_t member = (Member *)subject->context - worker.members;
        worker.reply.samples[member][workload->kind][workload->order] = subject->sample;
    }
    return worker_reply(&worker.reply, sizeof worker.reply, error);
}
