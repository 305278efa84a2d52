/* Each distinct answer has a meaning, which its kind gives, and a use, which the boards show. Say
 * that a function answers 1 on all of X's wins, "O" on all of O's, and null on every other board:
 *
 *     answer   meaning         use             grade
 *     1        unknown         X has won       consistent, but wrong on any other board
 *     "O"      O has won       O has won       right
 *     null     nobody has won  draw, goes on   right
 */
#include "harness/answers/win_answers.h"

#include <stdlib.h>

#include "harness/play/judge.h"

const char *next_separator(const char *at, char separator)
{
    for (int depth = 0; *at && (depth > 0 || *at != separator); at++) {
        const char *close = strchr("\"'", *at) ? strchr(at + 1, *at) : NULL;
        depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
        at = close ? close : at;
    }
    return at;
}

/* Reads the next code of --answers, and moves on to the next result unless | follows it. */
static ShortText next_given(const char **given, Result *result)
{
    const char *end = MIN(next_separator(*given, ','), next_separator(*given, '|'));
    char text[256];
    TEXT_SET(text, "%.*s", (int)(end - *given), *given);
    json_t *value = value_parse(text);
    ShortText code = answer_code(value);
    json_decref(value);
    *result += *end != '|';
    *given = *end ? end + 1 : NULL;
    return code;
}

static Results given_meaning(const char *given, const char *code)
{
    Results meaning = 0;
    for (Result next = 0, result = 0; given && result < RESULTS; result = next)
        meaning |= (Results)same_value(next_given(&given, &next).text, code) << result;
    return meaning;
}

bool answers_option_is_valid(const char *text)
{
    Result result = 0;
    bool hides_wins = false;
    for (const char *rest = text; rest;) {
        Results meaning = given_meaning(text, next_given(&rest, &result).text);
        hides_wins |= meaning & ANY_WIN && meaning & 1 << GOES_ON;
    }
    return result == RESULTS && !hides_wins;
}

Result board_result(const LineList *lines, Shape shape, Position board)
{
    for (Result side = X_WON; side <= O_WON; side++)
        if (holds_line(lines, board.marks[side]))
            return side;
    return empty_cells(shape, board) ? GOES_ON : DRAWN;
}

bool is_dead_query(const WinCheck *check, size_t index)
{
    return is_dead(check->function->game.shape,
                   moves_position(&check->queries->items[index].moves));
}

/* `while (gameover())` is a common loop, and `check_win` may well be true while the game goes on.
 * But `has_won` may not, and nor may a check of one player's line. */
static bool name_says_which_way(const BoardFunction *function)
{
    const char *name = function->name.text;
    bool has_subject =
        strcasestr(name, "win") || has_word(name, "won terminal over finished ended");
    return has_subject && !has_word(name, "no not") &&
           (function->takes_player || has_word(name, "has is did won wins terminal"));
}

static Dialect find_dialect(const WinCheck *check)
{
    const BoardFunction *function = check->function;
    const ShortText *marks = check->answers->marks;
    bool is_about_end =
        has_word(function->name.text, "terminal over gameover finish finished end ended done or");
    Dialect dialect = {.marks = marks,
                       .marks_name_sides = function->marks_name_sides,
                       .lists_are_true = function->lists_are_true,
                       .numbers_are_truth =
                           function->takes_player ||
                           !(same_value(marks[0].text, "1") || same_value(marks[1].text, "1")),
                       .yes = is_about_end ? ANY_END : ANY_WIN,
                       .nobody = NO_WIN};
    bool says_draw = false;
    bool wins_by_zero = false;
    json_t *at_first = check->boards->answer; /* This is how it says that the game goes on. */
    for (size_t i = 0; i < check->queries->count; i++) {
        const AskedBoard *board = &check->boards[i];
        bool is_bit = json_is_boolean(board->answer) ||
                      (json_is_integer(board->answer) && !(json_integer_value(board->answer) & ~1));
        if (is_breakdown(answer_at(check->answers, i)))
            continue;
        dialect.numbers_are_truth &= is_bit || json_is_null(board->answer);
        wins_by_zero |= board->result <= O_WON && json_is_null(at_first) && is_bit &&
                        !json_is_true(board->answer) && !json_integer_value(board->answer);
        says_draw |=
            board->result == DRAWN && answer_meaning(&dialect, board->answer) == 1 << DRAWN;
    }
    if (says_draw || is_about_end)
        dialect.nobody = 1 << GOES_ON;
    bool is_inverted = answer_meaning(&dialect, at_first) == dialect.yes;
    if (wins_by_zero || (is_inverted && !name_says_which_way(function)))
        dialect.yes = dialect.nobody = UNKNOWN;
    return dialect;
}

/* Answers that have the same known meaning count as one. */
static Code *find_code(WinCheck *check, json_t *answer)
{
    const char *given = check->function->answers;
    Code seen = {.text = answer_code(answer)};
    seen.meaning =
        given ? given_meaning(given, seen.text.text) : answer_meaning(&check->dialect, answer);
    Code *code = check->codes;
    while (code < check->codes + check->code_count &&
           (code->meaning != seen.meaning ||
            (seen.meaning == UNKNOWN && strcmp(code->text.text, seen.text.text) != 0)))
        code++;
    check->has_too_many_codes |= code == check->codes + MOST_CODES;
    if (code == check->codes + MOST_CODES)
        return NULL;
    if (code == check->codes + check->code_count)
        check->codes[check->code_count++] = seen;
    return code;
}

