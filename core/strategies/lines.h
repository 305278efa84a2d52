/* What the built-in strategies share: a board's lines, worked out by arithmetic on cell numbers. */
#pragma once

#include "core/game/board.h"
#include "everyply/strategy.h"

enum { LINES_PER_BOARD = 4 * MAX_CELLS, LINES_PER_CELL = MAX_CELLS / 2 };

/* The reason to give when the host's `allocate` fails. */
#define NO_MEMORY "out of memory"

/* The lines that run one way. Their cells are `stride` apart:
 *
 *     3x4, k = 3     across, 1     down, 4     down right, 5     down left, 3
 *     starts:        X X . .       X X X X     X X . .           . . X X
 *                    X X . .       . . . .     . . . .           . . . .
 *                    X X . .       . . . .     . . . .           . . . .
 */
typedef struct {
    int stride;
    Marks starts; /* the cells from which a line fits on the board; if none, the stride is 0 */
} Direction;

void directions_find(const everyply_host *host, Direction directions[4]);

typedef struct {
    int count;
    Marks masks[LINES_PER_BOARD];
    struct {
        uint8_t count, lines[LINES_PER_CELL];
    } through[MAX_CELLS];
} Lines;

void lines_find(const everyply_host *host, Lines *lines);

/* Several strategies have a form for tic-tac-toe in which the compiler knows every constant. */
static inline bool is_tictactoe(const everyply_host *host)
{
    return host->rows == 3 && host->columns == 3 && host->k == 3;
}
