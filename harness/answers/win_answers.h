/* Grading a win check's answers against the boards that they were given for. */
#pragma once

#include "harness/answers/meaning.h"
#include "harness/problems/board_function.h"

/* A consistent answer fits its board, but it is not known that the author means it so. */
typedef enum { GRADE_RIGHT, GRADE_CONSISTENT, GRADE_WRONG, GRADES } Grade;

/* One of the distinct answers that a function gives. */
typedef struct {
    ShortText text;
    Results meaning; /* by its kind, or by --answers */
    Results use;     /* the results that it is mostly given for */
    bool is_vague;   /* It does not name the winner, as the others do. */
    size_t counts[RESULTS];
} Code;

typedef struct {
    Result result;
    bool crowded;   /* It has no empty line, so the commonest fault cannot show on it. */
    json_t *answer; /* It is shared with the board before if their answers are the same. */
    Code *code;     /* NULL if the function broke down, or has too many */
    Grade grade;
} AskedBoard;

static inline bool claims_win(const AskedBoard *board)
{
    return board->code && !(board->code->use & 1 << GOES_ON) && board->code->use & ANY_WIN;
}

enum { MOST_CODES = 24 };

typedef struct {
    const BoardFunction *function;
    const Queries *queries;
    const Answers *answers;

    AskedBoard *boards; /* one for each query */
    size_t totals[RESULTS], grades[GRADES];
    Dialect dialect;
    Code codes[MOST_CODES];
    int code_count;
    bool has_too_many_codes;
} WinCheck;

/* Fills in all but the first three members. Call win_check_free whether or not this succeeds. */
bool win_check_grade(WinCheck *check, Error *error);
void win_check_free(WinCheck *check);

Result board_result(const LineList *lines, Shape shape, Position board);

/* Tells whether the game of a query can only end in a draw, so that it may be called one. */
bool is_dead_query(const WinCheck *check, size_t index);

/* Returns false unless the text is fit for --answers. */
bool answers_option_is_valid(const char *text);

/* Returns the first `separator` that is outside quotes and brackets, or else the text's end. */
const char *next_separator(const char *at, char separator);
