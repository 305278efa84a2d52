/* The cases of a game with their right answers, one at a time and in a fixed order. */
#pragma once

#include "enumerate/solve/evaluate.h"

/* Legal move lists of one move or more, in dictionary order of their cells: 0, 01, 012, ... With
 * gravity, a board of more than MAX_DETAILED_CELLS cells is refused. */
bool each_sequence(const Game *game, CaseVisitor *visit, void *context, Error *error);

/* Positions that play can reach, with their values and best moves, for up to MAX_DETAILED_CELLS
 * cells. They come by ply, then by X's marks read as a number, then by O's. */
bool each_position(const Game *game, CaseVisitor *visit, void *context, Error *error);

typedef enum { SAMPLE_SEQUENCES, SAMPLE_GAMES, SAMPLE_POSITIONS } SampleKind;

typedef struct {
    const Game *game;
    SampleKind kind;
    uint64_t count, seed;
    EvaluateOptions solving;
} SampleParams;

/* Random games on a board of any size: whole, cut after a random move, or as the position before a
 * random move, which with gravity is not among the first few. A case comes twice only when new ones
 * have become hard to find. */
bool each_sample(const SampleParams *params, CaseVisitor *visit, void *context,
                 const Progress *progress, Error *error);

/* Coin pairs from (1, 1) to (max, max), by x and then y. */
bool each_pair(const Game *game, int max, CaseVisitor *visit, void *context, Error *error);
