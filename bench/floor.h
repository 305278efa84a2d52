/* The floor: loops that read every input and write a byte per case, and decide nothing. It is shown
 * beside the results, never subtracted from them. */
#pragma once

#include "core/coins/solver.h"
#include "everyply/strategy.h"

extern const everyply_strategy floor_strategy;
extern const CoinSolver floor_solver;
