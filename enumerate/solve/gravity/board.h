/* A position with gravity, and all that can be told of it without search.
 *
 * A score belongs to the side to move, the mover. It is 0 for a draw. Otherwise it is half the
 * cells that are empty before the last move, rounded up, and is negative for a loss. So the winner
 * hurries and the loser delays. A threat is an empty cell that would complete a side's line. */
#pragma once

#include <assert.h>

#include "enumerate/solve/gravity/lines.h"

typedef struct {
    Bits own, taken; /* the mover's discs, and all discs */
    Bits own_threats, other_threats;
    int empty;
} Board;

INLINE Board board_after(const Grid *grid, bool avx2, const Board *board, Bits move)
{
    assert(move & playable(grid, board->taken) && !has_several(move));
    Bits taken = board->taken | move;
    return (Board){.own = board->own ^ board->taken,
                   .taken = taken,
                   .own_threats = board->other_threats & ~move,
                   .other_threats = threats(grid, avx2, board->own | move, grid->cells ^ taken),
                   .empty = board->empty - 1};
}

/* The moves that do not lose at once. In normal play the mover must block a threat that can be
 * played, cannot block two, and must not play directly under one. As the search makes no other
 * moves, it never meets a position in which the mover can win at once. */
static inline Bits safe_moves(const Grid *grid, const Board *board)
{
    Bits moves = playable(grid, board->taken);
    if (grid->game.misere)
        return moves & ~board->own_threats;
    Bits blocks = moves & board->other_threats;
    if (blocks)
        moves = has_several(blocks) ? 0 : blocks;
    return moves & ~(board->other_threats >> 1);
}

/* The score of a win whose last move is the one after `plies` more. It is 0 if there is none. */
static inline int score_after(const Board *board, int plies)
{
    return (board->empty - plies + 1) / 2;
}

/* The plies to the end of a game that is won with this score, and which the mover ends or not. */
static inline int plies_to_score(const Board *board, int score, bool mover_ends)
{
    int most = board->empty + 2 - 2 * score;
    return most - ((most & 1) != mover_ends);
}

/* The plies that pass before the move that ends the game, if the mover has no safe move. The
 * mover's own win takes at least one more, and a loss after a safe move at least two. */
static inline int plies_to_loss(const Grid *grid)
{
    return grid->game.misere ? 0 : 1;
}

/* Whether the opponent keeps the mover below `target` just by following: it answers each move with
 * the cell above, and so takes every second cell of a column, counting from the top. Where the
 * lowest empty cell is one of those, that cell is paired with such a cell in another column, and
 * the mover is credited with both.
 *
 *     o o o o       x: all that the mover can get
 *     x x x x       o: what the follower is sure of
 *     o x o x       #: a disc
 *     x # x #
 *
 * That needs an even number of empty cells. With an odd number, the follower must have a threat on
 * a cell of the other kind. It takes that kind in the threat's column, whose top is never reached.
 */
INLINE bool following_holds(const Grid *grid, bool avx2, const Board *board, int target)
{
    Bits followed = grid->from_top;
    if (board->empty % 2) {
        Bits odd_threats = board->other_threats & ~followed;
        if (!odd_threats)
            return false;
        followed ^= columns_of(grid, lowest_bit(odd_threats));
    }
    Bits sure = followed & ~board->taken & ~playable(grid, board->taken);
    Bits follower = (board->own ^ board->taken) | sure;

    /* The mover gets no cell above a threat that the follower is sure of, and no line that lies on
     * top of one of the follower's, since that is completed first. */
    Bits sure_wins = sure & board->other_threats;
    Bits in_reach = up_to(grid, sure_wins);
    if (has_clear_line(grid, avx2, in_reach & ~follower, follower))
        return false;

    /* So the mover cannot win. If the follower is sure of a line, it wins by the time that all the
     * cells in reach are taken. */
    if (target > 0)
        return true;
    int out_of_reach = mark_count(grid->cells ^ in_reach);
    return target > -(out_of_reach / 2 + 1) && has_clear_line(grid, avx2, follower, 0);
}

/* What is left of a game. Positions that have the same remainder have the same score. */
typedef struct {
    Bits own, other; /* for each side: the discs that still matter, its threats, and `moves` */
    Bits moves;      /* the playable cells of the columns that still matter */
} Remainder;

/* The mover must have two safe moves. Then no threat is playable, so the lowest cell of a column
 * that is in both `own` and `other` shows the column's height. */
INLINE Remainder remainder_of(const Grid *grid, bool avx2, const Board *board)
{
    assert(has_several(safe_moves(grid, board)));
    Bits own = board->own;
    Bits other = own ^ board->taken;
    Bits moves = playable(grid, board->taken);
    if (grid->game.misere)
        return (Remainder){own | moves, other | moves, moves};

    /* No game goes past a cell that both sides threaten, nor past two threats of one side that lie
     * one on top of the other. */
    Bits own_threats = board->own_threats;
    Bits other_threats = board->other_threats;
    Bits last_cells =
        (own_threats & (other_threats | own_threats << 1)) | (other_threats & other_threats << 1);
    Bits empty = up_to(grid, last_cells) & ~board->taken;
    own_threats &= empty;
    other_threats &= empty;

    /* A disc matters only on a line that its owner can still complete. A line through the owner's
     * threat does not count, since taking that cell wins anyway. */
    Bits own_lines = on_lines(grid, avx2, own | (empty ^ own_threats));
    Bits other_lines = on_lines(grid, avx2, other | (empty ^ other_threats));

    /* A column with no threat and no such line serves only to pass, as often as it has room. */
    moves &= columns_of(grid, ((own_lines | other_lines) & empty) | own_threats | other_threats);
    return (Remainder){(own & own_lines) | own_threats | moves,
                       (other & other_lines) | other_threats | moves, moves};
}
