/* What a piece of text says: a board, a game, a pair or the name of a column. Nothing here
 * knows about files. */
#pragma once

#include "core/base/text.h"
#include "core/game/reference.h"
#include "reader/reader.h"
#include "reader/span.h"

/* No case is longer, in bytes. An 8x8 grid drawn with box characters takes about 1,300. */
enum { MAX_CASE_LENGTH = 4096 };

/* The ways to write X, O and an empty cell as numbers, the commonest first. Under AS_GAMES, lists
 * of numbers are games and there are no numeric boards. */
enum { COMMON_CODINGS = 3, CODINGS = 8, AS_GAMES = CODINGS };

/* A convention says what a file's numbers mean, and so turns each parsed case into an input. */
typedef struct {
    int base;
    int coding;
    BoardOrder order;
} NumberConvention;

/* A notation holds what is known about the cases before any is read. */
typedef struct {
    const Game *game;
    bool has_marks;
    Span marks[3]; /* how X, O and an empty cell are written, if the user has said */
    LineList lines;
    Starter first;       /* who may have started a board */
    Starter first_mover; /* who starts a game */
    bool has_games;      /* numbers are moves, even if the marks are numbers too */
    bool numbered_cells; /* other boards have empty cells that hold their own number */
    bool rows_from_zero; /* a row and a column count from 0, whatever a lone column counts from */
} Notation;

/* `marks` is "X,O,EMPTY" or NULL. It and the game must outlast the notation. */
bool notation_open(Notation *notation, const Game *game, const char *marks, Error *error);

/* Puts ASCII in place of the curly quotes, dashes, odd spaces, full-width forms and box lines that
 * word processors and web pages leave. The text never grows. If it changes, it is written to
 * `buffer`, which must be at least as long. */
Span typography_undo(Span text, char *buffer);

/* NumPy 2 prints the members of a list as np.int64(1) or np.str_('X'). This leaves only their
 * values in the text. One that is longer than the limit is left as it is. */
enum { MAX_NUMPY_SCALAR = 256 };
void numpy_scalars_unwrap(char *text);

/* Boards as people write them:
 *
 *     XO.X..O..    XO./X../O..    x,o,b,x,b,b,o,b,b    1 -1 0 1 0 0 -1 0 0
 *     ["XO ","X  ","O  "]    [["X","O",""], ...]    a grid on several lines
 *     ["X","O",3,"X",5,6,"O",8,9]    with each empty cell holding its own number
 */

/* A symbol is what one cell holds. Only a whole file shows which mark a number stands for, so
 * numbers are kept as they are. */
typedef enum {
    SYMBOL_X,
    SYMBOL_O,
    SYMBOL_BLANK,
    SYMBOL_MINUS_ONE,
    SYMBOL_ZERO,
    SYMBOL_ONE,
    SYMBOL_TWO,
    SYMBOL_COUNT,
    NO_SYMBOL = SYMBOL_COUNT
} Symbol;

typedef struct {
    int count;
    Marks cells[SYMBOL_COUNT]; /* the cells that hold each symbol */
    Marks own_numbers;         /* the cells whose number is `offset` more than their place */
    int offset;
    bool numbered; /* those were taken to be the empty cells */
    bool in_rows;  /* its punctuation shows where each row ends */
    bool has_gap;  /* an empty cell is written as nothing, or as a space */
    bool has_b;    /* an empty cell is written b, as in UCI's files */
} WrittenBoard;

/* The number of fields that a case has, at one to a cell or a kind of coin. */
static inline int case_width(const Game *game)
{
    return game->kind == GAME_COINS ? 2 : shape_cells(game->shape);
}

/* Whether the text is one cell of a board. */
bool is_symbol(const Notation *notation, Span text);

/* Reads the name of a player: a mark, "X", "O", "A", "B" or "Player X". Returns SYMBOL_BLANK for
 * other words, and NO_SYMBOL for a number that is no mark. */
Symbol side_read(const Notation *notation, Span text);

bool board_read(const Notation *notation, Span text, WrittenBoard *board);

/* Reads a single row, as on one line of a grid. */
bool board_row_read(const Notation *notation, Span text, WrittenBoard *row);

bool board_has_numbers(const WrittenBoard *board);

/* Whether a line is drawn like a rule or a border: ---+---+---. A rule such as --- may also be
 * an empty row. */
bool is_rule(Span line);

/* Games as people write them:
 *
 *     [[0,0],[1,1]]    (0,0) (1,1)    0,0 1,1    coordinates
 *     0 4    [0,4]    04    0,4,?,?              cell numbers; with gravity, columns
 *     a1 b2                                      squares
 */

typedef enum { STYLE_CELLS, STYLE_COORDINATES, STYLE_SQUARES } MoveStyle;

/* There is room for a full board and one move too many. */
enum { MAX_WRITTEN_NUMBERS = 2 * (MAX_CELLS + 1) };

/* Coordinates take two numbers a move, and so do squares: the row from 1 and the letter from 0. */
typedef struct {
    MoveStyle style;
    int count;
    int64_t numbers[MAX_WRITTEN_NUMBERS];
    bool run_together; /* as in 4453 */
} WrittenMoves;

/* Returns NULL, or why the text is not a list of moves. */
const char *moves_read(const Notation *notation, Span text, WrittenMoves *written);

/* Reads a single move, so that "1,2" is a row and a column. The count is 0 if there is no move, as
 * in "" or "-1". False if the text is something else. */
bool move_read(const Notation *notation, Span text, WrittenMoves *written);

