/* The reference that every strategy is checked against: the rule of k in a row, written plainly.
 * It shares no code and no table with any strategy, so one mistake cannot make them all agree. */
#pragma once

#include "core/game/board.h"

/* At most four lines start at a cell, so no board has more lines than this. */
enum { MAX_LINES = 4 * MAX_CELLS };

bool reference_has_line(Shape shape, Marks marks);

/* Lists every run of exactly k cells within `marks`, and returns how many there are. */
int reference_lines(Shape shape, Marks marks, Marks lines[MAX_LINES]);

/* The marks that can have been played last: those that lie on all the lines that `marks` holds,
 * and so every mark if it holds none. */
Marks reference_last_marks(Shape shape, Marks marks);

/* A list from reference_lines, which is quicker to search than the board. */
typedef struct {
    int count;
    Marks cells[MAX_LINES];
} LineList;

static inline bool holds_line(const LineList *lines, Marks marks)
{
    for (int line = 0; line < lines->count; line++)
        if (!(lines->cells[line] & ~marks))
            return true;
    return false;
}

static inline LineList lines_within(Shape shape, Marks marks)
{
    LineList lines;
    lines.count = reference_lines(shape, marks, lines.cells);
    return lines;
}

static inline LineList board_lines(Shape shape)
{
    return lines_within(shape, shape_marks(shape));
}

/* The cells, empty or not, that are all that `marks` lacks of some line. */
static inline Marks completing_cells(const LineList *lines, Marks marks)
{
    Marks cells = 0;
    for (int line = 0; line < lines->count; line++) {
        Marks lacking = lines->cells[line] & ~marks;
        cells |= lacking & (lacking - 1) ? 0 : lacking;
    }
    return cells;
}
