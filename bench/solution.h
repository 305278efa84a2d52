/* Timing a user's solution, on the cases that the built-in strategies are timed on. C and C++ are
 * loaded by a worker and go through Google Benchmark; any other language times itself. */
#pragma once

#include "bench/bench.h"
#include "harness/solution/solution.h"

/* For a source file that has passed. If it breaks down, it is settled as an error. */
TimingSource solution_timing_source(Solution *solution);

/* The hidden command. */
bool solution_worker(char **arguments, Error *error);
