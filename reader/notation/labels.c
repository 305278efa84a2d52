#include "reader/notation/notation.h"

enum {
    PENDING = 1 << OUTCOME_PENDING,
    WON_BY_A = 1 << OUTCOME_A,
    WON_BY_B = 1 << OUTCOME_B,
    DRAWN = 1 << OUTCOME_DRAW,
};

/* Numbers are left out: 1, 0 and -1 mean something else in every data set. */
ResultSet label_results(Span label)
{
    const struct {
        ResultSet results;
        const char *const *words;
    } meanings[] = {
        {PENDING, WORDS("pending", "ongoing", "unfinished", "in progress")},
        {WON_BY_A, WORDS("a", "x", "alice", "true", "positive", "x wins", "x won", "a wins")},
        {WON_BY_B, WORDS("b", "o", "bob", "o wins", "o won", "b wins")},
        {DRAWN, WORDS("draw", "tie")},
        {WON_BY_B | DRAWN | PENDING, WORDS("false", "negative")},
        {WON_BY_A | WON_BY_B, WORDS("win")},
        {RESULT_INVALID, WORDS("invalid", "illegal")},
    };
    label = span_trim(label);
    for (size_t i = 0; i < LENGTH(meanings); i++)
        if (span_is_any(label, meanings[i].words))
            return meanings[i].results;
    return 0;
}
