/* Given a board, say who has won, or whether anyone has.
 *
 * Programs answer with marks, truth values, codes or sentences, so the meaning of an answer is
 * learnt from the answers: the usual one for each true result is what most such boards get. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "enumerate/cases.h"
#include "harness/problems/internal.h"

/* The kinds of board. An answer for an unfinished game may say whose turn it is. */
typedef enum { X_TO_MOVE, O_TO_MOVE, X_WON, O_WON, DRAWN, KINDS } BoardKind;

typedef struct {
    const BoardFunction *function;
    Queries queries;
    Answers answers;
    uint8_t *kinds;
    bool *crowded; /* The board has no empty line, so the commonest fault cannot show on it. */

    const char *usual[KINDS]; /* NULL if no answer has a majority, as when it holds the line */
    bool tells_draws;         /* A draw does not get the answer of an unfinished game. */
    bool tells_ends_only;     /* A draw gets the answer of a win. */
    bool names_winner;
} WinCheck;

static void classify(WinCheck *check)
{
    Shape shape = check->function->game.shape;
    LineList lines;
    lines.count = reference_lines(shape, shape_marks(shape), lines.cells);
    for (size_t i = 0; i < check->queries.count; i++) {
        Position board = query_board(&check->queries.items[i]);
        Marks empty = shape_marks(shape) - position_taken(board);
        check->crowded[i] = !holds_line(&lines, empty);
        check->kinds[i] = (uint8_t)(holds_line(&lines, board.marks[0])   ? X_WON
                                    : holds_line(&lines, board.marks[1]) ? O_WON
                                    : empty ? query_mover(&check->queries.items[i])
                                            : DRAWN);
    }
}

static bool same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* Takes Boyer and Moore's vote among the boards of one kind, and then checks its winner. */
static const char *majority(const WinCheck *check, BoardKind kind, bool crowded_only)
{
    const char *leader = NULL;
    long lead = 0;
    for (int pass = 0; pass < 2; pass++) {
        lead = 0;
        for (size_t i = 0; i < check->queries.count; i++) {
            if (check->kinds[i] != kind || (crowded_only && !check->crowded[i]))
                continue;
            const char *answer = answer_at(&check->answers, i);
            if (pass == 0 && lead == 0)
                leader = answer;
            lead += same(answer, leader) ? 1 : -1;
        }
    }
    return lead > 0 ? leader : !leader && crowded_only ? majority(check, kind, false) : NULL;
}

static bool is_falsy(const char *answer)
{
    static const char *const falsy[] = {"null", "None", "false", "False", "0", "\"\"", NULL};
    return text_find(falsy, answer) >= 0;
}

/* `a && a === b` gives null on one board and false on the next, and both mean "no". */
static bool means_unfinished(const WinCheck *check, const char *answer)
{
    const char *const *usual = check->usual;
    if (same(answer, usual[X_TO_MOVE]) || same(answer, usual[O_TO_MOVE]))
        return true;
    const char *empty = check->function->marks[2];
    if (*empty && same(answer, short_text(*empty == '"' ? "%s" : "\"%s\"", empty).text) &&
        check->names_winner && !same(answer, usual[DRAWN]))
        return true; /* It answers with marks, and the empty cell's is nobody's. */
    return is_falsy(answer) && is_falsy(usual[X_TO_MOVE]) && !same(answer, usual[X_WON]) &&
           !same(answer, usual[O_WON]) && !same(answer, usual[DRAWN]);
}

/* Returns the side whose mark is the answer, or is a word of it as in "X wins"; otherwise -1. A
 * number that both sides' wins get is a code, even if it is also a mark, except in LeetCode 348. */
static int side_named(const WinCheck *check, const char *answer)
{
    bool is_code = same(answer, check->usual[X_WON]) && same(answer, check->usual[O_WON]) &&
                   !check->function->takes_each_move;
    unsigned named = 0;
    for (int side = 0; side < 2; side++) {
        const char *mark = check->function->marks[side];
        named |= (unsigned)(!is_code && same(answer, mark)) << side;
        if (strpbrk(mark, side ? "Oo" : "Xx") && strlen(mark) <= 3)
            for (const char *at = answer; *at && at[1]; at++)
                if (toupper(at[1]) == "XO"[side] && !isalnum(*at) && !isalnum(at[2]) &&
                    strncmp(at + 2, "\":", 2) != 0)
                    named |= 1U << side;
    }
    return named == SIDE_X ? 0 : named == SIDE_O ? 1 : -1;
}

static void learn(WinCheck *check)
{
    const char **usual = check->usual;
    for (BoardKind kind = 0; kind < KINDS; kind++)
        usual[kind] = majority(check, kind, true);
    for (BoardKind kind = X_TO_MOVE; kind <= O_TO_MOVE; kind++)
        if (!usual[kind])
            usual[kind] = "null";
    check->names_winner = usual[X_WON] && usual[O_WON] && !same(usual[X_WON], usual[O_WON]);
    bool as_win = same(usual[DRAWN], usual[X_WON]) || same(usual[DRAWN], usual[O_WON]);
    bool as_none =
        is_falsy(usual[X_TO_MOVE]) && usual[DRAWN] && strcasecmp(usual[DRAWN], "false") == 0;
    check->tells_ends_only = as_win && !check->names_winner;
    if (!usual[DRAWN] || is_breakdown(usual[DRAWN]) || (as_win && check->names_winner))
        usual[DRAWN] = usual[O_TO_MOVE];
    check->tells_draws = !means_unfinished(check, usual[DRAWN]) && !as_none;
}

