/* One input of a problem, and an input with its right answer. */
#pragma once

#include "core/game/game.h"

typedef enum { INPUT_NONE, INPUT_MOVES, INPUT_BOARD, INPUT_PAIR } InputKind;

typedef struct {
    InputKind kind;
    Moves moves;    /* INPUT_MOVES */
    Position board; /* INPUT_BOARD */
    uint64_t x, y;  /* INPUT_PAIR */
} Input;

typedef struct {
    Input input;
    Outcome result;
    Outcome value;                       /* boards only: the result under perfect play */
    Marks best_moves;                    /* boards only: every move that keeps the value */
    const struct Evaluation *evaluation; /* boards only: all that is known, until the next case */
} Case;

/* Takes cases one at a time. Returns false, with the error set, to stop. */
typedef bool CaseVisitor(void *context, const Case *item, Error *error);

/* The board that a move list or a board shows. */
Position input_position(const Input *input);

/* The order in which counterexamples are preferred: games before boards, shorter before longer,
 * and then cell order. No input comes last. */
bool input_precedes(const Input *a, const Input *b);
