/* The format of a file is which columns hold its cases and what its numbers mean. */
#pragma once

#include "reader/containers/container.h"

/* A layout says which part of each row is the case. */

typedef struct {
    int count; /* of columns, whose fields are joined in this order; 0 for the whole row */
    uint8_t columns[MAX_CELLS];
    bool open_ended; /* every field after the last of them belongs to the case too */
    size_t width;    /* without a header: the number of fields that most rows have, or 0 */

    /* The whole row is taken without its last field, or without the words at its end. */
    bool drops_field, drops_words;
    bool drops_score; /* that field may be a number, which is then no move */
    bool doubtful;    /* the names do not prove that its columns are the moves of one game */
} Layout;

/* The case in a row. Its text may lie in `joined`, so this must not be copied. */
typedef struct {
    Span text;
    ParsedCase parsed;
    char joined[MAX_CASE_LENGTH];
} RowCase;

/* Reads the row's case. If there is none, it sets the parsed case's fault and returns false. */
bool layout_read(const Layout *layout, const Notation *notation, const Row *row, RowCase *found);

/* The columns that say something about a case. Each may be NO_COLUMN, and a label LAST_COLUMN. */
typedef struct {
    int label, value_label, turn;
    Symbol fixed_turn; /* who is to move in every board, or SYMBOL_BLANK */
    Layout move;       /* one column, a row and a column, or none */
} Annotations;

/* Reads the row's case as layout_read does, and also whose turn it is. */
void annotated_read(const Reader *reader, const Layout *layout, const Row *row, RowCase *found);

/* Reads the text of the chosen move. If that is no move, it gives one that is off the board, and
 * returns false. */
bool chosen_move_read(const Reader *reader, const Row *row, RowCase *found, WrittenMoves *move);

/* The cell of that move when the cells of `taken` are, or OFF_BOARD, or NO_MOVE. */
static inline int chosen_cell(const Notation *notation, const WrittenMoves *move, int base,
                              Marks taken)
{
    return move->count ? written_cell(notation, move, 0, base, taken) : NO_MOVE;
}

bool same_columns(const Layout *a, const Layout *b);

/* Finds a column by its name, by the last part of a nested name, or by its number from 1. */
bool column_find(const Container *container, const char *option, Span name, int *column,
                 Error *error);

/* The first column whose name has one of the ROLE_* bits, or NO_COLUMN. */
int column_with_role(const Container *container, unsigned roles);

/* Parses what --column takes: columns with commas between, or a range such as 2-10. */
bool layout_parse(const Container *container, const char *option, const char *text, Layout *layout,
                  Error *error);

typedef struct {
    char text[512];
} LayoutName;

/* These spell a column and a layout as --column takes them. */
LayoutName column_name(const Container *container, int column);
LayoutName layout_name(const Container *container, const Layout *layout);

/* Appends "; it has a, b and c", if the columns have names. */
void columns_append(char *buffer, size_t size, const Container *container);

/* What the columns of a file hold, judged by its first rows. */

/* These count the fields of one column. Empty fields are not counted. */
typedef struct {
    int filled;
    int cases;    /* cases that cannot be anything else */
    int numerals; /* numbers of three digits or more, which may be cells run together */
    int numbers;
    int parts;      /* marks, moves, padding or coins */
    int symbols;    /* marks */
    int board_rows; /* rows of a board */
    int steps;      /* numbers one more than the one above, as in a column that counts the rows */
    int64_t last_number;
} ColumnProfile;

typedef struct {
    const Notation *notation;
    int rows;
    int bare;                   /* rows without fields */
    int cases;                  /* rows that are a case and no more */
    int cases_with_words;       /* rows that are a case and then some words */
    int cases_with_field;       /* rows that are a case and then one more field */
    int like_connect4;          /* rows that suggest Connect Four, in a game without gravity */
    int widths[MAX_FIELDS + 1]; /* rows with each number of fields */
    size_t usual_width, most_width;
    uint64_t counting_line; /* the first row, if it is "0,1,2,..." as a header of pandas is */
    bool has_lists;         /* some rows are in JSON arrays of moves */
    ColumnProfile columns[MAX_FIELDS];
} Profile;

bool profile_take(Container *container, Profile *profile, const Progress *progress, Error *error);

/* The layouts that a file may have. */

enum { MAX_LAYOUTS = 12 };

typedef struct {
    int count;
    Layout items[MAX_LAYOUTS];
    bool overflowed;
} Layouts;

/* Gives the reader at least one layout. None of them includes a column of the annotations. */
bool guess_columns(Reader *reader, Error *error);

/* Whether the file looks like a log with one move to a row. `named` is the layout that the user
 * gave, or NULL. */
bool guess_log(const Container *container, const Profile *profile, const Layout *named,
               LogColumns *log);

/* Choosing among the ways to read a file, by reading all of it in each. */

enum { ANY_BASE = -1 };

