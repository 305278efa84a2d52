#include "cli/job/internal.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "cli/output.h"
#include "cli/terminal.h"
#include "enumerate/parallel.h"

/* A submission takes far too long to be a unit of parallel_for. Each unit is a lane instead, which
 * takes submissions until there are none, and the one on the caller's thread draws the bar. */
typedef struct {
    SubmissionSet *set;
    Progress bar;
    atomic_size_t next, finished;
    atomic_bool stopping;
    Error error; /* This is set by the lane that set `stopping`. */
} GradingQueue;

static void stop(GradingQueue *queue, const Error *error)
{
    if (!atomic_exchange(&queue->stopping, true))
        queue->error = *error;
}

static bool goes_on(void *context, const char *task, double done)
{
    (void)task, (void)done;
    return !((GradingQueue *)context)->stopping && !terminal_interrupted();
}

static bool draw(void *context, const char *task, double done)
{
    GradingQueue *queue = context;
    Error error;
    if (!progress_report(&queue->bar, ((double)queue->finished + done) / (double)queue->set->count,
                         &error))
        stop(queue, &error);
    return goes_on(queue, task, done);
}

static void run_lane(void *context, uint64_t unit, int worker)
{
    (void)unit;
    GradingQueue *queue = context;
    SubmissionSet *set = queue->set;
    Progress progress = {.report = worker == 0 ? draw : goes_on, .context = queue, .to = 1};
    for (size_t i = queue->next++; i < set->count && !queue->stopping; i = queue->next++) {
        Error error;
        if (!submission_check(&set->items[i], &set->settings.checking, &progress, &error))
            stop(queue, &error);
        queue->finished++;
    }
    while (worker == 0 && draw(queue, NULL, 0) && queue->finished < set->count)
        (void)nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

bool grading_do(SubmissionSet *set, Error *error)
{
    size_t count = set->count;
    int jobs = set->settings.jobs;
    ShortText task = short_text("verifying %zu submission%s", count, plural(count));
    GradingQueue queue = {.set = set, .bar = terminal_progress(task.text)};
    if (!parallel_for(jobs, MIN((size_t)jobs, count), run_lane, &queue, NULL, error))
        return false;
    if (queue.stopping)
        *error = queue.error;
    return !queue.stopping;
}

/* No name or spelling here needs escaping. */
static void print_test(FILE *out, const Problem *problem, const TestCase *test)
{
    const char *open = problem->several_right ? "[" : problem->answer == ANSWER_STRING ? "\"" : "";
    fprintf(out, "{\"problem\":\"%s\",\"input\":%s,\"expected\":%s", problem->name,
            request_spell(problem, &test->request).text, open);
    FOR_EACH_CELL (answer, test->accepted)
        fprintf(out, "%s%s", answer == first_cell(test->accepted) ? "" : ",",
                problem->answers[answer]);
    fprintf(out, "%s}\n", problem->several_right ? "]" : open);
}

bool grading_write_tests(const SubmissionSet *set, Error *error)
{
    const char *path = set->settings.write_tests;
    Output output;
    if (!output_open(&output, path, error))
        return false;
    size_t written = 0;
    bool ok = true;
    SolutionList solutions = {0};
    FOR_EACH (check, set)
        FOR_EACH (row, &check->rows)
            if (ok && row->runner && !*row->form.call)
                ok = LIST_ADD(&solutions, row->runner, error);
    for (size_t i = 0; ok && problems[i]; i++) {
        const Problem *problem = problems[i];
        Progress progress = terminal_progress("choosing tests");
        MinimalTests minimal;
        ok = minimal_tests_find(&minimal, problem, &solutions, &progress, error);
        terminal_clear();
        FOR_EACH (call, &minimal.calls)
            print_test(output.writer.out, problem, &call->test);
        FOR_EACH (name, &minimal.escaped)
            terminal_say("No short list of tests catches %s: it fails only after many calls, or "
                         "at random.",
                         *name);
        written += minimal.calls.count;
        minimal_tests_free(&minimal);
    }
    free(solutions.items);
    if (!output_close(&output, ok, error))
        return false;
    terminal_say("Wrote %zu test%s to %s. They are for solutions in LeetCode's form only.", written,
                 plural(written), path);
    return true;
}
