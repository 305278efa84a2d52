/* Trying a solution on every case, and saying what was found. */
#include <string.h>

#include "harness/solution/driver_run.h"

typedef struct {
    Solution *solution;
    TestCases tests;
    uint64_t first; /* the case that the driver starts from */
    Diagnosis diagnosis;
    bool same_answer; /* it has given one answer to every failed case so far */
    Progress after;   /* for all that follows the run of every case */
} Grading;

static Request ask(void *context, uint64_t index)
{
    const Grading *grading = context;
    return test_cases_request(&grading->tests, grading->first + index);
}

static TestCase set_counterexample(Grading *grading, uint64_t index)
{
    Verification *verification = &grading->solution->verification;
    TestCase test = test_cases_at(&grading->tests, index);
    grading->solution->counterexample_index = index;
    verification->counterexample = request_input(grading->tests.problem, &test.request);
    TEXT_SET(verification->expected, "%s", test_case_expected(grading->tests.problem, &test).text);
    return test;
}

static void mark(void *context, uint64_t index, const char *answer)
{
    Grading *grading = context;
    Solution *solution = grading->solution;
    Verification *verification = &solution->verification;
    const Problem *problem = grading->tests.problem;
    TestCase test = test_cases_at(&grading->tests, index);
    int known = answer_read(problem, answer);
    verification->checks++;
    if (test_case_accepts(&test, known))
        return;

    const char *actual = known >= 0 ? problem->answers[known] : *answer ? answer : "(nothing)";
    if (verification->failures++ > 0 && strcmp(actual, verification->actual) != 0)
        grading->same_answer = false;
    if (index < REMEMBERED_CASES)
        solution->wrong[index / 64] |= (uint64_t)1 << index % 64;
    diagnosis_add(&grading->diagnosis, &test);
    Input input = request_input(problem, &test.request);
    if (input_precedes(&input, &verification->counterexample)) {
        (void)set_counterexample(grading, index);
        TEXT_SET(verification->actual, "%s", actual);
    }
}

/* Stored boards have dots for their empty cells, which a solution would not understand. */
static void append_argument(const Problem *problem, const TestCase *test, char *reason, size_t size)
{
    if (problem->argument == INPUT_BOARD && strchr(test->request.text, ' '))
        text_append(reason, size, "\nthe input below, as the function gets it: %s",
                    request_spell(problem, &test->request).text);
}

#define KEEPS_STATE                                                                                \
    "\nit keeps state between calls (or answers at random): alone in a fresh process, it gets "    \
    "the input below right"

static bool settle_failure(Grading *grading, Error *error)
{
    Solution *solution = grading->solution;
    const Verification *verification = &solution->verification;
    char reason[sizeof verification->reason];
    TEXT_SET(reason, "wrong on %s of %s cases", count_grouped(verification->failures).text,
             count_grouped(verification->cases).text);
    if (!diagnosis_append(&grading->diagnosis, &grading->tests, reason, sizeof reason,
                          &grading->after, error))
        return false;
    if (grading->same_answer && verification->failures > 1)
        TEXT_APPEND(reason, "\nit answers %s to each of them", verification->actual);
    TestCase test = test_cases_at(&grading->tests, solution->counterexample_index);
    bool right_alone = false;
    if (!driver_try(solution, &test, 1, &right_alone, &grading->after, error))
        return false;
    if (right_alone)
        TEXT_APPEND(reason, KEEPS_STATE);
    append_argument(grading->tests.problem, &test, reason, sizeof reason);
    solution_settle(solution, STATUS_FAIL, reason);
    return true;
}

static void ignore(void *context, uint64_t index, const char *answer)
{
    (void)context, (void)index, (void)answer;
}

/* A command that dies takes its buffered answers with it, so the cause may be any case that it was
 * sent and did not answer. Halve them until one is left; if none breaks it, keep the first. */
static bool narrow_crashed_case(Grading *grading, DriverRun *run, Error *error)
{
    uint64_t end = run->asked;
    bool broke = false;
    for (grading->first = run->crashed_case; grading->first + broke < end;) {
        uint64_t count = MAX(1, (end - grading->first) / 2);
        DriverRun half = {.count = count, .context = grading, .ask = ask, .mark = ignore};
        if (!driver_run(&half, grading->solution, &grading->after, error))
            return false;
        if (half.complete)
            grading->first += count;
        else
            end = grading->first + count;
        broke |= !half.complete;
    }
    if (broke)
        run->crashed_case = grading->first;
    return true;
}

static bool settle_error(Grading *grading, DriverRun *run, Error *error)
{
    Solution *solution = grading->solution;
    Verification *verification = &solution->verification;
    verification->counterexample = (Input){0};
    *verification->expected = *verification->actual = '\0';
    verification->failures = verification->checks = 0; /* Buffering makes these counts vary. */
    char reason[sizeof verification->reason];
    TEXT_SET(reason, "%s", run->fault);
    for (size_t length = strlen(reason); length > 0 && reason[length - 1] == '\n';)
        reason[--length] = '\0';
    if (run->crashed_case != NO_CASE) {
        if (!solution->language && !run->hit_limit && !narrow_crashed_case(grading, run, error))
            return false;
        TestCase test = set_counterexample(grading, run->crashed_case);
        bool right_alone = false;
        if (!run->hit_limit &&
            !driver_try(solution, &test, 1, &right_alone, &grading->after, error))
            return false;
        if (right_alone)
            TEXT_APPEND(reason, KEEPS_STATE);
        if (!solution->language && run->hit_limit)
            TEXT_APPEND(reason, "\nthe input below is the first without an answer; if the command "
                                "buffers its output, the cause may be a later one");
        append_argument(grading->tests.problem, &test, reason, sizeof reason);
    }
    solution_settle(solution, STATUS_ERROR, reason);
    return true;
}

static bool try_every_case(Grading *grading, const Progress *progress, Error *error)
{
    Solution *solution = grading->solution;
    Verification *verification = &solution->verification;
    DriverRun run = {.count = grading->tests.count, .context = grading, .ask = ask, .mark = mark};
    if (!driver_run(&run, solution, progress, error))
        return false;
    if (!solution_is_unsettled(solution))
        return true;
    solution->seconds = run.seconds;
    solution->hit_limit = run.hit_limit && !run.complete;
    if (!run.complete)
        return settle_error(grading, &run, error);
    verification->cases = run.count;
    if (verification->failures)
        return settle_failure(grading, error);
    solution_settle(solution, STATUS_PASS, "");
    return true;
}

bool solution_grade(Solution *solution, const Progress *progress, Error *error)
{
    Progress building = progress_part(progress, NULL, 0, 0);
    if (solution_is_unsettled(solution) && !solution_build(solution, &building, error))
        return false;
    if (!solution_is_unsettled(solution))
        return true;
    Grading grading = {
        .solution = solution, .same_answer = true, .after = progress_part(progress, NULL, 1, 1)};
    diagnosis_begin(&grading.diagnosis, solution->entry.problem);
    solution->wrong = allocate(REMEMBERED_CASES / 64, sizeof *solution->wrong, error);
    bool ok = solution->wrong &&
              test_cases_open(&grading.tests, solution->entry.problem, solution->max, error) &&
              try_every_case(&grading, progress, error);
    test_cases_close(&grading.tests);
    return ok;
}