/* These bits are the kinds of case that a file has. */
enum {
    HAS_NUMBERS = 1,
    HAS_COORDINATES = 2,
    HAS_SQUARES = 4,
    HAS_LETTERS = 8,
    HAS_PAIRS = 16,
    HAS_NUMBERED_CELLS = 32,
    HAS_EMPTY_GAME = 64,
    HAS_NUMBER_FOR_EACH_CELL = 128,
    HAS_LONG_GAME = 256, /* it is too long to be one row of a log */
    HAS_COLUMNS = 512,   /* with gravity, a list of numbers that may be a game */
    HAS_UCI_BOARD = 1024,
    HAS_FINISHED_CASE = 2048,
};

/* What a format makes of all the rows. The digests stand for all the results and all the positions,
 * so that memory stays constant. */
typedef struct {
    uint64_t invalid, unreadable; /* the second count is a part of the first */
    uint64_t foreign;             /* the unreadable rows that are not even damaged cases */
    uint64_t floating;            /* the invalid cases that cannot stand */
    uint64_t needing_base;        /* the lists of columns whose values depend on the base */
    uint64_t illegal_moves;
    uint64_t turns[TURN_FINDINGS];
    uint64_t results, positions;
} Tally;

typedef struct {
    Layout layout;
    NumberConvention convention;
    unsigned kinds; /* HAS_* bits */
    Tally tally;
} FileFormat;

/* Whether a column of turns named some side, and had no number that is not one. */
static inline bool turns_are_sides(const FileFormat *format)
{
    const uint64_t *turns = format->tally.turns;
    return turns[TURN_STATED] + turns[TURN_IMPOSSIBLE] > 0 && turns[TURN_UNREADABLE] == 0;
}

static inline bool format_has_boards(const FileFormat *format)
{
    return (format->kinds & HAS_LETTERS) ||
           ((format->kinds & HAS_NUMBERS) && format->convention.coding != AS_GAMES);
}

static inline bool format_has_games(const FileFormat *format)
{
    return (format->kinds & (HAS_COORDINATES | HAS_SQUARES | HAS_EMPTY_GAME)) ||
           ((format->kinds & HAS_NUMBERS) && format->convention.coding == AS_GAMES);
}

static inline bool format_has_columns(const FileFormat *format)
{
    return (format->kinds & HAS_COLUMNS) && format->convention.coding == AS_GAMES;
}

/* What a column of labels holds. With gravity, it may speak for one side without naming it. */
typedef struct {
    bool has_results; /* such as "A" or "draw" */
    bool has_wins;    /* "win" or "loss" */
    bool has_numbers;
    int64_t least, most;
} LabelColumn;

typedef struct {
    FileFormat chosen;
    uint64_t rows;
    uint64_t moves, non_moves; /* the fields of the chosen moves, if they are not empty */
    LabelColumn labels, value_labels;
    bool doubts_moves; /* as many of the chosen moves are legal in the other base */

    /* Another format may fit as well and give the same results, but from other cells. */
    bool has_alternative;
    FileFormat alternative;
} FormatChoice;

/* Chooses the format with the fewest invalid cases. It fails if two tie with different results. */
bool choose_format(Reader *reader, const Progress *progress, Error *error);

/* gravity.c: what only boards with gravity need. */

/* Chooses the format as choose_format does, and with it the order of the cells. */
bool choose_order_and_format(Reader *reader, const Progress *progress, Error *error);

/* Whether the boards are under the header of Kaggle's file of games, which either side starts. */
bool has_kaggle_header(const Reader *reader);

bool suggests_connect4(const Notation *notation, const Row *row);

/* label_columns.c: what the labels of a file mean. */

void label_column_add(LabelColumn *column, const Game *game, Span label, ResultSet read(Span));

/* Whether the column has anything that the next two functions understand. */
bool has_result_labels(const Reader *reader);
bool has_value_labels(const Reader *reader);

/* These fill in what a label allows. The judgement has its case, or is invalid. */
void result_label_read(const Reader *reader, Span text, Judgement *judgement);
void value_label_read(const Reader *reader, Span text, Judgement *judgement);

/* A sentence for the statement, after a space, or an empty string. */
const char *result_labels_meaning(const Reader *reader);
const char *value_labels_meaning(const Reader *reader);

/* Refuses a file in which a value label could mean either side's win. */
bool check_value_labels(Reader *reader, const Progress *progress, Error *error);

/* The options that choose `one` rather than `other`, such as "--base 1". */
LayoutName format_options(const Container *container, const FileFormat *one,
                          const FileFormat *other);

/* All that is known about a file once its format is chosen. */
struct Reader {
    ReaderOptions options;
    Notation notation;
    Container *container;
    int base; /* or ANY_BASE */
    Profile profile;
    Annotations annotations;
    int unused_turn; /* a column that may name the side to move but is not used, or NO_COLUMN */
    Layouts layouts;
    FormatChoice choice;
    char statement[4096];
};

bool check_has_rows(const Reader *reader, Error *error);
bool check_suits_options(const Reader *reader, Error *error);
bool most_are_cases(const FormatChoice *choice);

/* This is a JudgementVisitor whose context is the Reader. It refuses the file. */
bool fail_at_first_invalid(void *context, Judgement *judgement, Error *error);

/* Writes the reader's statement of how the cases are read. */
void statement_write(Reader *reader);
