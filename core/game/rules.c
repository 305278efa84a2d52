#include "core/game/rules.h"

#include "core/base/text.h"
#include "core/game/drops.h"
#include "core/game/reference.h"
#include "core/game/spelling.h"

Outcome rules_result(const Game *game, Position position)
{
    int last = 1 - position_mover(position);
    if (reference_has_line(game->shape, position.marks[last]))
        return outcome_of_line(game, last);
    return position_ply(position) == shape_cells(game->shape) ? OUTCOME_DRAW : OUTCOME_PENDING;
}

int shape_cell(Shape shape, int64_t row, int64_t column)
{
    if (row < 0 || row >= shape.rows || column < 0 || column >= shape.columns)
        return OFF_BOARD;
    return (int)(row * shape.columns + column);
}

int landing_cell(Shape shape, Position position, int64_t column)
{
    int row = shape.rows - 1;
    if (shape_cell(shape, row, column) == OFF_BOARD)
        return OFF_BOARD;
    while (row > 0 && has_cell(position_taken(position), shape_cell(shape, row, column)))
        row--;
    return shape_cell(shape, row, column);
}

bool rules_move(const Game *game, Starter first, Moves *moves, int cell, const char *name,
                Error *error)
{
    Shape shape = game->shape;
    ShortText move = short_text("move %d, %s,", moves->length + 1, name);
    Position position = moves_position(moves);
    Outcome result = rules_result(game, position);
    switch (rules_check_move(game, position, result, cell)) {
    case MOVE_AFTER_END:
        if (result == OUTCOME_DRAW)
            return FAIL(error, "%s comes after the board is full", move.text);
        return FAIL(error, "%s comes after %s won at move %d", move.text,
                    outcome_name(game, outcome_from(first, result)), moves->length);
    case MOVE_OFF_BOARD:
        return FAIL(error, "%s is off the %dx%d board", move.text, shape.rows, shape.columns);
    case MOVE_FLOATS: return FAIL(error, "%s has an empty cell below it", move.text);
    case MOVE_TAKEN: {
        if (game->gravity && has_cell(position_taken(position), cell % shape.columns))
            return FAIL(error, "%s is in a full column", move.text);
        int ply = 0;
        while (moves->cells[ply] != cell)
            ply++;
        return FAIL(error, "%s repeats the cell of move %d", move.text, ply + 1);
    }
    case MOVE_LEGAL: break;
    }
    moves->cells[moves->length++] = (uint8_t)cell;
    return true;
}

bool rules_reachable_from(const Game *game, Starter first, Position position, Error *error)
{
    Shape shape = game->shape;
    int floating =
        first_cell(position_taken(position) & shifted_up(shape, empty_cells(shape, position)));
    if (game->gravity && floating != MAX_CELLS)
        return FAIL(error, "the %c at [%d,%d] has an empty cell below it",
                    position_symbol(position, floating), floating / shape.columns,
                    floating % shape.columns);
    int x = mark_count(position.marks[0]);
    int o = mark_count(position.marks[1]);
    int lead = first == FIRST_O ? o - x : x - o;
    if (lead != 0 && lead != 1)
        return FAIL(error, "impossible mark counts: %d X and %d O", x, o);
    int mover = position_mover(position) ^ (first == FIRST_O);
    Marks last = position.marks[1 - mover];
    if (reference_has_line(shape, position.marks[mover])) {
        if (reference_has_line(shape, last))
            return FAIL(error, "both players have a line");
        return FAIL(error, "%c moved after %c had a line", "OX"[mover], "XO"[mover]);
    }
    Marks last_marks = reference_last_marks(shape, last);
    if (last && !last_marks)
        return FAIL(error, "%c has lines that no single move completes", "OX"[mover]);
    Moves moves;
    return !game->gravity ||
           drops_leading_to(shape, position_from(first, position), last_marks, &moves, error);
}