static bool claims_win(const WinCheck *check, const char *answer)
{
    return !is_breakdown(answer) && !means_unfinished(check, answer) &&
           (check->tells_ends_only || !same(answer, check->usual[DRAWN]));
}

static bool is_right(const WinCheck *check, size_t index)
{
    const char *answer = answer_at(&check->answers, index);
    BoardKind kind = check->kinds[index];
    if (is_breakdown(answer))
        return false;
    if (kind == DRAWN && same(answer, check->usual[DRAWN]))
        return true;
    if (kind != X_WON && kind != O_WON)
        return means_unfinished(check, answer) && !(kind == DRAWN && check->tells_draws);
    int loser = kind == X_WON;
    return claims_win(check, answer) && side_named(check, answer) != loser &&
           !(check->names_winner && same(answer, check->usual[X_WON + loser]));
}

/* A guessed form makes sense if, on crowded boards, it finds half of each side's wins and leaves
 * most unfinished games alone. One that is called wrongly, or checks rows alone, does not. */
static bool makes_sense(const WinCheck *check)
{
    long balance[KINDS] = {0};
    for (size_t i = 0; i < check->queries.count; i++) {
        const char *answer = answer_at(&check->answers, i);
        BoardKind kind = check->kinds[i];
        if (check->crowded[i] && (kind == X_WON || kind == O_WON))
            balance[kind] += claims_win(check, answer) ? 1 : -1;
        else if (check->crowded[i] && kind != DRAWN)
            balance[X_TO_MOVE] += !is_breakdown(answer) && means_unfinished(check, answer) ? 1 : -3;
    }
    return balance[X_WON] > 0 && balance[O_WON] > 0 && balance[X_TO_MOVE] > 0;
}

/* Names three cells that are no line, if it calls every board won on which one side holds them. */
static void append_false_lines(const WinCheck *check, Verification *row)
{
    enum { NEVER_SEEN, ALWAYS_CLAIMED, SOMETIMES_NOT };
    for (Marks cells = 0; cells < 1 << CELLS; cells++) {
        int seen = NEVER_SEEN;
        for (size_t i = 0; mark_count(cells) == SIDE && i < check->queries.count; i++) {
            const Query *query = &check->queries.items[i];
            if (check->kinds[i] <= O_TO_MOVE && check->crowded[i] &&
                !(cells & ~query_board(query).marks[query->player]))
                seen = MAX(seen, claims_win(check, answer_at(&check->answers, i)) ? ALWAYS_CLAIMED
                                                                                  : SOMETIMES_NOT);
        }
        if (seen != ALWAYS_CLAIMED)
            continue;
        TEXT_APPEND(row->reason, "\nit takes");
        FOR_EACH_CELL (cell, cells)
            TEXT_APPEND(row->reason, " [%d,%d]", cell / SIDE, cell % SIDE);
        TEXT_APPEND(row->reason, " for a line");
    }
}

static Input query_input(const WinCheck *check, size_t index)
{
    const Query *query = &check->queries.items[index];
    if (check->function->takes_each_move && query->first == 0)
        return (Input){.kind = INPUT_MOVES, .moves = query->moves};
    return (Input){.kind = INPUT_BOARD, .board = query_board(query)};
}

typedef LIST(Position) Boards;

static int by_marks(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Position));
}

/* A board is asked about once for each last move and each starter, but it is one case. */
static bool list_distinct(const WinCheck *check, bool wrong_only, Boards *boards, Error *error)
{
    for (size_t i = 0; i < check->queries.count; i++)
        if (!(wrong_only && is_right(check, i)) &&
            !LIST_ADD(boards, query_board(&check->queries.items[i]), error))
            return false;
    if (check->function->takes_each_move || !boards->count)
        return true;
    qsort(boards->items, boards->count, sizeof(Position), by_marks);
    size_t kept = 0;
    FOR_EACH (board, boards)
        if (kept == 0 || by_marks(board, &boards->items[kept - 1]) != 0)
            boards->items[kept++] = *board;
    boards->count = kept;
    return true;
}

extern const Problem problem_winner;

static bool append_diagnosis(const Boards *wrong, Verification *row, Error *error)
{
    Diagnosis diagnosis;
    diagnosis_begin(&diagnosis, &problem_winner);
    FOR_EACH (board, wrong)
        diagnosis_add(&diagnosis, &(TestCase){.request = request_from(
                                                  &(Input){.kind = INPUT_BOARD, .board = *board})});
    TestCases tests;
    bool ok = test_cases_open(&tests, &problem_winner, 0, error) &&
              diagnosis_append(&diagnosis, &tests, row->reason, sizeof row->reason, NULL, error);
    test_cases_close(&tests);
    return ok;
}

