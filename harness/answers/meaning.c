/* An answer is read by itself, without the board that it was given for. For example:
 *
 *     "X", "Crosses win!"          X has won
 *     null, "", "no winner"        nobody has
 *     true, [0,4,8]                somebody has; or, from `game_over`, the game has ended
 *     {"winner":"X","over":false}  nothing at all, since no result fits both parts
 *     2, "Player 1 wins"           unknown
 */
#include "harness/answers/meaning.h"

#include <string.h>

#define WIN_WORDS "win wins won winner victory"
#define DRAW_WORDS "draw drawn tie tied stalemate"
#define GOES_ON_WORDS "pending ongoing progress continue playing running unfinished incomplete"
#define DENIALS "no not none nobody noone neither"
#define FILLERS " a an the is it s has have game by in with yet still "

/* A sentence is known only if it says one thing, in words that are all known. */
static Results read_words(const Dialect *dialect, const char *text)
{
    bool has_x = has_word(text, X_WORDS);
    bool has_o = has_word(text, O_WORDS);
    if (has_word(text, DENIALS) && has_only_words(text, DENIALS FILLERS WIN_WORDS " one"))
        return NO_WIN;
    if (has_word(text, DENIALS))
        return has_only_words(text, "not" FILLERS "over finished ended") ? 1 << GOES_ON : UNKNOWN;
    if (has_word(text, DRAW_WORDS) && !has_x && !has_o && !has_word(text, WIN_WORDS))
        return 1 << DRAWN;
    if (has_word(text, GOES_ON_WORDS) && has_only_words(text, FILLERS GOES_ON_WORDS))
        return 1 << GOES_ON;
    if (has_x != has_o && dialect->marks_name_sides &&
        has_only_words(text, X_WORDS " " O_WORDS FILLERS WIN_WORDS " player congratulations"))
        return 1 << (has_x ? X_WON : O_WON);
    return has_word(text, WIN_WORDS) && has_only_words(text, FILLERS WIN_WORDS) ? ANY_WIN : UNKNOWN;
}

static Results read_truth(const json_t *value, Results yes)
{
    return json_is_true(value) || json_integer_value(value) ? yes : UNKNOWN - yes;
}

static Results read_value(const Dialect *dialect, const json_t *value)
{
    ShortText text = value_spelling(value);
    if (json_is_true(value) || (dialect->numbers_are_truth && json_integer_value(value)))
        return dialect->yes;
    if (json_is_number(value) && !dialect->numbers_are_marks && !dialect->numbers_are_truth)
        return UNKNOWN;
    for (int side = 0; side < 2 && !dialect->numbers_are_truth; side++)
        if (same_value(text.text, dialect->marks[side].text))
            return 1U << side;
    if (json_is_null(value) || json_is_false(value) || !text.text[strspn(text.text, " ")] ||
        same_value(text.text, dialect->marks[2].text) ||
        (json_is_integer(value) && !json_integer_value(value)))
        return dialect->nobody;
    return json_is_string(value) ? read_words(dialect, text.text) : UNKNOWN;
}

static bool has_parts(const json_t *value)
{
    return json_is_array(value) || json_is_object(value);
}

/* Each part of a pair or a record narrows down one of these. */
typedef struct {
    Results named_flags, values;
    const json_t *flag; /* one with no name of any meaning */
    int flags, numbers, unknowns;
} Parts;

static void read_part(const Dialect *dialect, const char *key, const json_t *value, Parts *parts)
{
    bool is_result = !*key || has_word(key, WIN_WORDS " result status state outcome");
    if (has_parts(value) || has_word(key, "next current turn score") ||
        (json_is_null(value) && !is_result))
        return;
    if (json_is_boolean(value) && has_word(key, "over finished ended end done terminal")) {
        parts->named_flags &= read_truth(value, ANY_END);
    } else if (json_is_boolean(value) && has_word(key, DRAW_WORDS)) {
        parts->named_flags &= read_truth(value, 1 << DRAWN);
    } else if (json_is_boolean(value) && has_word(key, WIN_WORDS)) {
        parts->named_flags &= read_truth(value, ANY_WIN);
    } else if (json_is_boolean(value)) {
        parts->flag = value;
        parts->flags++;
    } else if (!json_is_number(value) ||
               ((is_result || has_word(key, "player mark")) && !parts->numbers++)) {
        Results meaning = read_value(dialect, value);
        parts->values &= meaning;
        parts->unknowns += meaning == UNKNOWN;
    }
}

/* A named flag must agree with the rest. Other parts that disagree may mean something else. */
static Results read_record(const Dialect *dialect, json_t *record)
{
    Dialect within = *dialect;
    within.nobody = NO_WIN;
    Parts parts = {.named_flags = UNKNOWN, .values = UNKNOWN};
    const char *key = NULL;
    size_t place = 0;
    json_t *part = NULL;
    json_array_foreach (record, place, part)
        read_part(&within, "", part, &parts);
    json_object_foreach (record, key, part)
        read_part(&within, key, part, &parts);
    if (parts.values == UNKNOWN && parts.unknowns)
        return UNKNOWN;
    if (parts.flags == 1 && parts.named_flags == UNKNOWN && parts.values == UNKNOWN)
        return read_value(dialect, parts.flag);
    if (parts.flags == 1 && json_is_array(record))
        parts.values &= json_is_true(parts.flag) ? ANY_END : NO_WIN;
    return parts.values ? parts.values & parts.named_flags : UNKNOWN;
}

/* It may be the numbers of the cells, their rows and columns, or a list of lines. */
static bool is_line(const json_t *answer)
{
    size_t size = json_array_size(answer);
    const json_t *first = json_array_get(answer, 0);
    return (has_parts(first) || (json_is_number(first) && size > 2)) &&
           json_typeof(json_array_get(answer, size - 1)) == json_typeof(first);
}

Results answer_meaning(const Dialect *dialect, json_t *answer)
{
    if (!has_parts(answer))
        return read_value(dialect, answer);
    if (json_is_array(answer) && !json_array_size(answer))
        return dialect->lists_are_true ? UNKNOWN : dialect->nobody;
    return is_line(answer) ? ANY_WIN : read_record(dialect, answer);
}

/* A record's code has its flags, and the first of its other values. What would need quoting in
 * --answers is left out. */
static void append_code(const json_t *part, ShortText *code, bool *has_value)
{
    bool is_value = json_is_number(part) || json_is_string(part);
    if (has_parts(part) || (is_value && *has_value))
        return;
    *has_value |= is_value;
    TEXT_APPEND(code->text, "%s", *code->text ? " " : "");
    ShortText text = value_spelling(part);
    for (const char *at = text.text; *at; at++)
        TEXT_APPEND(code->text, "%.*s", !strchr("\"'\\,|()[]{}", *at), at);
}

ShortText answer_code(json_t *answer)
{
    if (is_line(answer))
        return short_text("line");
    ShortText code = {""};
    bool has_value = false;
    const char *key = NULL;
    size_t place = 0;
    json_t *part = NULL;
    append_code(answer, &code, &has_value);
    json_array_foreach (answer, place, part)
        append_code(part, &code, &has_value);
    json_object_foreach (answer, key, part)
        append_code(part, &code, &has_value);
    return code;
}
