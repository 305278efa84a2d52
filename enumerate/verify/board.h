/* Verifying win-detection strategies on a board: which stages run, and what their results mean.
 */
#pragma once

#include "enumerate/verify/plan.h"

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
