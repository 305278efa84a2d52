/* scan: keep a grid of characters, and read along its rows, columns and diagonals. It is what
 * most people write first. After a move, only those through the new mark are read.
 *
 * Beyond 3x3 the grid has a border of empty squares, so that a scan stops at an edge without
 * testing for it. One border column serves as both the right edge and the next row's left:
 *
 *     . . . . .
 *     . X X - -
 *     . - X - -
 *     . . . . . .
 */
#include "core/strategies/lines.h"

enum { MARK = 'X' };

typedef struct {
    char squares[9];
} Grid3x3;

/* An empty square is 0, so this needs no branch for each square, which would often be mispredicted.
 */
EVERYPLY_INLINE bool three(const char *squares, int a, int b, int c)
{
    return (squares[a] & squares[b] & squares[c]) == MARK;
}

EVERYPLY_INLINE bool scan_3x3(const char *squares)
{
    for (int i = 0; i < 3; i++)
        if (three(squares, 3 * i, 3 * i + 1, 3 * i + 2) || three(squares, i, i + 3, i + 6))
            return true;
    return three(squares, 0, 4, 8) || three(squares, 2, 4, 6);
}

EVERYPLY_INLINE bool play_3x3(const void *tables, void *state, int cell)
{
    (void)tables;
    Grid3x3 *grid = state;
    char *squares = grid->squares;
    int row = cell / 3;
    int column = cell % 3;
    squares[cell] = MARK;
    return three(squares, 3 * row, 3 * row + 1, 3 * row + 2) ||
           three(squares, column, column + 3, column + 6) ||
           (row == column && three(squares, 0, 4, 8)) ||
           (row + column == 2 && three(squares, 2, 4, 6));
}

EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    (void)tables;
    Grid3x3 grid;
    for (int cell = 0; cell < 9; cell++)
        grid.squares[cell] = has_cell(marks, cell) ? MARK : '\0';
    return scan_3x3(grid.squares);
}

typedef struct {
    char squares[3 * (MAX_CELLS + 1) + 1]; /* a board of one row has the most border */
} Grid;

typedef struct {
    int k, strides[4];
    uint8_t square_of[MAX_CELLS];
} GridSize;

/* The number of marks in a row beyond `square`. */
EVERYPLY_INLINE int run_beyond(const char *square, int stride)
{
    int length = 0;
    for (square += stride; *square == MARK; square += stride)
        length++;
    return length;
}

EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    const GridSize *layout = tables;
    char *square = (char *)state + layout->square_of[cell];
    *square = MARK;
    for (int i = 0; i < 4; i++) {
        int stride = layout->strides[i];
        if (run_beyond(square, -stride) + 1 + run_beyond(square, stride) >= layout->k)
            return true;
    }
    return false;
}

EVERYPLY_INLINE bool has_line(const void *tables, Marks marks)
{
    const GridSize *layout = tables;
    Grid grid = {{0}};
    FOR_EACH_CELL (cell, marks)
        grid.squares[layout->square_of[cell]] = MARK;
    FOR_EACH_CELL (cell, marks)
        for (int i = 0; i < 4; i++)
            if (1 + run_beyond(&grid.squares[layout->square_of[cell]], layout->strides[i]) >=
                layout->k)
                return true;
    return false;
}

EVERYPLY_REPLAY(replay_3x3, Grid3x3, everyply_no_start, play_3x3)
EVERYPLY_WINS(wins_3x3, has_line_3x3)
EVERYPLY_REPLAY(replay, Grid, everyply_no_start, play)
EVERYPLY_WINS(wins, has_line)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    if (is_tictactoe(host)) {
        detector->state_size = sizeof(Grid3x3);
        detector->play = play_3x3;
        detector->replay = replay_3x3;
        detector->wins = wins_3x3;
        return NULL;
    }
    GridSize *layout = host->allocate(host, sizeof *layout);
    if (!layout)
        return NO_MEMORY;
    int width = host->columns + 1;
    *layout = (GridSize){.k = host->k, .strides = {1, width, width + 1, width - 1}};
    for (int cell = 0; cell < host->rows * host->columns; cell++)
        layout->square_of[cell] =
            (uint8_t)((cell / host->columns + 1) * width + cell % host->columns + 1);
    detector->tables = layout;
    detector->state_size = (size_t)(host->rows + 2) * (size_t)width + 1;
    detector->play = play;
    detector->replay = replay;
    detector->wins = wins;
    return NULL;
}

const everyply_strategy strategy_scan = {
    .size = sizeof(everyply_strategy),
    .name = "scan",
    .summary = "a grid of characters, read by rows, columns and diagonals",
    .prepare = prepare,
};
