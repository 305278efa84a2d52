#include "enumerate/verify/verify.h"

#include <stdlib.h>

#include "core/coins/reference.h"
#include "enumerate/parallel.h"

/* The reference goes a row at a time, and the threads share each row in pieces. */
enum { PIECE = 256 };

typedef struct {
    const Game *game;
    ReadySolver solver;
    uint32_t max, x;
    const Grundy *values; /* the reference's, by y */
    StageResult *results; /* one per worker */
} CoinRow;

static void check_piece(void *context, uint64_t piece, int worker)
{
    const CoinRow *row = context;
    uint32_t first = 1 + (uint32_t)piece * PIECE;
    uint32_t count = MIN(PIECE, row->max + 1 - first);
    Pair pairs[PIECE];
    uint8_t actual[PIECE] = {0};
    for (uint32_t i = 0; i < PIECE; i++)
        pairs[i] = (Pair){row->x, first + i};
    row->solver.loop(row->solver.take, pairs, count, actual);

    StageResult *result = &row->results[worker];
    result->checks += count;
    for (uint32_t i = 0; i < count; i++) {
        Outcome expected = grundy_winner(row->values[first + i]);
        if (actual[i] != expected &&
            stage_result_count_failure(result,
                                       &(Input){.kind = INPUT_PAIR, .x = row->x, .y = first + i})) {
            result->expected = short_text("%s", outcome_name(row->game, expected));
            result->actual = short_text("%s", outcome_name(row->game, actual[i] % OUTCOME_COUNT));
        }
    }
}

/* The cases start at (1, 1). */
static bool check_rows(CoinRow *row, int jobs, const Progress *progress, Error *error)
{
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, row->game, (Pair){row->max, row->max}, error);
    for (row->x = 0; ok && row->x <= row->max; row->x++) {
        row->values = coin_sweep_next(&sweep);
        Progress part = progress_step(progress, NULL, row->x, row->max + 1);
        ok = !row->x ||
             parallel_for(jobs, (row->max + PIECE - 1) / PIECE, check_piece, row, &part, error);
    }
    coin_sweep_close(&sweep);
    return ok;
}

bool verify_coin_solver(const Game *game, const CoinSolver *solver, const VerifyOptions *options,
                        Verification *verification, const Progress *progress, Error *error)
{
    *verification = (Verification){.game = *game, .problem = COIN_PROBLEM, .method = METHOD_WALK};
    TEXT_SET(verification->strategy, "%s", solver->name);
    CoinRow row = {.game = game, .max = (uint32_t)options->max};
    if (!coin_solver_prepare(solver, game, &row.solver, error))
        return false;
    if (!row.solver.loop) {
        verification_settle(verification, FINDING_DECLINED);
        TEXT_SET(verification->reason, "%s", row.solver.declined);
        return true;
    }
    int jobs = solver->cubic ? options->jobs : 1; /* A quick row does not repay a thread. */
    row.results = allocate((size_t)jobs, sizeof *row.results, error);
    bool ok = row.results && check_rows(&row, jobs, progress, error);
    StageResult sum = {0};
    for (int worker = 0; ok && worker < jobs; worker++)
        stage_result_add(&sum, &row.results[worker]);
    free(row.results);
    verification->cases = verification->checks = sum.checks;
    if (sum.failures)
        stage_result_fail(&sum, "", "pairs", verification);
    else if (sum.checks > 0)
        verification->status = STATUS_PASS;
    return ok;
}
