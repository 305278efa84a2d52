/* Which move to try first. Nothing here can change an answer, only the time that it takes. */
#pragma once

#include "enumerate/solve/gravity/node.h"

static inline void tally_lines(const Grid *grid, const Node *parent, Node *child)
{
    Bits added = child->board.taken ^ parent->board.taken;
    child->own_lines = child->is_opponents ? parent->other_lines : parent->own_lines;
    child->other_lines = child->is_opponents ? parent->own_lines : parent->other_lines;
    FOR_EACH_CELL (bit, added & child->board.own)
        child->own_lines |= grid->lines_through[bit];
    FOR_EACH_CELL (bit, added & ~child->board.own)
        child->other_lines |= grid->lines_through[bit];
}

/* The best move to try is not the strongest, but the one with the smallest proof. The weights were
 * tuned to search the fewest nodes in random positions of Connect Four. */
static inline int promise_of(const Grid *grid, const Node *node, Bits move, const Node *child)
{
    /* A move builds on the mover's open lines, and closes the opponent's. Those through the next
     * cell up are settled sooner. A vertical line can wait, as it can be closed at any height. */
    const uint64_t *through = &grid->lines_through[__builtin_ctzll(move)];
    uint64_t built = through[0] & ~node->other_lines;
    uint64_t closed = through[0] & ~node->own_lines;
    uint64_t next = through[1] & ~node->own_lines & node->other_lines;
    int promise = 5 * mark_count(built) + 14 * mark_count(built & node->own_lines) +
                  4 * mark_count(closed) + 9 * mark_count(closed & node->other_lines) +
                  4 * mark_count(next);
    promise -= closed & node->other_lines & grid->vertical_lines ? 32 : 0;

    /* When a column is filled by turns, the mover gets its own rows. A new threat is of little use
     * above one that the opponent has on the other rows. Playing under a threat gives it away. */
    const Board *board = &node->board;
    Bits own_rows = board->empty % 2 ? grid->from_top : ~grid->from_top;
    Bits threats_after =
        child->is_opponents ? child->board.other_threats : child->board.own_threats;
    Bits useful = up_to(grid, board->other_threats & ~own_rows) & ~(board->other_threats << 1);
    promise += move & own_rows ? 8 : 0;
    promise += 70 * mark_count(threats_after & ~board->own_threats & useful);
    promise -= board->own_threats & move << 1 ? 330 : 0;

    /* Each reply needs a proof of its own. A threat one cell up takes a column from the opponent,
     * and forced moves shorten the game for nothing. */
    promise -= child->is_opponents ? 30 * mark_count(child->moves) : 0;
    promise += 30 * mark_count(threats_after & playable(grid, child->board.taken) << 1);
    promise += 25 * (board->empty - child->board.empty);
    return grid->game.misere ? -promise : promise;
}
