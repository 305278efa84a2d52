#include "core/game/reference.h"

enum { DIRECTIONS = 4 };

/* The k cells that run from `start` in a direction, or 0 unless all are on the board and marked. */
static Marks run_from(Shape shape, Marks marks, int start, int direction)
{
    static const int down[DIRECTIONS] = {0, 1, 1, 1};
    static const int across[DIRECTIONS] = {1, 0, 1, -1};
    int row = start / shape.columns;
    int column = start % shape.columns;
    Marks run = 0;
    for (int step = 0; step < shape.k; step++) {
        if (row >= shape.rows || column < 0 || column >= shape.columns)
            return 0;
        int cell = row * shape.columns + column;
        if (!has_cell(marks, cell))
            return 0;
        run |= cell_bit(cell);
        row += down[direction];
        column += across[direction];
    }
    return run;
}

bool reference_has_line(Shape shape, Marks marks)
{
    FOR_EACH_CELL (start, marks)
        for (int direction = 0; direction < DIRECTIONS; direction++)
            if (run_from(shape, marks, start, direction))
                return true;
    return false;
}

int reference_lines(Shape shape, Marks marks, Marks lines[MAX_LINES])
{
    int directions = shape.k == 1 ? 1 : DIRECTIONS; /* one cell is the same line in all four */
    int count = 0;
    FOR_EACH_CELL (start, marks) {
        for (int direction = 0; direction < directions; direction++) {
            Marks run = run_from(shape, marks, start, direction);
            if (run)
                lines[count++] = run;
        }
    }
    return count;
}

Marks reference_last_marks(Shape shape, Marks marks)
{
    Marks lines[MAX_LINES];
    for (int count = reference_lines(shape, marks, lines); count > 0; count--)
        marks &= lines[count - 1];
    return marks;
}
