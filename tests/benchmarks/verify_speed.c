/* How many bare walks of the tic-tac-toe tree it takes to verify every strategy on one thread. */
#include <math.h>
#include <stdio.h>

#include "core/base/cpu.h"
#include "core/strategies/strategies.h"
#include "enumerate/verify/verify.h"

enum { ROUNDS = 30, WALKS_PER_ROUND = 10, SEQUENCES = 549945 };

static bool has_line[512];

static unsigned bare_walk(unsigned own, unsigned other)
{
    unsigned sequences = 0;
    for (unsigned empty = 511 & ~(own | other); empty; empty &= empty - 1) {
        unsigned marks = own | (empty & -empty);
        sequences += 1 + (has_line[marks] ? 0 : bare_walk(other, marks));
    }
    return sequences;
}

static bool verify_all(Error *error)
{
    Game game = game_tictactoe();
    VerifyOptions options = {.cpu = cpu_features(), .jobs = 1};
    BoardVerifier verifier;
    bool ok = board_verifier_open(&verifier, &game, &options, NULL, error);
    for (const everyply_strategy *const *strategy = builtin_strategies; ok && *strategy;
         strategy++) {
        Candidate candidate = candidate_in_process(*strategy);
        Verification verification;
        ok = verify_candidate(&verifier, &candidate, &verification, NULL, error) &&
             (verification.status == STATUS_PASS || FAIL(error, "%s did not pass", candidate.name));
    }
    board_verifier_close(&verifier);
    return ok;
}

int main(void)
{
    for (Marks marks = 0; marks < LENGTH(has_line); marks++)
        has_line[marks] = reference_has_line(game_tictactoe().shape, marks);
    double walk = INFINITY;
    double verification = INFINITY;
    Error error = {"the bare walk miscounted"};
    bool ok = true;
    for (int round = 0; ok && round < ROUNDS; round++) {
        for (int i = 0; ok && i < WALKS_PER_ROUND; i++) {
            double start = clock_seconds();
            ok = bare_walk(0, 0) == SEQUENCES;
            walk = fmin(walk, clock_seconds() - start);
        }
        double start = clock_seconds();
        ok = ok && verify_all(&error);
        verification = fmin(verification, clock_seconds() - start);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("bare walk %.2f ms, all strategies %.1f ms: %.1f walks\n", 1e3 * walk,
           1e3 * verification, verification / walk);
    return 0;
}
