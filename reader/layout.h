/* A layout says which part of each row is the case. */
#pragma once

#include "reader/containers/container.h"
#include "reader/parsed_case.h"

enum { NO_COLUMN = -1, LAST_COLUMN = -2 };

typedef struct {
    int count; /* of columns, whose fields are joined in this order; 0 for the whole row */
    uint8_t columns[MAX_CELLS];
    bool open_ended; /* every field after the last of them belongs to the case too */
    size_t width;    /* without a header: the number of fields that most rows have, or 0 */

    /* The whole row is taken without its last field, or without the words at its end. */
    bool drops_field, drops_words;
} CaseColumns;

/* The text of a case. It may lie in `joined`, so this must not be copied. */
typedef struct {
    Span text;
    char joined[MAX_CASE_LENGTH];
} CaseText;

/* Reads the row's case. False, with the draft's fault set, if there is none. */
bool layout_read(const CaseColumns *layout, const Notation *notation, const Row *row,
                 CaseText *text, ParsedCase *parsed);

bool same_columns(const CaseColumns *a, const CaseColumns *b);

/* The field in a column, which may be LAST_COLUMN. */
Span column_field(const Row *row, int column);

/* Finds a column by its name, by the last part of a nested name, or by its number from 1. */
bool column_find(const Container *container, const char *option, Span name, int *column,
                 Error *error);

/* From what --column takes: columns with commas between, or a range such as 2-10. */
bool layout_parse(const Container *container, const char *text, CaseColumns *layout, Error *error);

typedef struct {
    char text[512];
} LayoutName;

/* As --column takes it. */
LayoutName layout_name(const Container *container, const CaseColumns *layout);

/* Appends "; it has a, b and c", if the columns have names. */
void columns_append(char *buffer, size_t size, const Container *container);
