#include "harness/plugin/plugin.h"

#include <stdlib.h>

#include "core/strategies/strategies.h"

/* If no strategy is named, the worker only lists the plugin's strategies. */
typedef struct {
    char library[PATH_MAX];
    char strategy[STRATEGY_NAME_SIZE];
    Task task;
} PluginRequest;

typedef struct {
    size_t count;
    char names[MAX_PLUGIN_STRATEGIES][STRATEGY_NAME_SIZE];
    StageResult result;
    bool timed_out;
} PluginReply;

/* A plugin with a stray pointer may have written over the input that its worker was on when it
 * died, so that is checked before it is shown. */
static Input input_if_intact(Shape shape, const Input *current)
{
    const Moves *moves = &current->moves;
    bool intact = current->kind <= INPUT_BOARD && moves->length >= 0 && moves->length <= MAX_CELLS;
    for (int ply = 0; intact && ply < moves->length; ply++)
        intact = moves->cells[ply] < shape_cells(shape);
    return intact ? *current : (Input){0};
}

bool plugin_confine(const Plugin *plugin, WorkerCall *call, Error *error)
{
    call->limits = plugin->limits;
    call->confined = &plugin->workspace->scratch;
    call->directory = plugin->folder.text;
    return workspace_refresh(plugin->workspace, error);
}

/* If the worker breaks down, the reply has STATUS_ERROR and says how. */
static bool ask(const Plugin *plugin, PluginRequest *request, PluginReply *reply,
                const Progress *progress, Error *error)
{
    TEXT_SET(request->library, "%s", plugin->library);
    WorkerCall call = {.name = "plugin",
                       .request = request,
                       .request_size = sizeof *request,
                       .reply = reply,
                       .reply_size = sizeof *reply};
    if (!plugin_confine(plugin, &call, error) || !worker_call(&call, progress, error))
        return false;
    if (!call.answered) {
        *reply = (PluginReply){
            .result = {.status = STATUS_ERROR,
                       .counterexample = input_if_intact(request->task.game.shape, &call.current),
                       .reason = "it "}};
        reply->timed_out = call.ending.kind == ENDING_TIMED_OUT;
        worker_describe_fault(&call, reply->result.reason, sizeof reply->result.reason);
    }
    return true;
}

void plugin_reject(Plugin *plugin, Finding finding, const char *reason)
{
    plugin->finding = finding;
    plugin->count = 0;
    TEXT_SET(plugin->reason, "%s", reason);
}

bool plugin_open(Plugin *plugin, const char *path, const ProjectFile *file, Limits limits,
                 const Progress *progress, Error *error)
{
    *plugin = (Plugin){.path = path, .limits = limits};
    plugin->workspace = allocate(1, sizeof *plugin->workspace, error);
    if (!plugin->workspace || !workspace_open(plugin->workspace, file, error))
        return false;
    plugin->file = workspace_path(plugin->workspace, file->path);
    plugin->folder = folder_of(plugin->file.text);
    if (!plugin_is_source(file->path)) /* It is loaded where it lies, beside what it may link to. */
        TEXT_SET(plugin->library, "%s", file->path);
    else if (!plugin_compile(plugin, progress, error))
        return false;
    if (plugin_is_usable(plugin) && is_mounted_noexec(plugin->library))
        plugin_reject(plugin, FINDING_MACHINE, "its folder is mounted noexec; copy it to another");
    if (!plugin_is_usable(plugin))
        return true;

    PluginReply reply;
    if (!ask(plugin, &(PluginRequest){0}, &reply, progress, error))
        return false;
    plugin->count = MIN(reply.count, MAX_PLUGIN_STRATEGIES);
    memcpy(plugin->names, reply.names, sizeof plugin->names);
    if (reply.result.status == STATUS_ERROR)
        plugin_reject(plugin, FINDING_BAD_PLUGIN, reply.result.reason);
    return true;
}

void plugin_close(Plugin *plugin)
{
    if (plugin->workspace)
        workspace_close(plugin->workspace);
    free(plugin->workspace);
}

static bool is_clean(const StageResult *result)
{
    return result->status != STATUS_ERROR && result->failures == 0;
}

/* A stage that goes wrong is run again on one thread, unless that could take hours. Only a single
 * thread records its input and meets the same input first every time, and only so can a wrong
 * answer be told from a race. */
static bool examine_in_worker(const Candidate *candidate, const AnswerKey *key, const Task *task,
                              StageResult *result, const Progress *progress, Error *error)
{
    PluginRequest request = {.task = *task};
    TEXT_SET(request.strategy, "%s", candidate->name);
    PluginReply first;
    if (!ask(candidate->context, &request, &first, progress, error))
        return false;
    *result = first.result;
    bool broke = result->status == STATUS_ERROR;
    bool quick = key->oracle->cells <= MAX_SOLVED_CELLS || task->stage == STAGE_SAMPLE;
    request.task.jobs = 1;
    if (broke && quick) { /* so that every rank of a cluster names the same input */
        request.task.share = 0;
        request.task.shares = 1;
    }
    bool differs = task->jobs > 1 || task->shares != request.task.shares;
    if (is_clean(result) || !differs || !(broke || quick) || task->stage == STAGE_PREPARE)
        return true;

    PluginReply second;
    if (!ask(candidate->context, &request, &second, progress, error))
        return false;
    bool same_share = task->shares == request.task.shares;
    if (second.result.status == STATUS_ERROR ||
        (same_share && (first.timed_out || !is_clean(&second.result)))) {
        *result = second.result;
    } else if (task->jobs > 1 && is_clean(&second.result)) {
        *result = (StageResult){.status = STATUS_ERROR};
        TEXT_SET(
            result->reason,
            "%.800s\nThat happens only on several threads: a strategy must not write to anything "
            "but its state and its answers.",
            broke ? first.result.reason : "it gave wrong answers");
    }
    return true;
}

Candidate plugin_candidate(const Plugin *plugin, size_t index)
{
    return (Candidate){
        .name = plugin->names[index], .context = plugin, .examine = examine_in_worker};
}

static bool answer(const PluginRequest *request, const WorkerLink *link, PluginReply *reply,
                   Error *error)
{
    const everyply_strategy *const *strategies = library_load(request->library, error);
    if (!strategies)
        return false;
    for (; strategies[reply->count]; reply->count++)
        TEXT_SET(reply->names[reply->count], "%s", strategies[reply->count]->name);
    if (!*request->strategy)
        return true;
    const everyply_strategy *strategy = strategy_named(strategies, request->strategy);
    if (!strategy)
        return FAIL(error, "the plugin no longer has a strategy '%s'", request->strategy);
    const Task *task = &request->task;
    /* The oracle is all that most stages need, and the rest is slow to make. */
    AnswerKey key = {0};
    bool replays = task->stage == STAGE_REPLAY || task->stage == STAGE_REPLAY_LONG;
    bool ok = (replays ? answer_key_open(&key, &task->game, task->seed, error)
                       : (key.oracle = oracle_for(&task->game, error)) != NULL) &&
              examine(strategy, &key, task, link->current, &reply->result, &link->progress, error);
    answer_key_close(&key);
    return ok;
}

bool plugin_worker(char **arguments, Error *error)
{
    (void)arguments;
    PluginRequest request;
    WorkerLink link;
    if (!worker_begin(&request, sizeof request, &link, error))
        return false;
    PluginReply reply = {0};
    Error fault;
    if (!answer(&request, &link, &reply, &fault)) {
        reply.result.status = STATUS_ERROR;
        TEXT_SET(reply.result.reason, "%s", fault.message);
    }
    return worker_reply(&reply, sizeof reply, error);
}
