/* A position in which the mover has a choice, and the question that the search asks of it. */
#pragma once

#include "enumerate/solve/gravity/board.h"
#include "enumerate/solve/gravity/table.h"

typedef struct Node {
    Board board;
    int target; /* Does the mover score at least this? */
    bool
        is_opponents; /* whether its mover is its parent's opponent; forced moves may lie between */
    Bits moves;       /* those worth trying */
    Key key;
    int promise;                     /* of the move that leads to it */
    uint64_t own_lines, other_lines; /* the numbered lines on which each side has a disc */
    const struct Node *parent;
} Node;
