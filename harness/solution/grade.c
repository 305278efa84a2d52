/* Trying a solution on every case, and saying what was found. */
#include <stdlib.h>
#include <string.h>

#include "harness/solution/driver_run.h"

typedef struct {
    Solution *solution;
    FirstPass pass;
    Diagnosis diagnosis;
    bool same_answer; /* it has given one answer to every failed case so far */
    Progress after;   /* for all that follows the run of every case */
} Grading;

static Request ask(void *context, uint64_t index)
{
    const Grading *grading = context;
    return test_cases_request(&grading->pass.tests, index);
}

void solution_set_counterexample(Solution *solution, const Call *call)
{
    const Problem *problem = solution->entry.problem;
    Verification *verification = &solution->verification;
    solution->counterexample_index = call->index;
    verification->counterexample = request_input(problem, &call->test.request);
    TEXT_SET(verification->expected, "%s", test_case_expected(problem, &call->test).text);
}

static void mark(void *context, uint64_t index, const char *answer)
{
    Grading *grading = context;
    Solution *solution = grading->solution;
    Verification *verification = &solution->verification;
    const Problem *problem = grading->pass.tests.problem;
    TestCase test = test_cases_at(&grading->pass.tests, index);
    int known = answer_read(problem, answer);
    verification->checks++;
    if (test_case_accepts(&test, known)) {
        if (grading->pass.given)
            grading->pass.given[index] = (uint16_t)(1U << known);
        return;
    }

    const char *actual = answer_shown(problem, answer);
    if (verification->failures++ > 0 && strcmp(actual, verification->actual) != 0)
        grading->same_answer = false;
    if (index < REMEMBERED_CASES)
        solution->wrong[index / 64] |= (uint64_t)1 << index % 64;
    diagnosis_add(&grading->diagnosis, &test);
    Input input = request_input(problem, &test.request);
    if (input_precedes(&input, &verification->counterexample)) {
        solution_set_counterexample(solution, &(Call){.index = index, .test = test});
        TEXT_SET(verification->actual, "%s", actual);
    }
}

/* Stored boards have dots for their empty cells, which a solution would not understand. */
void solution_settle_fault(Solution *solution, Finding finding)
{
    Verification verdict = solution->verification;
    Request request = request_from(&verdict.counterexample);
    if (verdict.counterexample.kind == INPUT_BOARD && strchr(request.text, ' '))
        TEXT_APPEND(verdict.reason, "\nthe input below, as the function gets it:\n  %s",
                    request_spell(solution->entry.problem, &request).text);
    solution_settle(solution, finding, verdict.reason);
}

/* Most counterexamples fail alone in a fresh process, and need nothing more said. */
static bool append_cause(Grading *grading, Error *error)
{
    Solution *solution = grading->solution;
    uint64_t last = solution->counterexample_index;
    Call alone = {.index = last, .test = test_cases_at(&grading->pass.tests, last)};
    Attempt attempt = {.calls = &alone, .count = 1};
    Calls calls = {0};
    bool ok =
        attempt_run(&attempt, solution, &grading->after, error) &&
        ((attempt.failed && !solution_may_use_chance(solution)) ||
         (calls_add(&calls, &grading->pass.tests, last - MIN(last, REMEMBERED_CASES), last + 1,
                    error) &&
          solution_reproduce(solution, calls.items, calls.count, false, &grading->after, error)));
    free(calls.items);
    return ok;
}

static bool settle_failure(Grading *grading, Error *error)
{
    Verification *verdict = &grading->solution->verification;
    TEXT_SET(verdict->reason, "wrong on %s of %s cases", count_grouped(verdict->failures).text,
             count_grouped(verdict->cases).text);
    bool ok = diagnosis_append(&grading->diagnosis, &grading->pass.tests, verdict->reason,
                               sizeof verdict->reason, &grading->after, error);
    if (grading->same_answer && verdict->failures > 1)
        TEXT_APPEND(verdict->reason, "\nit answers %s to each of them", verdict->actual);
    ok = ok && append_cause(grading, error);
    solution_settle_fault(grading->solution, FINDING_WRONG_ANSWER);
    return ok;
}

/* The cause may be any case that a command was sent and did not answer. If none of them breaks a
 * fresh process, the first is kept. */
