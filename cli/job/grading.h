/* Grading many solutions at once, and writing the tests that catch them. */
#pragma once

#include "harness/solution/solution.h"

/* Up to `jobs` at a time, under one progress bar. */
bool grading_do(Solution *solutions, size_t count, int jobs, Error *error);

/* --write-tests: a JSON object per line. */
bool grading_write_tests(Solution *solutions, size_t count, const char *path, Error *error);
