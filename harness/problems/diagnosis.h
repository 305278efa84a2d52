/* What the cases that a solution gets wrong have in common. */
#pragma once

#include "core/base/progress.h"
#include "harness/problems/test_cases.h"

/* A set of plain statements that are true of a case, such as "is a win on the anti-diagonal". */
typedef uint64_t Traits;

typedef struct {
    Problem problem;
    uint64_t failures;
    Traits shared;             /* by every failure so far */
    uint8_t lines[1 << CELLS]; /* by marks, a bit for each line that they hold */
} Diagnosis;

void diagnosis_begin(Diagnosis *diagnosis, Problem problem);
void diagnosis_add(Diagnosis *diagnosis, const TestCase *failure);

/* Appends a line such as "all are won on move 9", or nothing if they share no trait that tells them
 * from other cases. A trait that follows from another is left out. */
bool diagnosis_append(const Diagnosis *diagnosis, TestCases *tests, char *buffer, size_t size,
                      const Progress *progress, Error *error);
