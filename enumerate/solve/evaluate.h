/* The value of one position and of each move in it, and the same for a pair of coins. */
#pragma once

#include "core/base/progress.h"
#include "core/base/random.h"
#include "core/game/evaluation.h"
#include "enumerate/solve/memory.h"

typedef struct {
    bool deep; /* lifts the budget of work */
    int jobs;
    unsigned cpu; /* the EVERYPLY_CPU_* features that may be used */
    Allowance memory;
} EvaluateOptions;

/* An evaluator remembers what it has solved, so that a file of a million small cases takes no
 * longer than reading it. */
typedef struct Evaluator Evaluator;

/* Returns NULL if it fails. */
Evaluator *evaluator_open(const Game *game, const EvaluateOptions *options, Error *error);
void evaluator_close(Evaluator *evaluator);

/* The input is a legal move list, a board that play can reach, or a pair. One that is too large to
 * solve is no error: see `unsolved`. */
bool evaluate(Evaluator *evaluator, const Input *input, Evaluation *evaluation,
              const Progress *progress, Error *error);

/* Picks a move that keeps the value of an unfinished position: among those, one that wins soonest
 * or loses latest. If no such move is proved, it guesses among those that are not proved to lose.
 */
int choose_move(const Game *game, Position position, const Evaluation *evaluation, Random *random);
