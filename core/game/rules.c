#include "core/game/rules.h"

#include "core/base/text.h"
#include "core/game/reference.h"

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

bool rules_move(const Game *game, Starter first, Moves *moves, int cell, const char *name,
                Error *error)
{
    Shape shape = game->shape;
    ShortText move = short_text("move %d, %s,", moves->length + 1, name);
    Position position = moves_position(moves);
    Outcome result = rules_result(game, position);
    switch (rules_check_move(position, result, cell)) {
    case MOVE_AFTER_END:
        if (result == OUTCOME_DRAW)
            return FAIL(error, "%s comes after the board is full", move.text);
        return FAIL(error, "%s comes after %s won at move %d", move.text,
                    outcome_name(game, outcome_from(first, result)), moves->length);
    case MOVE_OFF_BOARD:
        return FAIL(error, "%s is off the %dx%d board", move.text, shape.rows, shape.columns);
    case MOVE_TAKEN: {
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

bool rules_reachable_from(Shape shape, Starter first, Position position, Error *error)
{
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
    if (last && !reference_last_marks(shape, last))
        return FAIL(error, "%c has lines that no single move completes", "OX"[mover]);
    return true;
}
