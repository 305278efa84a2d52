/* Which move to try first. Nothing here can change an answer, only the time that it takes. */
#pragma once

#include "enumerate/solve/gravity/board.h"

/* The numbered lines on which one side has at least one disc, and at least two. */
typedef struct {
    uint64_t one, two;
} Tally;

static inline void tally_add(Tally *tally, const Grid *grid, Bits discs)
{
    FOR_EACH_CELL (bit, discs) {
        tally->two |= tally->one & grid->lines_through[bit];
        tally->one |= grid->lines_through[bit];
    }
}

/* `after` is the board after the move. */
static inline int promise_of(const Grid *grid, const Board *board, const Tally tallies[2],
                             Bits move, const Board *after)
{
    uint64_t own = grid->lines_through[first_cell(move)] & ~tallies[1].one;
    uint64_t other = grid->lines_through[first_cell(move)] & ~tallies[0].one;
    Bits made = after->other_threats & ~board->own_threats & ~(board->other_threats << 1);
    int promise = 20 * mark_count(made) - 60 * !!(board->own_threats & move << 1) +
                  2 * mark_count(own) + mark_count(own & tallies[0].one) + 2 * mark_count(other) +
                  mark_count(other & tallies[1].one);
    return grid->game.misere ? -promise : promise;
}
