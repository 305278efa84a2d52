/* Splitting a line of CSV, TSV and the like. A field may be in quotes or in brackets. */
#pragma once

#include "reader/containers/row.h"

/* The strongest of tab, semicolon, comma and `weakest` that the line has outside quotes and
 * brackets; else a space. */
char fields_separator(Span line, char weakest);

/* Takes a row from text that has a whole line, or several if a quoted field runs over them, and
 * sets all but its line. Fields that had to be changed are put in `scratch`, which has room for
 * MAX_LINE_LENGTH bytes. */
void fields_take(Span *rest, char separator, char *scratch, Row *row);

/* The number of fields up to the last that is not empty. */
size_t row_width(const Row *row);
