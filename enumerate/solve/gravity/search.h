/* One thread's search for the answer to one question: does the mover score at least `target`? */
#pragma once

#include "enumerate/solve/gravity/node.h"

enum { BUSY_SLOTS = 4096 };

typedef struct Searcher {
    const Grid *grid;
    Table table;
    _Atomic(const Bucket *) *busy; /* BUSY_SLOTS of the positions that threads are in, or NULL */

    /* This is asked every so often, and ends the search by returning false. */
    bool (*may_go_on)(struct Searcher *searcher);

    uint64_t nodes;
    const Node *dropped; /* the node that the search is hurrying back to, if any */
} Searcher;

/* The game must not be over, and in normal play the mover must not be able to win at once. Returns
 * UNKNOWN only if `may_go_on` said no. */
Answer search_reaches(Searcher *searcher, const Board *board, int target);
