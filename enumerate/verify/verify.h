/* Verifying strategies and coin solvers: which stages run, and what their results mean. */
#pragma once

#include "core/coins/solver.h"
#include "enumerate/cluster.h"
#include "enumerate/verify/examine.h"

/* plan.c: choosing how a board is to be verified, from its size. */

typedef struct {
    bool method_given; /* otherwise it is chosen by size */
    Method method;
    bool may_sample;  /* sample a board whose proof is long, instead of starting or refusing it */
    uint64_t samples; /* random games in a sample, or 0 for the default */
    uint64_t seed;
    int max; /* the coin range */
    unsigned cpu;
    int jobs;
    const Cluster *cluster; /* NULL on one machine */
} VerifyOptions;

/* Fails at once, with the size, if the board is too large for the method. Sets `seconds` to about
 * how long one strategy takes if that is long enough to mention, or else to 0. */
bool plan_method(const Game *game, const VerifyOptions *options, Method *method, double *seconds,
                 Error *error);

/* Whether STAGE_ORDERS takes no more than some seconds on this board. */
bool orders_are_walkable(const Oracle *oracle);

/* board.c: verifying a win-detection strategy on a board. */

/* What all the strategies on one board share. */
typedef struct {
    Game game;
    VerifyOptions options;
    Method method;
    Count sequences; /* what a merge covers */
    AnswerKey key;
} BoardVerifier;

/* Call board_verifier_close in every case. */
bool board_verifier_open(BoardVerifier *verifier, const Game *game, const VerifyOptions *options,
                         const Progress *progress, Error *error);
void board_verifier_close(BoardVerifier *verifier);

/* A strategy, and the way to examine it: here, or in a child process if it is a plugin's. */
typedef struct Candidate {
    const char *name;
    const void *context;
    bool (*examine)(const struct Candidate *self, const AnswerKey *key, const Task *task,
                    StageResult *result, const Progress *progress, Error *error);
} Candidate;

Candidate candidate_in_process(const everyply_strategy *strategy);

/* A wrong strategy does not make this fail; the verification reports it. */
bool verify_candidate(const BoardVerifier *verifier, const Candidate *candidate,
                      Verification *verification, const Progress *progress, Error *error);

/* coins.c: verifying a coin solver on every pair. */

bool verify_coin_solver(const Game *game, const CoinSolver *solver, const VerifyOptions *options,
                        Verification *verification, const Progress *progress, Error *error);
