/* Boards as people write them:
 *
 *     XO.X..O..    XO./X../O..    x,o,b,x,b,b,o,b,b    1 -1 0 1 0 0 -1 0 0
 *     ["XO ","X  ","O  "]    [["X","O",""], ...]    a grid on several lines
 */
#pragma once

#include "reader/notation.h"

/* What a number stands for is decided for a whole file, so numbers are kept as they are. */
typedef enum {
    SYMBOL_X,
    SYMBOL_O,
    SYMBOL_BLANK,
    SYMBOL_MINUS_ONE,
    SYMBOL_ZERO,
    SYMBOL_ONE,
    SYMBOL_TWO,
    SYMBOL_COUNT
} Symbol;

typedef struct {
    int count;
    Marks cells[SYMBOL_COUNT]; /* the cells that hold each symbol */
} WrittenBoard;

bool symbol_read(const Notation *notation, Span text, Symbol *symbol);

bool board_read(const Notation *notation, Span text, WrittenBoard *board);

/* Reads a single row, as on one line of a grid. */
bool board_row_read(const Notation *notation, Span text, WrittenBoard *row);

bool board_has_numbers(const WrittenBoard *board);

/* Whether a line is drawn like a rule or a border: ---+---+---. Some such are empty rows too. */
bool is_rule(Span line);
