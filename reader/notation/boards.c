/* A board is split at its strongest punctuation into its rows or its cells, and a row likewise.
 * Every split must give exactly the number of parts that the game has. */
#include "reader/notation/notation.h"

typedef struct {
    int count;
    Span items[2 * MAX_CELLS + 1]; /* a grid has a rule around every row */
} Parts;

bool notation_open(Notation *notation, const Game *game, const char *marks, Error *error)
{
    *notation = (Notation){.game = game, .has_marks = marks};
    if (game->kind == GAME_BOARD)
        notation->lines = board_lines(game->shape);
    Span rest = span_of(marks ? marks : "");
    Span *given = notation->marks;
    bool fits = true;
    for (int i = 0; i < 3; i++) {
        given[i] = span_trim(span_take_until(&rest, ","));
        fits &= i < 2 ? span_skip(&rest, ",") && !span_is_empty(given[i]) : span_is_empty(rest);
        for (int j = 0; j < i; j++)
            fits &= !span_equals(given[i], given[j]);
    }
    return !marks || fits ||
           FAIL(error,
                "--marks takes three different marks, for X, O and an empty cell, such as "
                "1,-1,0; not '%.100s'",
                marks);
}

static bool is_mark(Span text, Span mark)
{
    int64_t number = 0;
    int64_t marks_number = 0;
    return span_equals(text, mark) || (span_integer(text, &number) &&
                                       span_integer(mark, &marks_number) && number == marks_number);
}

static Span unquoted(Span text)
{
    text = span_trim(text);
    bool quoted = span_length(text) > 1 && is_quote(text.end[-1]) && span_unwrap(text, &text);
    return quoted ? span_trim(text) : text;
}

static Symbol symbol_read(const Notation *notation, Span text)
{
    text = unquoted(text);
    for (Symbol side = SYMBOL_X; side <= SYMBOL_O; side++)
        if (notation->has_marks ? is_mark(text, notation->marks[side])
                                : span_length(text) == 1 && (*text.start | ' ') == "xo"[side])
            return side;
    bool is_blank = span_length(text) == 1
                        ? strchr("._-bBeE", *text.start) != NULL
                        : span_is_any(text, WORDS("", "null", "none", "blank", "empty"));
    if (is_blank || (notation->has_marks && is_mark(text, notation->marks[SYMBOL_BLANK])))
        return SYMBOL_BLANK;
    int64_t number = 0;
    if (notation->has_marks || !span_integer(text, &number) || number < -1 || number > 2 ||
        (span_length(text) > 1 && text.start[0] == '0' && is_digit(text.start[1])))
        return NO_SYMBOL;
    return (Symbol)(SYMBOL_ZERO + number);
}

bool is_symbol(const Notation *notation, Span text)
{
    return symbol_read(notation, text) != NO_SYMBOL;
}

Symbol side_read(const Notation *notation, Span text)
{
    text = span_trim(text);
    Symbol side = symbol_read(notation, text);
    if (side != NO_SYMBOL && side != SYMBOL_BLANK)
        return side;
    if (span_integer(text, &(int64_t){0}))
        return NO_SYMBOL;
    (void)span_skip(&text, "player ");
    return span_is_any(text, WORDS("x", "a"))   ? SYMBOL_X
           : span_is_any(text, WORDS("o", "b")) ? SYMBOL_O
                                                : SYMBOL_BLANK;
}

bool board_has_numbers(const WrittenBoard *board)
{
    return board->cells[SYMBOL_MINUS_ONE] | board->cells[SYMBOL_ZERO] | board->cells[SYMBOL_ONE] |
           board->cells[SYMBOL_TWO];
}

bool is_rule(Span line)
{
    return span_has_only(line, "-=+|: \t") && span_count(line, "-=") >= 2;
}

static bool add_cell(const Notation *notation, Span text, WrittenBoard *board)
{
    if (board->count == MAX_CELLS)
        return false;
    int cell = board->count++;
    Symbol symbol = symbol_read(notation, text);
    if (symbol != NO_SYMBOL)
        board->cells[symbol] |= cell_bit(cell);
    int blank = symbol == SYMBOL_BLANK ? span_first(unquoted(text)) : -1;
    board->has_gap |= blank == '\0';
    board->has_b |= blank == 'b';
    int64_t number = 0;
    bool own_number = symbol >= SYMBOL_ZERO && span_integer(unquoted(text), &number) &&
                      number >= cell && number <= MAX_CELLS &&
                      (!board->own_numbers || number - cell == board->offset);
    if (own_number) {
        board->own_numbers |= cell_bit(cell);
        board->offset = (int)number - cell;
    }
    return symbol != NO_SYMBOL || own_number;
}

/* Splits outside brackets and quotes. A run of spaces is one separator. */
static bool split(Span text, char separator, Parts *parts)
{
    int depth = 0;
    char quote = '\0';
    parts->count = 0;
    for (const char *at = text.start;; at++) {
        if (at == text.end || (*at == separator && depth == 0 && !quote)) {
            if (parts->count == LENGTH(parts->items))
                return false;
            if (separator != ' ' || at > text.start)
                parts->items[parts->count++] = (Span){text.start, at};
            if (at == text.end)
                return true;
            text.start = at + 1;
        } else if (is_quote(*at) && (!quote || quote == *at)) {
            quote = (char)(quote ? '\0' : *at);
        } else if (!quote) {
            depth += is_opener(*at) - is_closer(*at);
        }
    }
}

static void remove_part(Parts *parts, int index)
{
    Span *part = &parts->items[index];
    memmove(part, part + 1, (size_t)(--parts->count - index) * sizeof *part);
}

/* Reads a character for each cell. Spaces are cells only where nothing else stands for an empty
 * one. Otherwise the last space of "XO.X..O. " would make up for its missing cell. */