/* The cell of one of the moves, or OFF_BOARD, if it is made when the cells of `taken` are. */
int written_cell(const Notation *notation, const WrittenMoves *written, int ply,
                 NumberConvention convention, Marks taken);

/* Whether the text stands in for a move that was never made, as "?" does. */
bool is_padding(Span text);

/* Coin pairs as people write them: "2 7", "2,7", "[2,7]" and "x = 2, y = 7". */

/* Returns NULL, or why the text is not a pair. */
const char *pair_read(Span text, uint64_t *x, uint64_t *y);

/* Whether the text is one number, as in "2" or "x = 2", whose partner may follow it. */
bool is_half_pair(Span text);

/* What a log says of a game besides its moves. */
typedef struct {
    Symbol starter;
    bool is_try[MAX_WRITTEN_NUMBERS]; /* which of the written moves are refused tries */
    int unwritten_tries;              /* those that were no move at all */
} Play;

/* A case as it was written, before it is known how its file counts cells or codes marks. Until
 * then, a list of numbers can be both a game and a board. */
typedef struct {
    bool is_moves, is_board, is_pair;
    bool is_numbers; /* it is such a list */
    WrittenMoves moves;
    WrittenBoard board;
    uint64_t x, y;
    const char *fault; /* why it is none of them, or NULL */

    /* The rest of a row may say these. */
    Symbol turn, starter; /* who is to move in a board and who started, or SYMBOL_BLANK */
    const Play *play;     /* or NULL */
} ParsedCase;

/* False, with the fault set, if the text is no case. */
bool case_parse(const Notation *notation, Span text, ParsedCase *parsed);

/* Records why the text is no case, and returns false. */
bool case_refuse(ParsedCase *parsed, const char *fault);

/* Whether the text is a case, and more than a number that might be anything. */
bool is_clearly_case(const Notation *notation, Span text);

/* A damaged case such as "XOZ......" is still mostly marks, digits and brackets. A title is not. */
bool resembles_case(Span text);

/* Whether the text could be one of the fields of a case: a mark, a move, padding, a number. */
bool is_case_part(const Notation *notation, Span text);

/* Spells a coding as --marks takes it: "1,-1,0". */
ShortText coding_name(int coding);

/* The coding in which 1 is X, if this one is the same but for 1 being O; otherwise AS_GAMES. */
int coding_with_one_as_x(int coding);

typedef enum {
    FIT_VALID,
    FIT_ILLEGAL,    /* it breaks the rules */
    FIT_UNREADABLE, /* it makes no sense in the convention, like cell 9 counted from 0 */
} Fit;

/* What a case shows about whose turn it is. */
typedef enum {
    TURN_UNSTATED,
    TURN_STATED,
    TURN_CONFIRMED,     /* it is stated, and the marks show the same */
    TURN_UNREADABLE,    /* it is stated as a number that is neither player's */
    TURN_IMPOSSIBLE,    /* the side that is stated cannot be to move */
    TURN_NEEDS_O_FIRST, /* the board is invalid only because X is taken to have started */
    TURN_HIDES_WINNER,  /* the game is won, and either side may have started it */
    TURN_FINDINGS
} TurnFinding;

typedef struct {
    Input input;
    Starter first;       /* FIRST_EITHER only in an unfinished position */
    TurnFinding finding; /* this is set for an invalid case too */
    Outcome result;      /* OUTCOME_PENDING for a pair */
    bool floats;         /* it is invalid because a mark has an empty cell below it */
    int refused_tries;
} Meaning;

/* The meaning is set if the case is valid, and otherwise `cause`, unless that is NULL. */
Fit convention_apply(const Notation *notation, NumberConvention convention,
                     const ParsedCase *parsed, Meaning *meaning, Error *cause);

enum { NO_PLAYER = -1, UNREADABLE_PLAYER = -2 };

/* The player that a symbol from side_read names, beside boards of this coding. */
int player_of(Symbol side, int coding);

/* What the name of a column or a key says about it. Of "input.board", only "board" counts. */

Span name_leaf(Span name);

/* A name may have several roles: "game" may hold whole games, or their numbers. */
enum {
    ROLE_CASE = 1,     /* it holds whole cases */
    ROLE_OTHER = 2,    /* it is never a case or a part of one */
    ROLE_TURN = 4,     /* the side to move, beyond doubt */
    ROLE_PLAYER = 8,   /* a side that is to move, or has just moved */
    ROLE_GAME = 16,    /* the game that a move belongs to */
    ROLE_COUNTER = 32, /* the number of a move within its game */
    ROLE_ROW = 64,
    ROLE_COLUMN = 128,
    ROLE_CELL = 256,
    ROLE_MOVE = 512,      /* a move, unless another column is a cell */
    ROLE_VALIDITY = 1024, /* whether a move was accepted */
    ROLE_PLACE = 2048,    /* on a board, it is never more than one move */
    ROLE_STARTER = 4096,
    ROLE_LINES = 8192, /* the cells that win, which look like games */
};

unsigned name_roles(Span name);

/* Whether the column could be one of several that hold the moves of a game, as "reply" could. */
bool name_allows_move(Span name);

/* Whether the column holds something else that can look like a case, as "id" does. */
bool name_is_other(const Game *game, Span name);

/* Whether the name is a letter and a number, like "b2". */
bool name_is_square(Span name);

/* Columns that hold the parts of one case have one stem, and their ranks give their order:
 * MOVE1 and MOVE2; cell_0_0 and cell_0_1; TL and TM; x and y. */
typedef struct {
    ShortText stem; /* empty if the name is of no family */
    int64_t rank;
    bool are_moves; /* the stem says so */
} ColumnFamily;

ColumnFamily name_family(const Game *game, Span name);