static void set_counterexample(const WinCheck *check, Verification *row)
{
    static const char *const results[] = {"no win", "no win", "X has won", "O has won", "a draw"};
    size_t simplest = 0;
    for (size_t i = 0; i < check->queries.count; i++) {
        Input input = query_input(check, i);
        if (!is_right(check, i) && input_precedes(&input, &row->counterexample)) {
            row->counterexample = input;
            simplest = i;
        }
    }
    const Query *query = &check->queries.items[simplest];
    BoardKind kind = check->kinds[simplest];
    const char *answer = answer_at(&check->answers, simplest);
    const char *usual = check->usual[kind];
    TEXT_SET(row->actual, "%s", answer);
    if (usual && !same(usual, answer) && strlen(usual) < sizeof row->expected / 2)
        TEXT_SET(row->expected, "%s (%s)", usual, results[kind]);
    else
        TEXT_SET(row->expected, "%s", results[kind]);
    int columns = check->function->game.shape.columns;
    if (check->function->takes_last_move && !check->function->takes_each_move) {
        int last = query->moves.cells[query->moves.length - 1];
        TEXT_APPEND(row->reason, "\nbelow, the last move was [%d,%d]", last / columns,
                    last % columns);
    }
}

static bool settle(const WinCheck *check, bool whole, Verification *row, Error *error)
{
    const BoardFunction *function = check->function;
    Boards all = {0};
    Boards wrong = {0};
    bool ok = list_distinct(check, false, &all, error) && list_distinct(check, true, &wrong, error);
    const char *noun = function->takes_each_move ? "move lists" : "boards";
    row->method = whole ? METHOD_WALK : METHOD_SAMPLE;
    row->cases = all.count;
    row->checks = check->queries.count;
    row->failures = wrong.count;
    row->status = wrong.count ? STATUS_FAIL : whole ? STATUS_PASS : STATUS_UNPROVED;
    if (wrong.count) {
        TEXT_SET(row->reason, "wrong on %s of %s %s", count_grouped(wrong.count).text,
                 count_grouped(all.count).text, noun);
        Game standard = game_tictactoe();
        if (game_equal(&function->game, &standard) && !function->takes_each_move) {
            ok = ok && (function->starters != SIDE_X || append_diagnosis(&wrong, row, error));
            append_false_lines(check, row);
        }
        set_counterexample(check, row);
    } else {
        TEXT_SET(row->reason, "right on %s %s %s: it %s%s", whole ? "all" : "a sample of",
                 count_grouped(all.count).text, noun,
                 check->tells_ends_only ? "tells a finished game from an unfinished one"
                 : check->names_winner  ? "names the winner"
                                        : "tells a win from no win",
                 check->tells_draws && !check->tells_ends_only ? ", and knows a draw" : "");
    }
    free(all.items);
    free(wrong.items);
    return ok;
}

static bool judge_answers(WinCheck *check, bool whole, Verification *row, Error *error)
{
    classify(check);
    learn(check);
    size_t broken = 0;
    while (broken < check->queries.count && !is_breakdown(answer_at(&check->answers, broken)))
        broken++;
    bool unsure = check->function->guessed && !makes_sense(check);
    if (broken < check->queries.count)
        settle_breakdown(row, &check->queries.items[broken], answer_at(&check->answers, broken));
    else if (unsure)
        TEXT_SET(row->reason, "its answers do not tell a win from no win");
    else
        return settle(check, whole, row, error);
    if (unsure)
        row->status = STATUS_SKIPPED;
    return true;
}

static bool check_winner(const BoardFunction *function, Verification *row, Error *error)
{
    WinCheck check = {.function = function};
    bool whole = false;
    bool ok = queries_list(function, &check.queries, &whole, error) &&
              function->ask(function, &check.queries, 1, &check.answers, error);
    check.kinds = ok ? allocate(check.queries.count, sizeof *check.kinds, error) : NULL;
    check.crowded = check.kinds ? allocate(check.queries.count, sizeof(bool), error) : NULL;
    ok = check.crowded && judge_answers(&check, whole, row, error);
    free(check.kinds);
    free(check.crowded);
    free(check.queries.items);
    answers_free(&check.answers);
    return ok;
}

static bool add_position(void *tests, const Case *item, Error *error)
{
    return test_cases_add(tests, &item->input, 1U << item->result, error);
}

static bool list_positions(TestCases *tests, const Game *game, Error *error)
{
    return each_position(game, add_position, tests, error);
}

const Problem problem_winner = {
    .name = "winner",
    .name_parts = "win won vict gewin gewon sieg gana gagn vinc venc vitor ganh terminal over "
                  "check state status result solved finish end outcome judge detect",
    .other_name_parts = "row col diag horiz vert line draw tie full valid move empty free input "
                        "window print show display render set reset update handle save send next",
    .sure_name_parts = "win won vict terminal over",
    .any_board = true,
    .game = game_tictactoe,
    .workload = WORKLOAD_REACHABLE,
    .argument = INPUT_BOARD,
    .open = list_positions,
    .note_traits = note_result_traits,
    .check = check_winner,
};
