#include "bench/internal.h"

#include <stdlib.h>

static bool make_room(TimedCases *cases, size_t count, Error *error)
{
    cases->count = count;
    for (Order order = 0; order < ORDER_COUNT; order++)
        if (!(cases->tests[order] = allocate(count, sizeof(TestCase), error)))
            return false;
    return true;
}

static TestCase workload_test_case(const Workload *workload, size_t index)
{
    Input input = {.kind = INPUT_PAIR};
    unsigned answer = workload->expected[index];
    if (workload->kind == WORKLOAD_PAIRS) {
        input.x = workload->pairs[index].x;
        input.y = workload->pairs[index].y;
    } else {
        input = (Input){.kind = INPUT_MOVES, .moves = playouts_moves(&workload->games, index)};
        answer = answer ? outcome_win((int)answer - 1) : OUTCOME_DRAW;
    }
    return (TestCase){request_from(&input), (uint16_t)(1U << answer)};
}

static bool copy_workloads(TimedCases *cases, const TimingParams *params, WorkloadKind kind,
                           Error *error)
{
    Workload workloads[ORDER_COUNT];
    bool ok =
        workloads_make(params, kind, workloads, error) && make_room(cases, workloads->count, error);
    for (Order order = 0; ok && order < ORDER_COUNT; order++)
        for (size_t i = 0; i < cases->count; i++)
            cases->tests[order][i] = workload_test_case(&workloads[order], i);
    workloads_free(workloads);
    return ok;
}

/* A problem that no built-in strategy solves is timed on all of its cases. */
static bool copy_test_cases(TimedCases *cases, const TimingParams *params, const Problem *problem,
                            Error *error)
{
    TestCases tests;
    bool ok = test_cases_open(&tests, problem, params->max, error) &&
              make_room(cases, tests.count, error);
    for (size_t i = 0; ok && i < cases->count; i++)
        cases->tests[ORDER_SHUFFLED][i] = cases->tests[ORDER_NATURAL][i] = test_cases_at(&tests, i);
    if (ok)
        shuffle_cases(params, cases->tests[ORDER_SHUFFLED], cases->count, sizeof(TestCase));
    test_cases_close(&tests);
    return ok;
}

bool timed_cases_make(TimedCases *cases, const TimingParams *params, const Problem *problem,
                      Error *error)
{
    *cases = (TimedCases){0};
    WorkloadKind kind = problem->workload;
    return kind < STRATEGY_WORKLOADS ? copy_workloads(cases, params, kind, error)
                                     : copy_test_cases(cases, params, problem, error);
}

void timed_cases_free(TimedCases *cases)
{
    for (Order order = 0; order < ORDER_COUNT; order++)
        free(cases->tests[order]);
}

/* It works on a copy of the solution, so that a new verdict reaches only `fault`. */
static bool sample_solution(const void *context, const TimingParams *params, TimingTable *table,
                            TimingFault *fault, Turn *turn, const Progress *progress, Error *error)
{
    Solution solution = *(const Solution *)context;
    const Language *language = solution.language;
    const Verification *row = &solution.verification;
    ProcessTiming timing = {0};
    bool ok = params->process > 0 || !*language->compile_library ||
              solution_compile(&solution, language->compile_library, progress, error);
    if (ok && solution_seems_right(&solution))
        ok = (language->timer ? time_in_driver : time_in_worker)(&solution, params, &timing, turn,
                                                                 progress, error);
    if (*timing.fault) {
        char reason[sizeof row->reason];
        TEXT_SET(reason, "it passed every case, but while it was being timed %s", timing.fault);
        solution_settle(&solution, FINDING_CRASH, reason);
    }
    if (!solution_seems_right(&solution)) {
        fault->finding = row->finding;
        TEXT_SET(fault->reason, "%s", row->reason);
    }
    for (Order order = 0; ok && !fault->finding && order < ORDER_COUNT; order++) {
        Measurement measurement = {.strategy = row->strategy,
                                   .timer =
                                       language->timer ? language->timer : TIMER_GOOGLE_BENCHMARK,
                                   .workload = solution.entry.problem->workload,
                                   .order = order,
                                   .sample = timing.samples[order]};
        ok = timing_table_add(table, &measurement, error);
    }
    return ok;
}

TimingSource solution_timing_source(const Solution *solution, size_t row)
{
    return (TimingSource){.context = solution, .row = row, .sample = sample_solution};
}
