#include "enumerate/verify/coins.h"

#include <stdlib.h>

#include "core/coins/reference.h"
#include "enumerate/parallel.h"

/* The reference goes a row at a time; the threads share a band of rows in pieces. */
enum { BAND_ROWS = 16, PIECE = 1024 };

typedef struct {
    const Game *game;
    ReadySolver solver;
    uint32_t max, pieces_per_row;
    uint32_t first_x;
    uint8_t *winners;   /* the reference's, for each row of the band, from y = 1 */
    Evidence *evidence; /* one per worker */
} Band;

static void check_piece(void *context, uint64_t unit, int worker)
{
    const Band *band = context;
    uint32_t row = (uint32_t)(unit / band->pieces_per_row);
    uint32_t skipped = (uint32_t)(unit % band->pieces_per_row) * PIECE;
    uint32_t count = MIN(PIECE, band->max - skipped);
    const uint8_t *expected = band->winners + (size_t)row * band->max + skipped;
    Pair pairs[PIECE];
    uint8_t actual[PIECE] = {0};
    for (uint32_t i = 0; i < PIECE; i++)
        pairs[i] = (Pair){band->first_x + row, 1 + skipped + i};
    band->solver.loop(band->solver.take, pairs, count, actual);

    Evidence *evidence = &band->evidence[worker];
    evidence->checks += count;
    for (uint32_t i = 0; i < count; i++) {
        if (actual[i] == expected[i])
            continue;
        evidence->failures++;
        Input input = {.kind = INPUT_PAIR, .x = pairs[i].x, .y = pairs[i].y};
        if (input_precedes(&input, &evidence->counterexample)) {
            evidence->counterexample = input;
            evidence->expected = word("%s", outcome_name(band->game, expected[i]));
            evidence->actual = word("%s", outcome_name(band->game, actual[i] % OUTCOME_COUNT));
        }
    }
}

static bool check_bands(Band *band, int jobs, const Progress *progress, Error *error)
{
    uint32_t max = band->max;
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, band->game, (Pair){max, max}, error);
    if (ok)
        (void)coin_sweep_next(&sweep); /* x = 0 is no case */
    for (band->first_x = 1; ok && band->first_x <= max; band->first_x += BAND_ROWS) {
        uint32_t rows = MIN(BAND_ROWS, max + 1 - band->first_x);
        for (size_t row = 0; row < rows; row++) {
            const Grundy *values = coin_sweep_next(&sweep);
            for (size_t y = 1; y <= max; y++)
                band->winners[row * max + y - 1] = (uint8_t)grundy_winner(values[y]);
        }
        Progress part = progress_part(progress, NULL, (band->first_x - 1.0) / max,
                                      (band->first_x - 1.0 + rows) / max);
        ok = parallel_for(jobs, (uint64_t)rows * band->pieces_per_row, check_piece, band, &part,
                          error);
    }
    coin_sweep_close(&sweep);
    return ok;
}

static void conclude(const Evidence *evidence, Verification *verification)
{
    verification->cases = verification->checks = evidence->checks;
    if (evidence->failures == 0)
        return;
    verification->status = STATUS_FAIL;
    verification->failures = evidence->failures;
    verification->counterexample = evidence->counterexample;
    TEXT_SET(verification->reason, "wrong on %s of %s pairs",
             count_grouped(evidence->failures).text, count_grouped(evidence->checks).text);
    TEXT_SET(verification->expected, "%s", evidence->expected.text);
    TEXT_SET(verification->actual, "%s", evidence->actual.text);
}

bool verify_coin_solver(const Game *game, const CoinSolver *solver, const VerifyOptions *options,
                        Verification *verification, const Progress *progress, Error *error)
{
    *verification = (Verification){.game = *game, .problem = PROBLEM_COINS, .method = METHOD_WALK};
    TEXT_SET(verification->strategy, "%s", solver->name);
    uint32_t max = (uint32_t)options->max;
    Band band = {.game = game, .max = max, .pieces_per_row = (max + PIECE - 1) / PIECE};
    if (!coin_solver_prepare(solver, game, &band.solver, error))
        return false;
    if (!band.solver.loop) {
        verification->status = STATUS_SKIPPED;
        TEXT_SET(verification->reason, "%s", band.solver.declined);
        return true;
    }
    band.winners = allocate(BAND_ROWS, max, error);
    band.evidence = allocate((size_t)options->jobs, sizeof *band.evidence, error);
    bool ok = band.winners && band.evidence && check_bands(&band, options->jobs, progress, error);
    if (ok) {
        for (int worker = 1; worker < options->jobs; worker++)
            evidence_add(&band.evidence[0], &band.evidence[worker]);
        conclude(&band.evidence[0], verification);
    }
    free(band.winners);
    free(band.evidence);
    return ok;
}
