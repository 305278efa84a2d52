/* Values and lengths with gravity, by search. It has no opening book and no stored answer. */
#pragma once

#include "enumerate/solve/evaluate.h"

typedef struct GravitySolver GravitySolver;

/* Says whether the board is small enough for the search, and if not, why. */
bool gravity_can_search(const Game *game, Error *error);

/* Returns NULL if it fails. */
GravitySolver *gravity_open(const Game *game, const EvaluateOptions *options, Error *error);
void gravity_close(GravitySolver *solver);

/* The evaluations have only their `result` set. For the unfinished positions it fills in the values
 * and lengths that are wanted, as far as it can prove them. */
bool gravity_evaluate(GravitySolver *solver, const Position *positions, size_t count, Wanted wanted,
                      Evaluation *evaluations, const Progress *progress, Error *error);