static bool narrow_crashed_case(Grading *grading, DriverRun *run, Error *error)
{
    Calls calls = {0};
    uint64_t survived = 0;
    bool ok = calls_add(&calls, &grading->pass.tests, run->crashed_case,
                        MIN(run->asked, run->crashed_case + REMEMBERED_CASES), error) &&
              find_crashed_call(grading->solution, calls.items, &survived, calls.count + 1,
                                &grading->after, error);
    run->crashed_case += survived < calls.count ? survived : 0;
    free(calls.items);
    return ok;
}

static bool settle_error(Grading *grading, DriverRun *run, Error *error)
{
    Solution *solution = grading->solution;
    Verification *verdict = &solution->verification;
    forget_answers(verdict); /* Buffering makes the counts vary. */
    TEXT_SET(verdict->reason, "%s", run->fault);
    bool ok = true;
    if (run->crashed_case != NO_CASE) {
        ok = solution->language || run->hit_limit || narrow_crashed_case(grading, run, error);
        TestCase test = test_cases_at(&grading->pass.tests, run->crashed_case);
        solution_set_counterexample(solution, &(Call){.index = run->crashed_case, .test = test});
        ok = ok && (run->hit_limit || append_cause(grading, error));
        if (!solution->language && run->hit_limit)
            TEXT_APPEND(verdict->reason,
                        "\nthe input below is the first without an answer; if the command "
                        "buffers its output, the cause may be a later one");
    }
    solution_settle_fault(solution, run->finding);
    return ok;
}

static bool try_every_case(Grading *grading, const Progress *progress, Error *error)
{
    Solution *solution = grading->solution;
    Verification *verification = &solution->verification;
    DriverRun run = {
        .count = grading->pass.tests.count, .context = grading, .ask = ask, .mark = mark};
    Progress in_order = progress_part(progress, NULL, 0, 2.0 / 3);
    Progress again = progress_part(progress, NULL, 2.0 / 3, 1);
    double start = clock_seconds();
    if (!driver_run(&run, solution, &in_order, error))
        return false;
    grading->pass.seconds = clock_seconds() - start;
    if (!solution_is_unsettled(solution))
        return true;
    solution->seconds = run.seconds;
    solution->hit_limit = run.hit_limit && !run.complete;
    if (!run.complete)
        return settle_error(grading, &run, error);
    if (solution->language && !run.right_kind) {
        solution_settle_other_form(
            solution, short_text("it gives answers such as %.36s", verification->actual).text);
        return true;
    }
    verification->cases = run.count;
    if (verification->failures)
        return settle_failure(grading, error);
    if (!solution_recheck(solution, &grading->pass, &again, error))
        return false;
    char note[256] = "";
    if (*run.late_fault.text)
        TEXT_SET(note, "every answer was right, but after the last one it %s", run.late_fault.text);
    if (solution_is_unsettled(solution))
        solution_settle(solution, FINDING_NONE, note);
    return true;
}

static bool grade_built(Solution *solution, const Progress *progress, Error *error)
{
    if (!solution_is_unsettled(solution))
        return true;
    Grading grading = {
        .solution = solution, .same_answer = true, .after = progress_part(progress, NULL, 1, 1)};
    diagnosis_begin(&grading.diagnosis, solution->entry.problem);
    solution->wrong = allocate(REMEMBERED_CASES / 64, sizeof *solution->wrong, error);
    bool ok = solution->wrong &&
              test_cases_open(&grading.pass.tests, solution->entry.problem, solution->max, error);
    if (ok && solution->entry.problem->several_right)
        ok = (grading.pass.given = allocate(grading.pass.tests.count, sizeof(uint16_t), error)) !=
             NULL;
    ok = ok && try_every_case(&grading, progress, error);
    free(grading.pass.given);
    test_cases_close(&grading.pass.tests);
    return ok;
}

/* Where the sanitizers may have stopped it, it is graded again without them. */
bool solution_grade(Solution *solution, const Progress *progress, Error *error)
{
    Progress building = progress_part(progress, NULL, 0, 0);
    if (solution_is_unsettled(solution) && !solution_build(solution, &building, error))
        return false;
    Solution untried = *solution;
    if (!grade_built(solution, progress, error))
        return false;
    if (solution->sanitizers_hindered) {
        free(solution->wrong);
        free(solution->failing_run.items);
        *solution = untried;
        if (!solution_rebuild_unsanitized(solution, &building, error) ||
            !grade_built(solution, progress, error))
            return false;
    }
    solution_add_doubts(solution, NULL, &solution->verification);
    Progress after = progress_part(progress, NULL, 1, 1);
    return solution_excuse(solution, &after, error);
}
