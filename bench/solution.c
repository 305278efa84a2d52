#include "bench/solution.h"

#include <stdlib.h>

WorkloadKind problem_workload(Problem problem)
{
    static const WorkloadKind kinds[] = {[PROBLEM_MOVES] = WORKLOAD_GAMES,
                                         [PROBLEM_COINS] = WORKLOAD_PAIRS,
                                         [PROBLEM_VALID] = WORKLOAD_BOARDS,
                                         [PROBLEM_BESTMOVE] = WORKLOAD_TURNS};
    return kinds[problem];
}

static bool make_room(TimedCases *cases, size_t count, Error *error)
{
    cases->count = count;
    for (Order order = 0; order < ORDER_COUNT; order++)
        if (!(cases->questions[order] = allocate(count, sizeof(Question), error)))
            return false;
    return true;
}

static Question workload_question(const Workload *workload, size_t index)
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
    return (Question){request_from(&input), (uint16_t)(1U << answer)};
}

static bool copy_workloads(TimedCases *cases, const Trial *trial, WorkloadKind kind, Error *error)
{
    Workload workloads[ORDER_COUNT];
    bool ok =
        workloads_make(trial, kind, workloads, error) && make_room(cases, workloads->count, error);
    for (Order order = 0; ok && order < ORDER_COUNT; order++)
        for (size_t i = 0; i < cases->count; i++)
            cases->questions[order][i] = workload_question(&workloads[order], i);
    workloads_free(workloads);
    return ok;
}

/* For the problems that no built-in strategy solves. */
static bool copy_questions(TimedCases *cases, const Trial *trial, Problem problem, Error *error)
{
    Questions questions;
    bool ok = questions_open(&questions, problem, trial->max, error) &&
              make_room(cases, questions.count, error);
    Random random = random_stream(trial->seed, (uint64_t)trial->process);
    for (size_t i = 0; ok && i < cases->count; i++) {
        Question *shuffled = cases->questions[ORDER_SHUFFLED];
        size_t place = random_below(&random, i + 1);
        shuffled[i] = shuffled[place];
        shuffled[place] = cases->questions[ORDER_NATURAL][i] = questions_at(&questions, i);
    }
    questions_close(&questions);
    return ok;
}

bool timed_cases_make(TimedCases *cases, const Trial *trial, Problem problem, Error *error)
{
    *cases = (TimedCases){0};
    WorkloadKind kind = problem_workload(problem);
    return kind < STRATEGY_WORKLOADS ? copy_workloads(cases, trial, kind, error)
                                     : copy_questions(cases, trial, problem, error);
}

void timed_cases_free(TimedCases *cases)
{
    for (Order order = 0; order < ORDER_COUNT; order++)
        free(cases->questions[order]);
}

static bool sample_solution(void *context, const Trial *trial, Scoreboard *board,
                            const Progress *progress, Error *error)
{
    Solution *solution = context;
    const Language *language = solution->language;
    const Verification *verification = &solution->verification;
    if (trial->process == 0 && *language->compile_library &&
        !solution_compile(solution, language->compile_library, progress, error))
        return false;
    if (verification->status != STATUS_PASS)
        return true;
    Lap lap = {0};
    if (!(language->timer ? time_in_driver : time_in_worker)(solution, trial, &lap, progress,
                                                             error))
        return false;
    if (*lap.fault) {
        char reason[sizeof verification->reason];
        TEXT_SET(reason, "it passed every case, but while it was being timed %s", lap.fault);
        solution_settle(solution, STATUS_ERROR, reason);
        return true;
    }
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Measurement measurement = {.strategy = verification->strategy,
                                   .timer = lap.timer,
                                   .workload = problem_workload(verification->problem),
                                   .order = order,
                                   .sample = lap.samples[order]};
        if (!scoreboard_add(board, &measurement, error))
            return false;
    }
    return true;
}

Entrant solution_entrant(Solution *solution)
{
    return (Entrant){.context = solution, .sample = sample_solution};
}
