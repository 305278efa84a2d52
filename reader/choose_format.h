/* Choosing among the ways to read a file, by reading all of it in each. */
#pragma once

#include "reader/convention.h"
#include "reader/guess_columns.h"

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
    CaseColumns layout;
    NumberConvention convention;
    unsigned kinds; /* HAS_* bits */
} Interpretation;

typedef struct {
    Interpretation chosen;
    bool has_labels; /* at least one is a word for a result */

    /* Another that fits as well and gives the same results, but from other cells. */
    bool has_twin;
    Interpretation twin;
} FormatChoice;

/* Takes the interpretation with the fewest invalid cases. Fails if two tie and give different
 * results. `label` is a column or NO_COLUMN. */
bool choose_format(Container *container, const Layouts *layouts, int base, int label,
                   FormatChoice *choice, const Progress *progress, Error *error);

/* The options that choose `one` rather than `other`, such as "--base 1". */
LayoutName interpretation_options(const Container *container, const Interpretation *one,
                                  const Interpretation *other);