/* A code is used for the result that gets it most often, in proportion, and for any that gets it
 * nearly as often. But no code can stand both for a win and for a game that goes on. */
static Results find_use(const WinCheck *check, const Code *code)
{
    const double nearly = 0.4;
    double shares[RESULTS];
    double most = 0;
    for (Result result = 0; result < RESULTS; result++) {
        shares[result] = (double)code->counts[result] / (double)MAX(1, check->totals[result]);
        most = MAX(most, shares[result]);
    }
    Results use = 0;
    for (Result result = 0; result < RESULTS; result++)
        use |= (Results)(shares[result] >= nearly * most) << result;
    return use & (MAX(shares[X_WON], shares[O_WON]) > shares[GOES_ON] ? ANY_END : NO_WIN);
}

/* A function may leave draws to another, or be meant only for full boards. It then gives every
 * draw the answer for a win, or for a game that goes on. That is not so of a search's `terminal`.
 */
static bool blurs_draws(const WinCheck *check, const Code *code, Result result)
{
    bool is_every = code->counts[DRAWN] == check->totals[DRAWN];
    if (!is_every || !(code->use & code->meaning) || check->function->answers ||
        has_word(check->function->name.text, "terminal"))
        return false;
    return result == DRAWN
               ? code->meaning == ANY_WIN || code->meaning == 1 << GOES_ON
               : result == GOES_ON && code->meaning == 1 << DRAWN && code->use == NO_WIN;
}

/* If most wins get a code of their side's own, a code that both sides get is a fault. */
static void require_names(WinCheck *check)
{
    size_t named = 0;
    for (const Code *code = check->codes; code < check->codes + check->code_count; code++)
        for (Result side = X_WON; side <= O_WON; side++)
            named += code->use == 1U << side ? code->counts[side] : 0;
    for (Code *code = check->codes; code < check->codes + check->code_count; code++)
        if (2 * named > check->totals[X_WON] + check->totals[O_WON] && code->use == ANY_WIN)
            code->is_vague = true;
}

static Grade grade(const WinCheck *check, size_t index)
{
    const Code *code = check->boards[index].code;
    Result result = check->boards[index].result;
    if (!code)
        return GRADE_WRONG;
    bool is_known = code->meaning != UNKNOWN;
    Results claim = is_known ? code->meaning : code->is_vague ? 0 : code->use;
    if (has_cell(claim, (int)result) ||
        (result == GOES_ON && claim == 1 << DRAWN && is_dead_query(check, index)))
        return is_known ? GRADE_RIGHT : GRADE_CONSISTENT;
    return blurs_draws(check, code, result) ? GRADE_CONSISTENT : GRADE_WRONG;
}

static void grade_all(WinCheck *check)
{
    size_t count = check->queries->count;
    check->code_count = 0;
    check->has_too_many_codes = false;
    memset(check->grades, 0, sizeof check->grades);
    for (size_t i = 0; i < count; i++) {
        AskedBoard *board = &check->boards[i];
        if (i > 0 && board->answer == board[-1].answer)
            board->code = board[-1].code;
        else
            board->code =
                is_breakdown(answer_at(check->answers, i)) ? NULL : find_code(check, board->answer);
        if (board->code)
            board->code->counts[board->result]++;
    }
    for (int i = 0; i < check->code_count; i++)
        check->codes[i].use = find_use(check, &check->codes[i]);
    require_names(check);
    for (size_t i = 0; i < count; i++)
        check->grades[check->boards[i].grade = grade(check, i)]++;
}

/* A code may equal a mark by accident. So numbers are marks only if that explains every answer, or
 * if it answers with nothing else, and gives each side's number for some of its wins. */
static bool numbers_fit_marks(const WinCheck *check)
{
    Results named = 0;
    bool has_others = false;
    for (const Code *code = check->codes; code < check->codes + check->code_count; code++) {
        named |= code->meaning & code->use & ANY_WIN;
        has_others |= code->meaning == UNKNOWN;
    }
    return !has_others && (named == ANY_WIN || !check->grades[GRADE_WRONG]);
}

bool win_check_grade(WinCheck *check, Error *error)
{
    Shape shape = check->function->game.shape;
    LineList lines = board_lines(shape);
    check->boards = allocate(check->queries->count, sizeof *check->boards, error);
    if (!check->boards)
        return false;
    for (size_t i = 0; i < check->queries->count; i++) {
        Position board = query_board(&check->queries->items[i]);
        const char *text = answer_at(check->answers, i);
        bool repeats = i > 0 && strcmp(text, answer_at(check->answers, i - 1)) == 0;
        check->boards[i] = (AskedBoard){.result = board_result(&lines, shape, board),
                                        .crowded = !holds_line(&lines, empty_cells(shape, board)),
                                        .answer = repeats ? json_incref(check->boards[i - 1].answer)
                                                          : value_parse(text)};
        check->totals[check->boards[i].result]++;
    }
    check->dialect = find_dialect(check);
    check->dialect.numbers_are_marks = true;
    grade_all(check);
    if (!numbers_fit_marks(check)) {
        check->dialect.numbers_are_marks = false;
        grade_all(check);
    }
    return true;
}

void win_check_free(WinCheck *check)
{
    for (size_t i = 0; check->boards && i < check->queries->count; i++)
        json_decref(check->boards[i].answer);
    free(check->boards);
}
