/* The format of a file is which columns hold its cases and what its numbers mean. */
#pragma once

#include "reader/containers/container.h"

/* The most slips that a file of one kind may have before they suggest that it is of another. */
enum { FEW = 2 };

/* The first rows show what the columns hold, and fewer show whether the game is another. */
enum { PROFILED_ROWS = 1000, ROWS_TRIED_AS_CONNECT4 = 20 };

static inline bool is_most(int count, int of)
{
    return 2 * count >= of;
}

/* A layout says which part of each row is the case. */
typedef struct {
    int count; /* of columns, whose fields are joined in this order; 0 for the whole row */
    uint8_t columns[MAX_CELLS];
    bool open_ended; /* every field after the last of them belongs to the case too */
    int width;       /* without a header: the number of fields that most rows have, or 0 */

    /* The whole row is taken without its last field, or without the words at its end. */
    bool drops_field, drops_words;
    bool drops_score; /* that field may be a number, which is then no move */
} Layout;

/* These count the fields of one column in the first rows. Empty fields are not counted. */
typedef struct {
    int filled;
    int cases;    /* cases that cannot be anything else */
    int numerals; /* numbers of three digits or more, which may be cells run together */
    int numbers;
    int parts;      /* marks, moves, padding or coins */
    int symbols;    /* marks */
    int board_rows; /* rows of a board */
    int steps;      /* numbers one more than the one above, as in a column that counts the rows */
    int repeats;    /* fields that are the same as the one above */
    int sides;      /* the marks of X and O */
    int64_t most, last_number;
    ShortText last;
} ColumnProfile;

typedef struct {
    const Reader *reader;
    int rows;
    int bare;                   /* rows without fields */
    int cases;                  /* rows that are a case and no more */
    int cases_with_words;       /* rows that are a case and then some words */
    int cases_with_field;       /* rows that are a case and then one more field */
    int like_connect4;          /* rows that suggest Connect Four, in a game without gravity */
    int widths[MAX_FIELDS + 1]; /* rows with each number of fields */
    int usual_width, most_width;
    uint64_t first_line;
    bool counts_up;      /* the first row is "0,1,2,...", as a header of pandas is */
    int64_t lone_number; /* the first row, if that is only a number; or -1 */
    bool has_lists;      /* some rows are in JSON arrays of moves */
    ColumnProfile columns[MAX_FIELDS];
} Profile;

/* Whether the first column may number the rows. One or two rows must count from 0 or 1, and a lone
 * case, such as "0 4 8", has no number. */
static inline bool may_number_rows(const Profile *profile)
{
    const ColumnProfile *first = profile->columns;
    bool starts_low = first->numbers == profile->rows && first->most <= profile->rows;
    return first->steps == profile->rows - 1 &&
           (profile->rows > FEW || (starts_low && (profile->rows > 1 || !profile->cases)));
}

/* These bits are the kinds of case that a file has. */
enum {
    HAS_CELLS = 1 << 0, /* games of single numbers: cells, or with gravity columns */
    HAS_COORDINATES = 1 << 1,
    HAS_SQUARES = 1 << 2,
    HAS_LETTERS = 1 << 3,
    HAS_PAIRS = 1 << 4,
    HAS_NUMBERED_CELLS = 1 << 5,
    HAS_EMPTY_GAME = 1 << 6,
    HAS_NUMBER_FOR_EACH_CELL = 1 << 7,
    HAS_LONG_GAME = 1 << 8, /* it is too long to be one row of a log */
    HAS_LIST = 1 << 9,      /* of moves that are not run together */
    HAS_UCI_BOARD = 1 << 10,
    HAS_CODES = 1 << 11, /* boards of numbers */
    HAS_GAP = 1 << 12,   /* an empty cell that is written as nothing */
    HAS_EMPTY_CELL = 1 << 13,
    HAS_NUMBERS = HAS_CELLS | HAS_CODES,
    HAS_BOARDS = HAS_LETTERS | HAS_CODES,
    HAS_GAMES = HAS_CELLS | HAS_COORDINATES | HAS_SQUARES | HAS_EMPTY_GAME,
};

/* One way to read a file, and what it makes of all the rows. */
typedef struct {
    Layout layout;
    NumberConvention convention;
    bool is_usual;                /* its coding and its order are ones that need no evidence */
    unsigned kinds;               /* HAS_* bits */
    ResultSet results;            /* of the valid cases */
    uint64_t invalid, unreadable; /* the second count is a part of the first */
    uint64_t foreign;             /* the unreadable rows that are not even damaged cases */
    uint64_t floating;            /* the invalid cases that cannot stand */
    uint64_t starts[FIRST_EITHER + 1];
    uint64_t turns[TURN_FINDINGS];
    uint64_t moves[MOVE_FLOATS + 1]; /* the chosen moves and refused tries, by MoveLegality */
    uint64_t digest;                 /* of all the cases, so that memory stays constant */
} FileFormat;

static inline uint64_t illegal_moves(const FileFormat *format)
{
    return format->moves[MOVE_OFF_BOARD] + format->moves[MOVE_TAKEN] + format->moves[MOVE_FLOATS];
}

/* Whether a column of turns named some side, and had no number that is not one. */
static inline bool turns_are_sides(const FileFormat *format)
{
    const uint64_t *turns = format->turns;
    return (turns[TURN_STATED] || turns[TURN_CONFIRMED] || turns[TURN_IMPOSSIBLE]) &&
           !turns[TURN_UNREADABLE];
}

