/* A few cases on which every failing solution fails. */
#pragma once

#include "harness/problems/problem.h"
#include "harness/solution/solution.h"

typedef struct {
    LIST(TestCase) tests;       /* to be run in this order, in one process */
    LIST(const char *) escaped; /* solutions that pass them all the same */
} MinimalTests;

/* For those of the graded solutions that solve `problem` and have a counterexample. Each that
 * failed is run on the result, to be sure. Call minimal_tests_free in every case. */
bool minimal_tests_find(MinimalTests *minimal, const Problem *problem, Solution *solutions,
                        size_t count, const Progress *progress, Error *error);
void minimal_tests_free(MinimalTests *minimal);
