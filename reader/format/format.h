/* The format of a file is which columns hold its cases and what its numbers mean. */
#pragma once

#include "reader/containers/container.h"

/* A layout says which part of each row is the case. */

enum { NO_COLUMN = -1, LAST_COLUMN = -2 };

typedef struct {
    int count; /* of columns, whose fields are joined in this order; 0 for the whole row */
    uint8_t columns[MAX_CELLS];
    bool open_ended; /* every field after the last of them belongs to the case too */
    size_t width;    /* without a header: the number of fields that most rows have, or 0 */

    /* The whole row is taken without its last field, or without the words at its end. */
    bool drops_field, drops_words;
} Layout;

/* The text of a case. It may lie in `joined`, so this must not be copied. */
typedef struct {
    Span text;
    char joined[MAX_CASE_LENGTH];
} CaseText;

/* Reads the row's case. If there is none, it sets the fault of `parsed` and returns false. */
bool layout_read(const Layout *layout, const Notation *notation, const Row *row, CaseText *text,
                 ParsedCase *parsed);

bool same_columns(const Layout *a, const Layout *b);

/* The field in a column, which may be LAST_COLUMN. */
Span column_field(const Row *row, int column);

/* Finds a column by its name, by the last part of a nested name, or by its number from 1. */
bool column_find(const Container *container, const char *option, Span name, int *column,
                 Error *error);

/* Parses what --column takes: columns with commas between, or a range such as 2-10. */
bool layout_parse(const Container *container, const char *text, Layout *layout, Error *error);

typedef struct {
    char text[512];
} LayoutName;

/* Spells a layout as --column takes it. */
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
    int rows;
    int bare;                   /* rows without fields */
    int cases;                  /* rows that are a case and no more */
    int cases_with_words;       /* rows that are a case and then some words */
    int cases_with_field;       /* rows that are a case and then one more field */
    int widths[MAX_FIELDS + 1]; /* rows with each number of fields */
    size_t usual_width, most_width;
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

/* Finds at least one layout. None of them includes `label`, which is a column or NO_COLUMN. */
bool guess_columns(const Container *container, const Profile *profile, int label, Layouts *layouts,
                   Error *error);

/* Choosing among the ways to read a file, by reading all of it in each. */

enum { ANY_BASE = -1 };

/* The kinds of case that a file has. */
enum {
    HAS_NUMBERS = 1,
    HAS_COORDINATES = 2,
    HAS_SQUARES = 4,
    HAS_LETTERS = 8,
    HAS_PAIRS = 16,
};

typedef struct {
    Layout layout;
    NumberConvention convention;
    unsigned kinds; /* HAS_* bits */
} FileFormat;

typedef struct {
    FileFormat chosen;
    bool has_labels; /* at least one is a word for a result */

    /* Another format may fit as well and give the same results, but from other cells. */
    bool has_alternative;
    FileFormat alternative;
} FormatChoice;

/* Takes the format with the fewest invalid cases. Fails if two tie and give different
 * results. `label` is a column or NO_COLUMN. */
bool choose_format(Container *container, const Layouts *layouts, int base, int label,
                   FormatChoice *choice, const Progress *progress, Error *error);

/* The options that choose `one` rather than `other`, such as "--base 1". */
LayoutName format_options(const Container *container, const FileFormat *one,
                          const FileFormat *other);
