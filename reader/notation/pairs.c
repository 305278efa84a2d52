#include "reader/notation/notation.h"

#define NOT_A_PAIR "not a pair of whole numbers"

typedef struct {
    char name; /* 'x', 'y' or NUL */
    int64_t value;
} Amount;

static const char *take_amount(Span *rest, Amount *amount)
{
    span_skip_all(rest, " \t\n\"'");
    amount->value = 0;
    amount->name = (char)(span_skip(rest, "x") ? 'x' : span_skip(rest, "y") ? 'y' : '\0');
    if (amount->name)
        span_skip_all(rest, " \t\"'=:");
    Span digits = span_skip_all(&(Span){rest->start, rest->end}, DIGITS);
    if (!span_is_empty(digits) && !span_integer(digits, &amount->value))
        return "a number is above 2^63 - 1";
    if (span_length(digits) > 1 && *digits.start == '0') /* 1,000 is not the pair (1, 0) */
        return "a number starts with 0; write thousands without a separator";
    Span point = {digits.end, rest->end};
    if (span_length(digits) <= 3 && amount->value && span_skip(&point, ".000") &&
        !is_digit(span_first(point)))
        return "a number such as 1.000 may be thousands; write it without the point";
    if (!span_take_integer(rest, &amount->value))
        return NOT_A_PAIR;
    span_skip_all(rest, "\"'");
    return amount->value < 0 ? "a number of coins is negative" : NULL;
}

bool is_half_pair(Span text)
{
    Amount amount;
    return !take_amount(&text, &amount) && span_has_only(text, " \t,;");
}

const char *pair_read(Span text, uint64_t *x, uint64_t *y)
{
    Amount first;
    Amount second;
    while (text.end > text.start && strchr(" \t,;", text.end[-1]))
        text.end--;
    for (int depth = 0; depth < 2 && span_unwrap(text, &text);)
        depth++;
    const char *fault = take_amount(&text, &first);
    if (fault)
        return fault;
    Span gap = span_skip_all(&text, " \t\n,;|");
    if (span_is_empty(text))
        return "there is only one number";
    fault = span_is_empty(gap) ? NOT_A_PAIR : take_amount(&text, &second);
    if (fault)
        return fault;
    if (!span_is_empty(span_trim(text)) || (first.name && first.name == second.name))
        return NOT_A_PAIR;
    bool swapped = first.name == 'y' || second.name == 'x';
    *x = (uint64_t)(swapped ? second : first).value;
    *y = (uint64_t)(swapped ? first : second).value;
    return NULL;
}