static bool read_characters(const Notation *notation, Span text, int wanted, WrittenBoard *board)
{
    WrittenBoard read = *board;
    Marks spaces = 0;
    while (text.start < text.end) {
        Span character = {text.start,
                          text.start + character_at(text.start, span_length(text)).size};
        if (!add_cell(notation, character, &read))
            return false;
        spaces |= is_space(*text.start) ? cell_bit(read.count - 1) : 0;
        text.start = character.end;
    }
    Marks blanks = read.cells[SYMBOL_BLANK] & ~board->cells[SYMBOL_BLANK];
    if (read.count != board->count + wanted ||
        (spaces && (spaces != blanks || board_has_numbers(&read))))
        return false;
    *board = read;
    return true;
}

static bool read_cells(const Notation *notation, Span text, int wanted, int depth,
                       WrittenBoard *board);

static bool read_parts(const Notation *notation, const Parts *parts, int wanted, int depth,
                       WrittenBoard *board)
{
    Shape shape = notation->game->shape;
    bool rows = wanted == shape_cells(shape) && parts->count == shape.rows && shape.rows > 1;
    if (!rows && parts->count != wanted)
        return false;
    WrittenBoard read = *board;
    read.in_rows |= rows;
    for (int i = 0; i < parts->count; i++)
        if (rows ? !read_cells(notation, parts->items[i], shape.columns, depth + 1, &read)
                 : !add_cell(notation, parts->items[i], &read))
            return false;
    *board = read;
    return true;
}

/* Drops the rules of a grid. A line such as "---" is also an empty row, so it is dropped only if
 * one lies between every two rows. */
static void remove_rules(const Notation *notation, int depth, Parts *lines)
{
    Shape shape = notation->game->shape;
    for (int i = lines->count - 1; i >= 0; i--)
        if (is_rule(lines->items[i]) &&
            !read_cells(notation, lines->items[i], shape.columns, depth + 1, &(WrittenBoard){0}))
            remove_part(lines, i);
    bool ruled = lines->count == 2 * shape.rows - 1;
    for (int i = 1; ruled && i < lines->count; i += 2)
        ruled = is_rule(lines->items[i]);
    for (int i = lines->count - 2; ruled && i > 0; i -= 2)
        remove_part(lines, i);
}

/* A separator may follow the last part, and a border may come before the first. */
static bool read_separated(const Notation *notation, Parts *parts, char separator, int wanted,
                           int depth, WrittenBoard *board)
{
    if (separator == '\n')
        remove_rules(notation, depth, parts);
    if (read_parts(notation, parts, wanted, depth, board))
        return true;
    if (parts->count < 2 || !span_is_empty(span_trim(parts->items[parts->count - 1])))
        return false;
    parts->count--;
    if ((separator == '|' || separator == '\n') && span_is_empty(span_trim(*parts->items)))
        remove_part(parts, 0);
    return parts->count == 1 ? read_cells(notation, parts->items[0], wanted, depth + 1, board)
                             : read_parts(notation, parts, wanted, depth, board);
}

/* Adds `wanted` cells to the board, or leaves it as it was. */
static bool read_cells(const Notation *notation, Span text, int wanted, int depth,
                       WrittenBoard *board)
{
    enum { MAX_DEPTH = 6 };
    Span inside;
    Parts parts;
    if (depth > MAX_DEPTH)
        return false;
    if (span_unwrap(text, &inside))
        return read_cells(notation, inside, wanted, depth + 1, board);
    for (const char *separator = "\n/;|,\t"; *separator && !span_is_empty(text); separator++)
        if (memchr(text.start, *separator, span_length(text)) && split(text, *separator, &parts) &&
            parts.count > 1 && read_separated(notation, &parts, *separator, wanted, depth, board))
            return true;
    Span trimmed = span_trim(text);
    return (wanted == 1 && !span_is_empty(text) && add_cell(notation, text, board)) ||
           read_characters(notation, trimmed, wanted, board) ||
           (split(trimmed, ' ', &parts) && parts.count > 1 &&
            read_parts(notation, &parts, wanted, depth, board)) ||
           read_characters(notation, text, wanted, board);
}

/* Reads a board, or any of its rows. Cells that hold their own number, from 0 or 1, are empty if
 * every cell without X or O does so. "1 2 3 4 5 6 7 8 9" is also a game, so it is the empty board
 * only among other such boards. */
static bool read_whole(const Notation *notation, Span text, bool is_row, WrittenBoard *board)
{
    Shape shape = notation->game->shape;
    Shape part = {.rows = is_row ? 1 : shape.rows, .columns = shape.columns};
    int count = shape_cells(part);
    Marks rest = shape_marks(part);
    *board = (WrittenBoard){0};
    if (!read_cells(notation, text, count, 0, board))
        return false;
    Marks *cells = board->cells;
    Marks marked = cells[SYMBOL_X] | cells[SYMBOL_O];
    rest &= ~marked;
    Marks strange = rest;
    for (Symbol symbol = SYMBOL_BLANK; symbol < SYMBOL_COUNT; symbol++)
        strange &= ~cells[symbol];
    if (!rest || rest != board->own_numbers || board->offset % count > 1 ||
        board->offset + count > shape_cells(shape) + 1 ||
        !(marked || (is_row ? strange : notation->numbered_cells)))
        return !strange;
    *board = (WrittenBoard){count, {cells[SYMBOL_X], cells[SYMBOL_O], rest}, .numbered = true};
    return true;
}

bool board_read(const Notation *notation, Span text, WrittenBoard *board)
{
    return read_whole(notation, text, false, board);
}

bool board_row_read(const Notation *notation, Span text, WrittenBoard *row)
{
    return read_whole(notation, text, true, row);
}
