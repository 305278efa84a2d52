/* What a win check's answer says, as far as its kind tells. */
#pragma once

#include "harness/answers/values.h"

/* These are in the order of --answers. */
typedef enum { X_WON, O_WON, DRAWN, GOES_ON, RESULTS } Result;

/* The meaning of an answer is the set of results that it can stand for. */
typedef unsigned Results;

enum {
    ANY_WIN = 1 << X_WON | 1 << O_WON,
    NO_WIN = 1 << DRAWN | 1 << GOES_ON,
    ANY_END = ANY_WIN | 1 << DRAWN,
    UNKNOWN = ANY_WIN | NO_WIN,
};

/* What is the same for all the answers of one function. */
typedef struct {
    const ShortText *marks; /* X, O and an empty cell */
    bool marks_name_sides;  /* Otherwise "X wins" may be said of either. */
    bool lists_are_true;    /* So an empty one may be meant, or taken, either way. */
    bool numbers_are_marks, numbers_are_truth;
    Results yes;    /* what true means */
    Results nobody; /* what false, null and the like mean */
} Dialect;

Results answer_meaning(const Dialect *dialect, json_t *answer);

/* Gives the part of an answer that is compared with others. It leaves out a line or a score. */
ShortText answer_code(json_t *answer);
