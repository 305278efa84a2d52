/* A reading says what a file's numbers mean, and so turns each draft into an input. */
#pragma once

#include "core/base/text.h"
#include "core/game/input.h"
#include "reader/parsed_case.h"

/* The ways to write X, O and an empty cell as numbers, the commonest first. Under AS_GAMES, lists
 * of numbers are games and there are no numeric boards. */
enum { COMMON_CODINGS = 3, CODINGS = 8, AS_GAMES = CODINGS };

typedef struct {
    int base;
    int coding;
} NumberConvention;

/* As --marks takes it: "1,-1,0". */
ShortText coding_name(int coding);

typedef enum {
    FIT_VALID,
    FIT_ILLEGAL, /* it breaks the rules */
    FIT_FOREIGN, /* it does not even suit the reading, as a 9 does not if cells count from 0 */
} Fit;

typedef struct {
    Input input;
    Outcome result; /* OUTCOME_PENDING for a pair */
} Meaning;

/* The meaning is set if the case is valid, and otherwise `cause`, unless that is NULL. */
Fit convention_apply(const Notation *notation, NumberConvention convention,
                     const ParsedCase *parsed, Meaning *meaning, Error *cause);

/* Whether two readings are sure to make the same of a draft. */
bool conventions_agree(NumberConvention a, NumberConvention b, const ParsedCase *parsed);

/* Whether the draft is a list of numbers, which is a game or a board as its file has it. */
bool parsed_is_numbers(const ParsedCase *parsed);
