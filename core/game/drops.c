/* Takes marks off the tops of the columns in turn, the highest first, and backs up at a dead end.
 * The problem is NP-hard, so only remembering dead ends keeps it quick. */
#include "core/game/drops.h"

#include <stdlib.h>

/* Each attempt has room for 16 times the dead ends of the one before. The last has room for more
 * than all the ways to fill the columns of 6x7. */
enum { FEWEST_DEAD_ENDS = 1 << 6, MOST_DEAD_ENDS = 1 << 22 };

typedef struct {
    Shape shape;
    Position board;
    Moves *moves;
    Marks *dead_ends;
    size_t room, found;
} Unstacking;

static bool unstack(Unstacking *work, Marks left, Marks allowed)
{
    if (!left)
        return true;
    Marks *dead_end = &work->dead_ends[(left * 0x9E3779B97F4A7C15U >> 40) & (work->room - 1)];
    if (*dead_end == left)
        return false;
    int ply = mark_count(left) - 1;
    FOR_EACH_CELL (cell, left & allowed & work->board.marks[ply % 2]) {
        bool is_covered = shifted_up(work->shape, cell_bit(cell)) & left;
        work->moves->cells[ply] = (uint8_t)cell;
        if (!is_covered && work->found < work->room && unstack(work, left - cell_bit(cell), left))
            return true;
    }
    *dead_end = left;
    work->found++;
    return false;
}

bool drops_leading_to(Shape shape, Position board, Marks last_marks, Moves *moves, Error *error)
{
    moves->length = position_ply(board);
    for (size_t room = FEWEST_DEAD_ENDS; room <= MOST_DEAD_ENDS; room *= 16) {
        Unstacking work = {shape, board, moves, allocate(room, sizeof(Marks), error), room, 0};
        if (!work.dead_ends)
            return false;
        bool reached = unstack(&work, position_taken(board), last_marks);
        free(work.dead_ends);
        if (reached || work.found < room)
            return reached || FAIL(error, "no order of play stacks the marks like this");
    }
    return FAIL(error,
                "no order of play was found that stacks the marks like this, in %d tries; "
                "give the game's moves",
                MOST_DEAD_ENDS);
}
