/* The reference that every strategy is checked against: the rule of k in a row, written plainly.
 * It shares no code and no table with any strategy, so one mistake cannot make them all agree. */
#pragma once

#include "core/game/board.h"

/* No board has more: at most four lines start at a cell. */
enum { MAX_LINES = 4 * MAX_CELLS };

bool reference_has_line(Shape shape, Marks marks);

/* Lists every run of exactly k cells within `marks`, and returns how many there are. */
int reference_lines(Shape shape, Marks marks, Marks lines[MAX_LINES]);

/* The marks that can have been played last: those that lie on all the lines that `marks` holds,
 * and so every mark if it holds none. */
Marks reference_last_marks(Shape shape, Marks marks);

/* What reference_lines gave, kept by those who ask about many sets of marks. */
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
