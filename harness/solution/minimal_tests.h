/* A few cases on which every failing solution fails. */
#pragma once

#include "harness/problems/problem.h"
#include "harness/solution/solution.h"

typedef struct {
    LIST(TestCase) tests;       /* to be run in this order, in one process */
    LIST(const char *) escaped; /* solutions that pass them all the same */
} MinimalTests;

/* Chooses tests for the graded solutions of `problem` that have a counterexample, and runs each on
 * them to confirm that it fails. Call minimal_tests_free whether or not this succeeds. */
bool minimal_tests_find(MinimalTests *minimal, const Problem *problem, Solution *solutions,
                        size_t count, const Progress *progress, Error *error);
void minimal_tests_free(MinimalTests *minimal);
