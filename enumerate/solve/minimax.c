#include "enumerate/solve/minimax.h"

#include <stdlib.h>

static Outcome better_for(int player, Outcome a, Outcome b)
{
    return a == outcome_win(player) || b == outcome_win(1 - player) ? a : b;
}

/* The value of an unfinished position. Every move is tried, so that every position is reached. */
static Outcome search(Minimax *minimax, Marks own, Marks other, int mover, uint64_t index)
{
    Marks empty = shape_marks(minimax->game.shape) & ~(own | other);
    Outcome best = empty ? outcome_win(1 - mover) : OUTCOME_DRAW;
    FOR_EACH_CELL (cell, empty) {
        uint64_t child = index + (minimax->weights[cell] << mover);
        if (minimax->values[child] == OUTCOME_PENDING) {
            Marks marks = own | cell_bit(cell);
            minimax->values[child] =
                (uint8_t)(oracle_wins(minimax->oracle, marks, cell)
                              ? outcome_of_line(&minimax->game, mover)
                              : search(minimax, other, marks, 1 - mover, child));
        }
        best = better_for(mover, best, minimax->values[child]);
    }
    return best;
}

bool minimax_solve(Minimax *minimax, const Game *game, Error *error)
{
    *minimax = (Minimax){.game = *game, .oracle = oracle_new(game->shape, error)};
    uint64_t boards = 1;
    for (int cell = 0; cell < shape_cells(game->shape); cell++, boards *= 3)
        minimax->weights[cell] = boards;
    minimax->values = allocate(boards, 1, error);
    if (!minimax->oracle || !minimax->values)
        return false;
    minimax->values[0] = (uint8_t)search(minimax, 0, 0, 0, 0);
    return true;
}

void minimax_free(Minimax *minimax)
{
    free(minimax->oracle);
    free(minimax->values);
    *minimax = (Minimax){0};
}

uint64_t minimax_index(const Minimax *minimax, Position position)
{
    uint64_t index = 0;
    for (int player = 0; player < 2; player++)
        FOR_EACH_CELL (cell, position.marks[player])
            index += minimax->weights[cell] << player;
    return index;
}

Outcome minimax_value(const Minimax *minimax, Position position)
{
    return minimax->values[minimax_index(minimax, position)];
}
