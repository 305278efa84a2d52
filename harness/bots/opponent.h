/* What a bot is played against, on any board. Every choice depends only on the position and the
 * random numbers, so that a seed repeats it. X is whichever side started. */
#pragma once

#include "core/game/reference.h"
#include "core/game/rules.h"
#include "enumerate/solve/evaluate.h"

typedef struct {
    Game game;
    LineList lines;
    Evaluator *evaluator;
    const Progress *progress;
    uint64_t patience; /* the effort that may be spent on one position; --deep raises it */
    uint64_t spare[2]; /* for each side, the effort that is left for finding why it lost games */
} Opponent;

/* Call opponent_close whether or not this succeeds. */
bool opponent_open(Opponent *opponent, const Game *game, bool deep, const Progress *progress,
                   Error *error);
void opponent_close(Opponent *opponent);

/* This is rules_result, but quicker. */
Outcome opponent_result(const Opponent *opponent, Position position);

/* The legal moves that would complete a line for a side. */
static inline Marks finishing_moves(const Opponent *opponent, Position position, int side)
{
    return completing_cells(&opponent->lines, position.marks[side]) &
           legal_moves(&opponent->game, position);
}

/* Says roughly how long a position takes to solve, as 1 for a few milliseconds or less. It is
 * worked out and not timed, so that what is solved is the same on every machine. */
uint64_t solving_effort(const Game *game, int ply);

bool opponent_evaluate(const Opponent *opponent, Position position, Wanted wanted,
                       Evaluation *evaluation, Error *error);

typedef enum {
    MANNER_AIMLESS, /* It completes no line if it can help it. */
    MANNER_LASTING, /* Nor does it let the other side complete one, so its games are long. */
    MANNER_GREEDY,  /* It takes a win at once, and looks no further. */
    MANNER_CAREFUL, /* It takes a win at once, and allows none. */
} Manner;

/* Plays a whole game, each move at random among those that suit the manner. */
Moves playout(const Opponent *opponent, Manner manner, Random *random);

/* Gives the reply in game `number` of a series, counting from 0. Even games are played carefully,
 * and perfectly from where that is quick, which is soonest in the first. Odd games have mistakes,
 * which lead a bot where perfect play would not. */
bool opponent_reply(const Opponent *opponent, size_t number, Position position, Random *random,
                    int *cell, Error *error);

/* A move that turned a position that was not lost into one that is. */
typedef struct {
    bool is_proved; /* Otherwise the game was lost all along, or is too hard to solve. */
    int ply;        /* -1 if it is not known which move it was */
    Marks best;     /* some or all of the moves that would have kept the value */
} Blunder;

/* Finds the last blunder of the side that lost a finished game. */
bool find_blunder(Opponent *opponent, const Moves *game, Blunder *blunder, Error *error);
