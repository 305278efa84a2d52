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

/* A pair or a board that is too large to solve is no error: see `unsolved`. */
bool evaluate_pair(Evaluator *evaluator, const Input *pair, Evaluation *evaluation,
                   const Progress *progress, Error *error);

/* What is wanted of a position beyond its result and value. More than that may be filled in. */
typedef enum {
    WANT_VALUE = 0,
    WANT_LENGTHS = 1,   /* of the position, and of whichever moves are wanted */
    WANT_BEST_MOVE = 2, /* one of `best_moves`; with lengths, one of the position's length */
    WANT_MOVES = 4,     /* every move */
    WANT_ALL = WANT_LENGTHS | WANT_MOVES,
} Wanted;

/* Evaluates boards that play can reach. With gravity, wanting less is much quicker, and so is
 * asking for many at once, since the threads share them out. */
bool evaluate_positions(Evaluator *evaluator, const Position *positions, size_t count,
                        Wanted wanted, Evaluation *evaluations, const Progress *progress,
                        Error *error);

/* Picks a move that keeps the value of an unfinished position: among those, one that wins soonest
 * or loses latest. If no such move is proved, it guesses among those that are not proved to lose.
 */
int choose_move(const Game *game, Position position, const Evaluation *evaluation, Random *random);
