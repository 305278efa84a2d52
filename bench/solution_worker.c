/* Timing C and C++: the worker loads the solution with its driver, which drivers/native.h
 * describes, and measures it as it would a built-in strategy. */
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/internal.h"

typedef struct {
    TimingParams params;
    char problem[PROBLEM_NAME_SIZE];
    Scratch scratch;
} WorkerRequest;

bool time_in_worker(Solution *solution, const TimingParams *params, ProcessTiming *timing,
                    Turn *turn, const Progress *progress, Error *error)
{
    /* Measuring makes several passes over the cases, and LeetCode's C leaks by design. */
    enum { LEAK_ALLOWANCE = 5 };
    WorkerRequest request = {.params = *params, .scratch = solution->scratch};
    TEXT_SET(request.problem, "%s", solution->entry.problem->name);
    Workspace *workspace = solution->origin.workspace;
    ScratchPath folder = workspace_path(workspace, folder_of(solution->origin.file->path).text);
    WorkerCall call = {.name = "solution",
                       .request = &request,
                       .request_size = sizeof request,
                       .reply = timing,
                       .reply_size = sizeof *timing,
                       .limits = solution->limits,
                       .confined = &workspace->scratch,
                       .directory = folder.text,
                       .paused = turn_yield,
                       .context = turn};
    call.limits.seconds += solution->seconds; /* no heartbeat is sent during a slice */
    call.limits.memory *= LEAK_ALLOWANCE;
    if (!workspace_refresh(workspace, error) || !worker_call(&call, progress, error))
        return false;
    if (!call.answered) {
        TEXT_SET(timing->fault, "it ");
        worker_describe_fault(&call, timing->fault, sizeof timing->fault);
    }
    return true;
}

/* The rest runs in the worker. */

typedef struct {
    WorkerRequest request;
    TimedCases cases;
    bool (*reserve)(size_t count);
    void (*stage)(size_t slot, const char *request);
    void (*run)(size_t count, unsigned char *answers);
    Workload workloads[ORDER_COUNT];
} SolutionWorker;

static void stage(void *context, const Workload *workload, size_t first, size_t count)
{
    const SolutionWorker *worker = context;
    for (size_t slot = 0; slot < count; slot++)
        worker->stage(slot, worker->cases.tests[workload->order][first + slot].request.text);
}

static void run(void *context, const Workload *workload, size_t first, size_t count)
{
    const SolutionWorker *worker = context;
    worker->run(count, workload->answers + first);
}

static bool load(SolutionWorker *worker, Error *error)
{
    const Scratch *scratch = &worker->request.scratch;
    if (chdir(scratch->path) != 0 || setenv("TMPDIR", scratch->path, 1) != 0)
        return FAIL_ERRNO(error, "cannot enter %s", scratch->path);
    void *library = dlopen("./solution.so", RTLD_NOW);
    if (!library || !(worker->reserve = dlsym(library, "everyply_reserve")) ||
        !(worker->stage = dlsym(library, "everyply_stage")) ||
        !(worker->run = dlsym(library, "everyply_run")))
        return FAIL(error, "cannot load the solution: %s", dlerror());
    return worker->reserve(worker->cases.count) || FAIL(error, "out of memory");
}

/* A byte is the first letter of a string, or else a number. */
static bool is_right(const Problem *problem, const TestCase *test, uint8_t byte)
{
    if (problem->answer != ANSWER_STRING)
        return test_case_accepts(test, byte);
    return *problem->answers[first_cell(test->accepted)] == (char)byte;
}

/* A case may have several right answers, so they are checked here instead of by `measure`. */
static bool time_orders(SolutionWorker *worker, ProcessTiming *reply, const WorkerLink *link,
                        Error *error)
{
    const Problem *problem = problem_named(worker->request.problem);
    size_t count = worker->cases.count;
    TimedLoop loops[ORDER_COUNT];
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Workload *workload = &worker->workloads[order];
        *workload = (Workload){.kind = problem->workload, .order = order, .count = count};
        if (!(workload->expected = allocate(count, 1, error)) ||
            !(workload->answers = allocate(count, 1, error)))
            return false;
        loops[order] = (TimedLoop){.name = "the solution",
                                   .workload = workload,
                                   .context = worker,
                                   .run = run,
                                   .stage = stage,
                                   .unchecked = true};
    }
    if (!measure(&worker->request.params, loops, ORDER_COUNT, link, error))
        return false;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        reply->samples[order] = loops[order].sample;
        for (size_t i = 0; i < count; i++)
            if (!is_right(problem, &worker->cases.tests[order][i],
                          worker->workloads[order].answers[i]))
                TEXT_SET(reply->fault, WRONG_WHILE_TIMED);
    }
    return true;
}

bool solution_worker(char **arguments, Error *error)
{
    (void)arguments;
    static SolutionWorker worker; /* it lasts as long as the process */
    const WorkerRequest *request = &worker.request;
    WorkerLink link;
    ProcessTiming reply = {0};
    if (!worker_begin(&worker.request, sizeof worker.request, &link, error) ||
        !timed_cases_make(&worker.cases, &request->params, problem_named(request->problem),
                          error) ||
        !load(&worker, error) || !time_orders(&worker, &reply, &link, error) ||
        !worker_reply(&reply, sizeof reply, error))
        return false;
    _exit(EXIT_SUCCESS); /* the user's destructors and leaks are of no interest */
}
