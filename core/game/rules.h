/* The rules of play on a board: whose result a position is, and what is legal. */
#pragma once

#include "core/game/game.h"

/* Who makes the first move. The first two are also the numbers of the players. */
typedef enum { FIRST_X, FIRST_O, FIRST_EITHER } Starter;

/* Whatever is not told who started takes X to have done so. A game that O started is the same game
 * with the sides exchanged, and these exchange them, there and back, if `first` is FIRST_O. */
static inline Position position_from(Starter first, Position position)
{
    return first == FIRST_O ? (Position){{position.marks[1], position.marks[0]}} : position;
}

static inline Outcome outcome_from(Starter first, Outcome outcome)
{
    bool won = outcome == OUTCOME_A || outcome == OUTCOME_B;
    return first == FIRST_O && won ? outcome_win(outcome == OUTCOME_A) : outcome;
}

/* The result of a position that play can reach. */
Outcome rules_result(const Game *game, Position position);

/* The cells that the side to move may take, if the game is not over. With gravity they are the
 * empty cells that have no empty cell below them. */
static inline Marks legal_moves(const Game *game, Position position)
{
    Marks empty = empty_cells(game->shape, position);
    return game->gravity ? empty & ~shifted_up(game->shape, empty) : empty;
}

enum { OFF_BOARD = -1 };

/* The cell in a row and a column, or OFF_BOARD. */
int shape_cell(Shape shape, int64_t row, int64_t column);

/* The cell that a mark dropped into a column falls to, or OFF_BOARD. For a full column it is the
 * top cell, which is taken. */
int landing_cell(Shape shape, Position position, int64_t column);

typedef enum { MOVE_LEGAL, MOVE_AFTER_END, MOVE_OFF_BOARD, MOVE_TAKEN, MOVE_FLOATS } MoveLegality;

/* Decides whether a cell, or OFF_BOARD, may be played in a position whose result is `result`. */
static inline MoveLegality rules_check_move(const Game *game, Position position, Outcome result,
                                            int cell)
{
    if (result != OUTCOME_PENDING)
        return MOVE_AFTER_END;
    if (cell == OFF_BOARD)
        return MOVE_OFF_BOARD;
    if (has_cell(legal_moves(game, position), cell))
        return MOVE_LEGAL;
    return has_cell(position_taken(position), cell) ? MOVE_TAKEN : MOVE_FLOATS;
}

/* Appends a cell, or OFF_BOARD, to a legal game, or says why that move is illegal and which it is,
 * counting from 1. `name` is the move as it was written. */
bool rules_move(const Game *game, Starter first, Moves *moves, int cell, const char *name,
                Error *error);

/* Whether play that X or O starts can reach the position; if not, says why. */
bool rules_reachable_from(const Game *game, Starter first, Position position, Error *error);

static inline bool rules_reachable(const Game *game, Position position, Error *error)
{
    return rules_reachable_from(game, FIRST_X, position, error);
}
