/* Containers are the files and argument lists that cases come in. They find the rows and the names
 * of the columns, and leave what a row says to the notations. */
#pragma once

#include <iconv.h>
#include <stdio.h>

#include "reader/notation/notation.h"
#include "reader/reader.h"

/* The fuzzer lowers this: ASan is slow to allocate a megabyte for every input. */
#ifndef LINE_LENGTH_BITS
#define LINE_LENGTH_BITS 20
#endif

enum {
    MAX_LINE_LENGTH = 1 << LINE_LENGTH_BITS, /* bytes */
    MAX_DOCUMENT_SIZE = 64 << 20,            /* bytes of JSON that is not a value to a line */
    MAX_PIPED_SIZE = 1 << 30,                /* bytes */
    MAX_NESTING = 32,                        /* of JSON arrays and objects */
    MAX_FIELDS = 256,
    MAX_NAME = 256, /* bytes that are kept of a column's name */
};

/* Every container yields rows of text, each of which should hold one case. */
typedef struct {
    uint64_t line;
    Span text;         /* all of it, as written */
    const char *fault; /* why it cannot be trusted, or NULL */

    /* The fields have lost their quotes. A row that is only a case, such as a grid, has none. */
    int field_count;
    Span fields[MAX_FIELDS];
    const Play *play;           /* if the row is a game of a log; else NULL */
    uint64_t list;              /* which JSON array of moves the row is in, from 1; else 0 */
    const char *last_separator; /* where `text` ends without its last field */
} Row;

/* Returns false to stop: with the error set, or with its message empty if nothing is wrong. */
typedef bool RowVisitor(void *context, const Row *row, Error *error);

/* Makes the row hold this text, with no fields and no fault. */
static inline void row_reset(Row *row, Span text)
{
    row->text = text;
    row->fault = NULL;
    row->field_count = 0;
    row->last_separator = text.start;
}

/* The number of fields up to the last that is not empty. */
int row_width(const Row *row);

enum { NO_COLUMN = -1, LAST_COLUMN = -2 };

/* The field is empty if the row does not have that column. */
static inline Span row_field(const Row *row, int column)
{
    int index = column == LAST_COLUMN ? row_width(row) - 1 : column;
    return index >= 0 && index < row->field_count ? row->fields[index] : span_of("");
}

/* The same without the spaces around it, which matter only to a board. */
static inline Span row_value(const Row *row, int column)
{
    return span_trim(row_field(row, column));
}

/* Whether the fields from `column` on are `number`, `number` + 1 and so on. */
bool row_counts_up(const Row *row, int column, int64_t number);

/* The text of a file or a pipe, with a line feed after every line. It is UTF-8 unless a byte-order
 * mark says UTF-16. It can be read more than once, and is the same even if its file grows. */

#define ZERO_BYTE '\xFF' /* This stands for NUL, which no span holds. UTF-8 has no such byte. */

typedef struct {
    const char *name; /* for messages */
    const Progress *progress;
    FILE *file;
    off_t origin, place, size; /* in the file: of its text, of the next chunk, and of its end */
    bool is_utf16, ended;
    iconv_t converter;
    char *text;
    size_t capacity;
    Span ahead; /* A caller moves its start past what it has read. */
} TextInput;

/* "-" is standard input. Call text_input_close in every case. */
bool text_input_open(TextInput *source, const char *path, const Progress *progress, Error *error);
void text_input_close(TextInput *source);

/* Goes back to the start. Reading reports to `progress`, which may be NULL. */
void text_input_rewind(TextInput *source, const Progress *progress);

/* Reads until more than `wanted` bytes are ahead, or all that is left. This may move the text. */
bool text_input_fill(TextInput *source, size_t wanted, Error *error);

typedef enum {
    CONTAINER_ARGUMENTS,
    CONTAINER_LINES, /* lines with any punctuation, JSON objects or drawn grids */
    CONTAINER_ARFF,
    CONTAINER_TABLE, /* CSV or TSV, under the names of its columns */
    CONTAINER_DOCUMENT,
} ContainerKind;

/* How a file draws its boards over several lines. */
typedef struct {
    bool numeric;     /* rows of numbers count, though "0 1 2" is also a game */
    bool whole_lines; /* " X | O | X " is a board of three rows, and not a row of three cells */
    bool numbered;    /* empty cells hold their own number, so "1 2 3 4" is a row */
} GridStyle;

typedef struct {
    char name[MAX_NAME];
    unsigned roles; /* what the name says, as ROLE_* bits */
    ShortText zero; /* what a sparse row of ARFF means by leaving the column out */
} Column;

/* The columns of a log, which has one move to a row. Any but `move` may be NO_COLUMN. */
typedef struct {
    int move, move_column; /* a whole move; or its row, and its column */
    int game, counter, player, validity;
    bool names_mover; /* `player` is known to be whoever made the move */
} LogColumns;

typedef struct {
    ContainerKind kind;
    const Notation *notation;
    const ReaderOptions *options;
    TextInput source;

    uint64_t preamble; /* the number of lines before the first row */
    char separator;    /* of a table */
    bool spaced;       /* a space follows each separator */
    GridStyle grids;
    bool names_games; /* "Ann: 0 4 8" is a game, and not a note */
    bool keyed;       /* the cases are the keys of JSON objects, and make the column "key" */
    bool is_log;      /* the rows of each game are given out as one */
    LogColumns log;
    bool wanted_is_list; /* --column names an array of cases, or the only column */
    int named;           /* the columns that have names; JSON's keys are added as they are met */
    Column columns[MAX_FIELDS];
    bool is_too_wide; /* the file has more of them */

    /* The user is told of the lines that are neither rows nor blank. */
    uint64_t header_line;
    LineSet titles, comments, notes;

    /* Reading the rows finds these too. A line is 0 if there is none such. */
    uint64_t named_game_line; /* a note that may be a game */
    uint64_t empty_line;      /* a blank row that may be an empty board */
    uint64_t stray_line;      /* a game of a log whose only row may belong to a neighbour */
    bool starter_in_doubt;    /* the log's players suggest that X did not start every game */
    bool has_long_game;       /* some game of the log has several rows */
    bool is_grouped;          /* the log is known never to go back to a game */
    ShortText other_list;     /* the key of a JSON list that is not named as cases are */
    unsigned list_forms;      /* a bit for each kind of JSON list that is not of objects */

    bool in_wanted, in_other_list; /* the row is under the key of --column, or under such a key */
    RowVisitor *visit;             /* This is given each row in turn. */
    void *context;
    Row row;
    bool seen[MAX_FIELDS]; /* the keys that the row has had */
    char scratch[MAX_LINE_LENGTH], *scratch_end;
} Container;

/* The container must be zeroed, and its source closed afterwards. The notation and the options must
 * outlast it. */
bool container_open(Container *container, const Notation *notation, const ReaderOptions *options,
                    const Progress *progress, Error *error);

#define NOT_UTF8 "is not UTF-8; save the file as UTF-8, or use iconv -f CP1252 -t UTF-8"

/* Adds to a refusal the first line that is not UTF-8, if the start of the file has one. */
void container_blame_encoding(Container *container, Error *error);

/* Visits every row, from the first. */
bool container_each(Container *container, RowVisitor *visit, void *context,
                    const Progress *progress, Error *error);
