/* CSV, as spreadsheets read it. Write errors stay in the stream, for whoever closes it. */
#pragma once

#include <stdio.h>

#include "core/records.h"

/* Writes one field, without its comma. It is quoted if it must be, and holds no control code but
 * line breaks. Text that a spreadsheet would take for a formula gets an apostrophe in front. */
void csv_field(FILE *out, const char *text);

/* The first two have the columns of the views of the same names. A class's table has a row for each
 * submission, and a column for each problem. */
typedef enum { TABLE_TIMINGS, TABLE_VERIFICATIONS, TABLE_SUBMISSIONS } CsvTable;

bool csv_print(FILE *out, const Run *run, CsvTable table, Error *error);
