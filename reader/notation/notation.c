#include "reader/notation/notation.h"

const char *const board_order_names[] = {"top", "bottom", "columns", NULL};

int cell_in_order(Shape shape, BoardOrder order, int place)
{
    if (order == ROWS_FROM_TOP)
        return place;
    int height = order == ROWS_FROM_BOTTOM ? place / shape.columns : place % shape.rows;
    int column = order == ROWS_FROM_BOTTOM ? place % shape.columns : place / shape.rows;
    return shape_cell(shape, shape.rows - 1 - height, column);
}

static bool parse_marks(const char *text, Span marks[3])
{
    for (int i = 0; i < 3; i++) {
        const char *end = text + strcspn(text, ",");
        marks[i] = span_trim((Span){text, end});
        if (i < 2 ? !*end || span_is_empty(marks[i]) : *end != '\0')
            return false;
        text = end + 1;
    }
    return !span_equals(marks[0], marks[1]) && !span_equals(marks[0], marks[2]) &&
           !span_equals(marks[1], marks[2]);
}

bool notation_open(Notation *notation, const Game *game, const char *marks, Error *error)
{
    *notation = (Notation){.game = game, .has_marks = marks};
    if (game->kind == GAME_BOARD)
        notation->lines.count =
            reference_lines(game->shape, shape_marks(game->shape), notation->lines.cells);
    return !marks || parse_marks(marks, notation->marks) ||
           FAIL(error,
                "--marks takes three different marks, for X, O and an empty cell, such as "
                "1,-1,0; not '%.100s'",
                marks);
}
