#include "core/game/spelling.h"

#include <inttypes.h>

#include "core/base/text.h"

char position_symbol(Position position, int cell)
{
    return ".XO"[has_cell(position.marks[0], cell) ? 1 : has_cell(position.marks[1], cell) ? 2 : 0];
}

/* Half a million move lists are spelled at a time, which is too many for printf. */
static char *put_coordinate(char *at, int number, char after)
{
    if (number >= 10)
        *at++ = (char)('0' + number / 10);
    *at++ = (char)('0' + number % 10);
    *at++ = after;
    return at;
}

static char *put_moves(char *at, Shape shape, const Moves *moves)
{
    for (int ply = 0; ply < moves->length; ply++) {
        if (ply > 0)
            *at++ = ',';
        *at++ = '[';
        at = put_coordinate(at, moves->cells[ply] / shape.columns, ',');
        at = put_coordinate(at, moves->cells[ply] % shape.columns, ']');
    }
    return at;
}

static char *put_rows(char *at, Shape shape, Position board)
{
    for (int row = 0; row < shape.rows; row++) {
        if (row > 0)
            *at++ = ',';
        *at++ = '"';
        for (int column = 0; column < shape.columns; column++)
            *at++ = position_symbol(board, row * shape.columns + column);
        *at++ = '"';
    }
    return at;
}

Spelling input_spell(Shape shape, const Input *input)
{
    Spelling spelling = {""};
    if (input->kind == INPUT_PAIR) {
        TEXT_SET(spelling.text, "[%" PRIu64 ",%" PRIu64 "]", input->x, input->y);
    } else if (input->kind != INPUT_NONE) {
        char *at = spelling.text;
        *at++ = '[';
        at = input->kind == INPUT_MOVES ? put_moves(at, shape, &input->moves)
                                        : put_rows(at, shape, input->board);
        *at = ']';
    }
    return spelling;
}

static bool read_two(const char **at, uint64_t *first, uint64_t *second)
{
    return text_read_number(at, first) && text_skip(at, ",") && text_read_number(at, second);
}

static bool read_moves(const char **at, Shape shape, Moves *moves)
{
    while (text_skip(at, moves->length == 0 ? "[" : ",[")) {
        uint64_t row = 0;
        uint64_t column = 0;
        if (!read_two(at, &row, &column) || !text_skip(at, "]") || row >= (uint64_t)shape.rows ||
            column >= (uint64_t)shape.columns || moves->length == MAX_CELLS)
            return false;
        moves->cells[moves->length++] = (uint8_t)(row * (uint64_t)shape.columns + column);
    }
    return true;
}

static bool read_rows(const char **at, Shape shape, Position *board)
{
    for (int cell = 0; cell < shape_cells(shape); cell++) {
        if (cell % shape.columns == 0 && !text_skip(at, cell == 0 ? "\"" : "\",\""))
            return false;
        if (text_skip(at, "X"))
            board->marks[0] |= cell_bit(cell);
        else if (text_skip(at, "O"))
            board->marks[1] |= cell_bit(cell);
        else if (!text_skip(at, "."))
            return false;
    }
    return text_skip(at, "\"");
}

bool input_unspell(Shape shape, const char *text, Input *input)
{
    *input = (Input){.kind = INPUT_NONE};
    if (!text_skip(&text, "["))
        return *text == '\0';
    input->kind = *text == '"'                   ? INPUT_BOARD
                  : *text == '[' || *text == ']' ? INPUT_MOVES
                                                 : INPUT_PAIR;
    bool read = input->kind == INPUT_BOARD   ? read_rows(&text, shape, &input->board)
                : input->kind == INPUT_MOVES ? read_moves(&text, shape, &input->moves)
                                             : read_two(&text, &input->x, &input->y);
    return read && text_skip(&text, "]") && *text == '\0';
}
