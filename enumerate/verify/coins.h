/* Verifying a coin solver on every pair. */
#pragma once

#include "core/coins/solver.h"
#include "enumerate/verify/plan.h"

bool verify_coin_solver(const Game *game, const CoinSolver *solver, const VerifyOptions *options,
                        Verification *verification, const Progress *progress, Error *error);
