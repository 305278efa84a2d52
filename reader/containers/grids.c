#include "reader/containers/syntax.h"

enum { MAX_ROW_LENGTH = 512, SAMPLED_LINES = 200 };

/* With gravity, a drawing often has its columns' numbers above or below it, which are no game.
 * Three numbers might be a row of marks. */
static bool numbers_the_columns(const Game *game, Span line)
{
    if (!game->gravity || game->shape.columns <= 3)
        return false;
    int count = 0;
    int base = !span_has(line, "0");
    for (const char *at = line.start; at < line.end; at++)
        if (!strchr(" \t|", *at) && *at != '0' + base + count++)
            return false;
    return count == game->shape.columns;
}

/* Says what the line would be within a grid, whatever the style of its file. */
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

/* A line that is a whole board, as ["X  ","   ","   "] is, is never a row of a drawn one. Without
 * quotes or brackets, as in " X | O | X ", it could be either, and the file's style decides. */
GridLine grid_line(const Notation *notation, Span line, GridStyle style)
{
    WrittenBoard row;
    if (!style.numbered && numbers_the_columns(notation->game, line))
        return GRID_NOTHING;
    GridLine kind = classify(notation, line, &row);
    if ((kind == GRID_ROW || kind == GRID_GAP) && (style.whole_lines || span_has(line, "\"'[(/")) &&
        board_read(notation, line, &(WrittenBoard){0}))
        return GRID_NOTHING;
    bool has_digits = board_has_numbers(&row) || span_has(line, DIGITS);
    bool has_letters = !notation->has_marks && (row.cells[SYMBOL_X] | row.cells[SYMBOL_O]);
    return kind == GRID_ROW && has_digits && !has_letters && !style.numeric ? GRID_NOTHING : kind;
}

/* A drawn row has each mark in the middle of its cell, so "X  |   |   " is a whole board. */
static bool is_off_centre_board(const Notation *notation, Span line)
{
    int columns = notation->game->shape.columns;
    WrittenBoard board;
    if (notation->game->kind != GAME_BOARD || span_length(line) > MAX_ROW_LENGTH ||
        !board_read(notation, line, &board))
        return false;
    FOR_EACH_CELL (cell, board.cells[SYMBOL_X] | board.cells[SYMBOL_O])
        if (cell % columns != columns / 2 && span_has(line, " "))
            return true;
    return false;
}

/* Grids are numeric if most lines are rows of a board, and one at least is impossible as a game,
 * like "1 1 0" or "X 2 3". */
GridStyle grid_style(const Notation *notation, Span text)
{
    int rows = 0;
    int others = 0;
    bool sure = notation->has_marks;
    bool numbered = false;
    bool ruled = false;
    bool off_centre = false;
    Span line;
    for (int i = 0; i < SAMPLED_LINES && span_take_line(&text, &line); i++) {
        WrittenBoard row;
        if (numbers_the_columns(notation->game, line))
            continue;
        GridLine kind = classify(notation, line, &row);
        numbered |= kind == GRID_ROW && row.numbered;
        rows += kind == GRID_ROW;
        others += kind == GRID_NOTHING && span_has(line, DIGITS) &&
                  note_kind(notation, line) == NOTE_NONE;
        ruled |= kind == GRID_RULE;
        off_centre |= is_off_centre_board(notation, line);
        sure |= kind == GRID_ROW && row.numbered && (row.cells[SYMBOL_X] | row.cells[SYMBOL_O]);
        for (Symbol number = SYMBOL_MINUS_ONE; kind == GRID_ROW && number < SYMBOL_COUNT; number++)
            sure |= mark_count(row.cells[number]) > (number != SYMBOL_MINUS_ONE);
    }
    return (GridStyle){.numeric = sure && rows + numbered >= notation->game->shape.rows &&
                                  rows > 2 * others,
                       .numbered = numbered,
                       .whole_lines = off_centre && !ruled};
}

/* In a stack of boards, the first has a bracket more before it and the last has one more after. */
bool bracketed_board_take(const Notation *notation, Span *rest, Span *board)
{
    Span text = span_trim(span_first_line(*rest));
    if (!span_skip(&text, "array("))
        (void)span_skip(&text, "tensor(");
    const char *row_end =
        span_first(text) == '[' ? memchr(text.start, ']', span_length(text)) : NULL;
    if (!row_end || !span_has((Span){text.start, row_end}, " ")) /* NumPy always prints spaces. */
        return false;
    const char *closer = span_closer(text);
    if (closer && span_first((Span){closer + 1, text.end}) != ']')
        return false;
    text.end = text.start + MIN((size_t)(rest->end - text.start), MAX_CASE_LENGTH);
    for (int skipped = 0; skipped < 2 && span_first(text) == '['; skipped++, text.start++) {
        closer = span_closer(text);
        Span after = {closer ? closer + 1 : rest->end, rest->end};
        Span tail;
        if (span_take_line(&after, &tail) &&
            (span_has_only(tail, "]), ") || memmem(tail.start, span_length(tail), "dtype", 5)) &&
            board_read(notation, (Span){text.start, tail.start}, &(WrittenBoard){0})) {
            *board = (Span){text.start, tail.start};
            *rest = after;
            return true;
        }
    }
    return false;
}

static void skip_column_numbers(const Game *game, GridStyle style, Span *rest)
{
    Span line;
    if (!style.numbered && numbers_the_columns(game, span_first_line(*rest)))
        (void)span_take_line(rest, &line);
}

/* Grids may follow each other with nothing between them, so this looks two grids ahead: a stack
 * that ends before then is one grid, perhaps with its rules drawn like empty rows. */
bool grid_take(const Notation *notation, Span *rest, GridStyle style, Span *grid)
{
    int wanted = notation->game->shape.rows;
    int rows = 0;
    int rules = 0;
    bool drawn = false;
    bool parted = false; /* a blank line follows, which is not the top row of the next grid */
    Span ahead = *rest;
    skip_column_numbers(notation->game, style, &ahead);
    const char *start = ahead.start;
    Span line;
    const char *first_end = NULL; /* of the first `wanted` rows and the border below them */
    const char *end = NULL;
    while (rows < 2 * wanted && span_take_line(&ahead, &line)) {
        GridLine kind = grid_line(notation, line, style);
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
    *grid = (Span){start, rows == 2 * wanted ? first_end : end};
    rest->start = parted ? ahead.start : grid->end + 1;
    if (!parted)
        skip_column_numbers(notation->game, style, rest);
    return true;
}