/* A column of labels. With gravity, it may speak for one side without naming it. */
typedef struct {
    int column;                   /* or NO_COLUMN, or LAST_COLUMN */
    bool has_results, has_values; /* such as "A" or "draw"; a bare "win" is no value */
    bool has_wins;                /* "win" or "loss" */
    bool has_numbers;
    int64_t least, most;
} LabelColumn;

/* The chosen moves are in one column, in a row and a column, or in none. */
typedef struct {
    Layout layout;
    uint64_t moves, non_moves; /* the fields that are not empty */
    uint64_t above_one;        /* the moves that cannot be the value of a move */
} MoveColumn;

enum { ANY_BASE = -1, MAX_LAYOUTS = 12, MAX_CONVENTIONS = 2 * (CODINGS + 1) };

/* All that is known about a file. */
struct Reader {
    ReaderOptions options;
    Notation notation;
    Container container;
    const Progress *progress;
    int base; /* or ANY_BASE */
    Profile profile;

    /* These columns say something about each case. */
    LabelColumn labels, value_labels;
    MoveColumn move;
    int turn, starter; /* or NO_COLUMN */
    Symbol fixed_turn; /* who is to move in every board, or SYMBOL_BLANK */

    int layout_count; /* past MAX_LAYOUTS if there are too many to try */
    Layout layouts[MAX_LAYOUTS];
    int format_count;
    FileFormat formats[BOARD_ORDERS * MAX_LAYOUTS * MAX_CONVENTIONS];
    const FileFormat *chosen;
    const FileFormat *alternative; /* it fits as well, and gives the same results; or NULL */
    uint64_t rows;
    char statement[4096];
    JudgementVisitor *visit;
    void *context;
};

/* columns.c: columns as options name them. */

/* Finds a column by its name, by the last part of a nested name, or by its number from 1. */
bool column_find(const Container *container, const char *option, Span name, int *column,
                 Error *error);

/* The first column whose name has one of the ROLE_* bits, or NO_COLUMN. */
int column_with_role(const Container *container, unsigned roles);

/* Parses what --column takes: columns with commas between, or a range such as 2-10 or 2-. */
bool layout_parse(const Container *container, const char *option, const char *text, Layout *layout,
                  Error *error);

typedef struct {
    char text[512];
} LayoutName;

/* These spell a column and a layout as --column takes them. */
LayoutName column_name(const Container *container, int column);
LayoutName layout_name(const Container *container, const Layout *layout);

/* Appends "; it has a, b and c", if the columns have names. */
void columns_append(Error *error, const Container *container);

/* layout.c: from a row to its case. */

/* The text may lie in `joined`, so this must not be copied. */
typedef struct {
    Span text;
    ParsedCase parsed;
    char joined[MAX_CASE_LENGTH];
} RowCase;

/* Reads the row's case, and whose turn it is. If there is none, it sets the parsed case's fault and
 * returns false. */
bool layout_read(const Reader *reader, const Layout *layout, const Row *row, RowCase *found);

/* If the row's chosen move is no move, this gives one that is off the board, and returns false. */
bool chosen_move_read(const Reader *reader, const Row *row, RowCase *found, WrittenMoves *move);

enum { MAX_QUOTATION = 1024 }; /* This is enough of a row for the user to recognise it. */

/* A judgement with all that it points to. */
typedef struct {
    Judgement judgement;
    Meaning meaning;
    Error cause;
    char quotations[4][MAX_QUOTATION];
} RowJudgement;

Judgement *row_judge(const Reader *reader, const FileFormat *format, const Row *row,
                     RowJudgement *made);

/* The stages of opening a reader, in their order. */

bool profile_take(Reader *reader, Profile *profile, const Progress *progress, Error *error);

/* Fills in the container's log, and says whether the file looks like one. `named` is the layout
 * that the user gave, or NULL, and `group` the column of games that they gave, or NO_COLUMN. */
bool guess_log(Reader *reader, const Layout *named, int group);

/* Gives the reader at least one layout. None includes a column of labels, moves or turns. */
bool guess_columns(Reader *reader, Error *error);

/* Reads all of the file in every format, and chooses the one that fits best. */
bool choose_format(Reader *reader, Error *error);

/* These refuse a file that is not what it was taken for, or that may be something else. */
bool check_format(Reader *reader, Error *error);
bool check_ties(Reader *reader, Error *error);

/* The options that choose `one` rather than `other`, such as "--base 1". */
LayoutName format_options(const Reader *reader, const FileFormat *one, const FileFormat *other);

void statement_write(Reader *reader);

/* label_columns.c: what the labels of a file mean. */

/* The results that a label such as "X wins" allows. The set is empty if the word is unknown. */
ResultSet label_results(Span label);

void labels_tally(LabelColumn *labels, const Game *game, const Row *row);

/* Refuses a column without labels, or one whose labels could mean either side's win. */
bool check_labels(Reader *reader, Error *error);

/* Fills in what the judgement's labels allow, once it has their text and its case. */
void labels_read(const Reader *reader, Judgement *judgement);

/* Adds a sentence to the statement for each column of labels that is not plain. */
void labels_state(Reader *reader);
