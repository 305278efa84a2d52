/* What the columns of a file hold, judged by its first rows. */
#pragma once

#include "reader/containers/container.h"

/* Numbers of fields. All but `filled` are out of `filled`. */
typedef struct {
    int filled;   /* not empty */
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
