#include "enumerate/solve/minimax.h"

#include <stdlib.h>

#include "core/base/count.h"
#include "core/game/reference.h"
#include "enumerate/oracle.h"
#include "enumerate/solve/memory.h"

static Outcome better_for(int player, Outcome a, Outcome b)
{
    return a == outcome_win(player) || b == outcome_win(1 - player) ? a : b;
}

/* The value of an unfinished position. Every move is tried, so that every position is reached. */
static Outcome search(Minimax *minimax, Marks own, Marks other, int mover, uint64_t index)
{
    Marks empty = shape_marks(minimax->game.shape) & ~(own | other);
    Outcome best = empty ? outcome_win(1 - mover) : OUTCOME_DRAW;
    FOR_EACH_CELL (cell, empty) /* the time goes on cache misses, so let them overlap */
        __builtin_prefetch(&minimax->values[index + (minimax->weights[cell] << mover)]);
    FOR_EACH_CELL (cell, empty) {
        uint64_t child = index + (minimax->weights[cell] << mover);
        if (minimax->values[child] == OUTCOME_PENDING) {
            Marks marks = own | cell_bit(cell);
            minimax->values[child] =
                (uint8_t)(minimax->has_line[marks]
                              ? outcome_of_line(&minimax->game, mover)
                              : search(minimax, other, marks, 1 - mover, child));
        }
        best = better_for(mover, best, minimax->values[child]);
    }
    return best;
}

static bool tabulate_lines(Minimax *minimax, Shape shape, Error *error)
{
    Marks sets = MAX(cell_bit(shape_cells(shape)), ORACLE_BLOCK);
    minimax->has_line = allocate(sets, 1, error);
    Oracle *oracle = minimax->has_line ? oracle_new(shape, error) : NULL;
    if (!oracle)
        return false;
    for (Marks first = 0; first < sets; first += ORACLE_BLOCK)
        oracle_block(oracle, first, minimax->has_line + first);
    free(oracle);
    return true;
}

bool minimax_solve(Minimax *minimax, const Game *game, Error *error)
{
    int cells = shape_cells(game->shape);
    *minimax = (Minimax){.game = *game, .values = memory_map(boards_of(cells), error)};
    for (int cell = 0; cell < cells; cell++)
        minimax->weights[cell] = boards_of(cell);
    if (!minimax->values || !tabulate_lines(minimax, game->shape, error))
        return false;
    minimax->values[0] = (uint8_t)search(minimax, 0, 0, 0, 0);
    return true;
}

void minimax_free(Minimax *minimax)
{
    free(minimax->has_line);
    memory_unmap(minimax->values, boards_of(shape_cells(minimax->game.shape)));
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
