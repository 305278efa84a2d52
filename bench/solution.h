/* Timing a user's solution, on the cases that the built-in strategies are timed on. C and C++ are
 * loaded by a worker and go through Google Benchmark; any other language times itself. */
#pragma once

#include "bench/bench.h"
#include "harness/solution/solution.h"

/* The solution must be a source file that has passed. If it breaks down, it gets STATUS_ERROR. */
TimingSource solution_timing_source(Solution *solution);

/* Runs in a worker process, as a hidden command, and times one C or C++ solution. */
bool solution_worker(char **arguments, Error *error);
