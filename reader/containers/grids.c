#include "reader/containers/syntax.h"

enum { MAX_ROW_LENGTH = 512, SAMPLED_LINES = 200 };

static GridLine classify(const Notation *notation, Span line, WrittenBoard *row)
{
    char plain[MAX_ROW_LENGTH];
    const Game *game = notation->game;
    *row = (WrittenBoard){0};
    if (game->kind != GAME_BOARD || game->shape.rows == 1 || span_length(line) > sizeof plain ||
        span_skip(&(Span){line.start, line.end}, "[["))
        return GRID_NOTHING;
    line = typography_undo(line, plain);
    if (board_row_read(notation, line, row))
        return span_has_only(line, " \t,;\"") ? GRID_GAP : GRID_ROW;
    return is_rule(line) ? GRID_RULE : GRID_NOTHING;
}

GridLine grid_line(const Notation *notation, Span line, bool numeric)
{
    WrittenBoard row;
    GridLine kind = classify(notation, line, &row);
    bool has_digits = board_has_numbers(&row) || span_has(line, DIGITS);
    bool has_letters = !notation->has_marks && (row.cells[SYMBOL_X] | row.cells[SYMBOL_O]);
    return kind == GRID_ROW && has_digits && !has_letters && !numeric ? GRID_NOTHING : kind;
}

/* Most lines must be rows of a board, and at least one must be impossible as a game, like "1 1 0".
 */
bool grids_are_numeric(const Notation *notation, Span text)
{
    int rows = 0;
    int others = 0;
    bool sure = notation->has_marks;
    Span line;
    for (int i = 0; i < SAMPLED_LINES && span_take_line(&text, &line); i++) {
        WrittenBoard row;
        GridLine kind = classify(notation, line, &row);
        rows += kind == GRID_ROW;
        others += kind == GRID_NOTHING && span_has(line, DIGITS);
        for (Symbol number = SYMBOL_MINUS_ONE; kind == GRID_ROW && number < SYMBOL_COUNT; number++)
            sure |= mark_count(row.cells[number]) > (number != SYMBOL_MINUS_ONE);
    }
    return sure && rows >= notation->game->shape.rows && rows > 2 * others;
}

/* Grids may follow each other with nothing between them, so this looks two grids ahead: a stack
 * that ends before then is one grid, perhaps with its rules drawn like empty rows. */
bool grid_take(const Notation *notation, Span *rest, bool numeric, Span *grid)
{
    int wanted = notation->game->shape.rows;
    int rows = 0;
    int rules = 0;
    bool drawn = false;
    bool parted = false; /* a blank line follows, which is not the top row of the next grid */
    Span ahead = *rest;
    Span line;
    const char *first_end = NULL; /* of the first `wanted` rows and the border below them */
    const char *end = NULL;
    while (rows < 2 * wanted && span_take_line(&ahead, &line)) {
        GridLine kind = grid_line(notation, line, numeric);
        rules = kind == GRID_RULE ? rules + 1 : 0;
        parted = kind == GRID_GAP && rows == wanted;
        if (kind == GRID_NOTHING || rules > 1 || parted)
            break;
        rows += kind != GRID_RULE;
        drawn |= kind == GRID_ROW && rows <= wanted;
        end = line.end;
        if (rows <= wanted)
            first_end = end;
    }
    if (!drawn)
        return false;
    *grid = (Span){rest->start, rows == 2 * wanted ? first_end : end};
    rest->start = parted ? ahead.start : grid->end + 1;
    return true;
}
