#include "core/game/input.h"

#include <string.h>

Position input_position(const Input *input)
{
    return input->kind == INPUT_MOVES ? moves_position(&input->moves) : input->board;
}

static bool board_precedes(Position a, Position b)
{
    if (position_ply(a) != position_ply(b))
        return position_ply(a) < position_ply(b);
    int player = a.marks[0] == b.marks[0];
    Marks differing = a.marks[player] ^ b.marks[player];
    return differing && has_cell(a.marks[player], first_cell(differing));
}

bool input_precedes(const Input *a, const Input *b)
{
    if (a->kind != b->kind)
        return a->kind != INPUT_NONE && (b->kind == INPUT_NONE || a->kind < b->kind);
    switch (a->kind) {
    case INPUT_MOVES:
        if (a->moves.length != b->moves.length)
            return a->moves.length < b->moves.length;
        return memcmp(a->moves.cells, b->moves.cells, (size_t)a->moves.length) < 0;
    case INPUT_BOARD: return board_precedes(a->board, b->board);
    case INPUT_PAIR: return a->x + a->y != b->x + b->y ? a->x + a->y < b->x + b->y : a->x < b->x;
    case INPUT_NONE: break;
    }
    return false;
}
