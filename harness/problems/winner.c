/* Given a board, say who has won, or whether anyone has. The judge asks about every board, has
 * win_answers.c grade the answers, and puts the outcome into words. */
#include <stdlib.h>
#include <string.h>

#include "enumerate/cases.h"
#include "harness/answers/win_answers.h"
#include "harness/problems/internal.h"
#include "harness/problems/position_set.h"

static const char *const result_names[] = {"X has won", "O has won", "a draw", "no win yet"};

/* Names three cells that are no line, if it calls every board won on which one side holds them. */
static void append_false_lines(const WinCheck *check, Verification *row)
{
    enum { NEVER_SEEN, ALWAYS_CLAIMED, SOMETIMES_NOT };
    int seen[1 << CELLS] = {0};
    for (Marks cells = 0; cells < LENGTH(seen); cells++) {
        for (size_t i = 0; mark_count(cells) == SIDE && i < check->queries->count; i++) {
            const Query *query = &check->queries->items[i];
            const AskedBoard *board = &check->boards[i];
            if (board->result == GOES_ON && board->crowded &&
                !(cells & ~query_board(query).marks[query->player]))
                seen[cells] = MAX(seen[cells], claims_win(board) ? ALWAYS_CLAIMED : SOMETIMES_NOT);
        }
    }
    for (Marks cells = 0, named = 0; cells < LENGTH(seen) && named < SIDE; cells++) {
        if (seen[cells] != ALWAYS_CLAIMED)
            continue;
        TEXT_APPEND(row->reason, "\nit takes");
        FOR_EACH_CELL (cell, cells)
            TEXT_APPEND(row->reason, " [%d,%d]", cell / SIDE, cell % SIDE);
        TEXT_APPEND(row->reason, " for a line");
        named++;
    }
}

static Input query_input(const WinCheck *check, size_t index)
{
    const Query *query = &check->queries->items[index];
    if (check->function->takes_each_move && query->first == 0)
        return (Input){.kind = INPUT_MOVES, .moves = query->moves};
    return (Input){.kind = INPUT_BOARD, .board = query_board(query)};
}

/* A board is asked about once for each last move and each starter, but it is one case. */
static bool list_distinct(const WinCheck *check, bool wrong_only, Boards *boards, Error *error)
{
    PositionSet seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < check->queries->count; i++) {
        Position board = query_board(&check->queries->items[i]);
        bool is_new = true;
        if (!wrong_only || check->boards[i].grade == GRADE_WRONG)
            ok = (check->function->takes_each_move ||
                  position_set_add(&seen, board, &is_new, error)) &&
                 (!is_new || LIST_ADD(boards, board, error));
    }
    position_set_free(&seen);
    return ok;
}

extern const Problem problem_winner;

bool boards_append_diagnosis(const Boards *boards, char *buffer, size_t size, Error *error)
{
    Diagnosis diagnosis;
    diagnosis_begin(&diagnosis, &problem_winner);
    TestCases tests;
    bool ok = test_cases_open(&tests, &problem_winner, 0, error);
    PositionSet seen = {0};
    FOR_EACH (board, boards) {
        Input input = {.kind = INPUT_BOARD, .board = *board};
        bool is_new = false;
        ok = ok && position_set_add(&seen, *board, &is_new, error);
        if (is_new)
            diagnosis_add(&diagnosis, &(TestCase){.request = request_from(&input)});
    }
    position_set_free(&seen);
    ok = ok && diagnosis_append(&diagnosis, &tests, buffer, size, NULL, error);
    test_cases_close(&tests);
    return ok;
}

/* Returns the place of the simplest board that was graded wrong. */
static size_t set_counterexample(const WinCheck *check, Verification *row)
{
    size_t simplest = 0;
    for (size_t i = 0; i < check->queries->count; i++) {
        Input input = query_input(check, i);
        if (check->boards[i].grade == GRADE_WRONG && input_precedes(&input, &row->counterexample)) {
            row->counterexample = input;
            simplest = i;
        }
    }
    Result result = check->boards[simplest].result;
    TEXT_SET(row->actual, "%s", answer_at(check->answers, simplest));
    TEXT_SET(row->expected, "%s", result_names[result]);
    for (size_t i = 0; i < check->queries->count; i++) {
        const char *usual = answer_at(check->answers, i);
        if (check->boards[i].result == result && check->boards[i].grade != GRADE_WRONG &&
            strlen(usual) < sizeof row->expected / 2 && strcmp(usual, row->actual) != 0)
            TEXT_SET(row->expected, "%s (%s)", usual, result_names[result]);
    }
    const Moves *moves = &check->queries->items[simplest].moves;
    int columns = check->function->game.shape.columns;
    if (check->function->takes_last_move && !check->function->takes_each_move) {
        int last = moves->cells[moves->length - 1];
        TEXT_APPEND(row->reason, "\nbelow, the last move was [%d,%d]", last / columns,
                    last % columns);
    }
    return simplest;
}

static bool settle_wrong(const WinCheck *check, const char *fault, size_t *simplest,
                         Verification *row, Error *error)
{
    const BoardFunction *function = check->function;
    Boards wrong = {0};
    bool ok = list_distinct(check, true, &wrong, error);
    verification_settle(row, FINDING_WRONG_ANSWER);
    row->failures = wrong.count;
    TEXT_SET(row->reason, "%s on %s of %s %s", fault, count_grouped(wrong.count).text,
             count_grouped(row->cases).text, function->takes_each_move ? "move lists" : "boards");
    Game standard = game_tictactoe();
    if (game_equal(&function->game, &standard) && !function->takes_each_move) {
        ok = ok && (function->starters != SIDE_X ||
                    boards_append_diagnosis(&wrong, row->reason, sizeof row->reason, error));
        append_false_lines(check, row);
    }
    *simplest = set_counterexample(check, row);
    free(wrong.items);
    return ok;
}

/* A function may clear or mark up a finished game, but a game that goes on needs its board. */
static bool changes_board(const WinCheck *check, size_t index)
{
    return *changed_board(check->answers, index) && !is_dead_query(check, index);
}

/* A condition takes an empty cell such as ' ' for true, and in JavaScript an empty list too. */
static bool is_taken_for_true(const WinCheck *check, size_t index)
{
    const json_t *answer = check->boards[index].answer;
    if (json_is_array(answer))
        return check->function->lists_are_true && !json_array_size(answer);
    return json_string_length(answer) == 1 &&
           same_value(json_string_value(answer), check->answers->marks[2].text);
}

/* Grades as wrong each game that goes on and has the fault, and tells whether any has. */
static bool mark_unfinished(WinCheck *check, bool (*has_fault)(const WinCheck *, size_t))
{
    bool any = false;
    for (size_t i = 0; i < check->queries->count; i++) {
        if (check->boards[i].result == GOES_ON && has_fault(check, i)) {
            check->boards[i].grade = GRADE_WRONG;
            any = true;
        }
    }
    return any;
}

/* One that answers for a player with a truth value or a line must say no for the loser. */
static bool must_ask_losers(const WinCheck *check)
{
    bool has_lines = false;
    for (const Code *code = check->codes; code < check->codes + check->code_count; code++)
        has_lines |= strcmp(code->text.text, "line") == 0;
    return check->function->takes_player && !check->function->takes_last_move &&
           (check->dialect.numbers_are_truth || has_lines) && check->dialect.yes == ANY_WIN &&
           !check->grades[GRADE_CONSISTENT];
}

/* This settles the row only if it finds a fault. */
static bool judge_losers(WinCheck *check, Verification *row, Error *error)
{
    Queries losers = {0};
    Answers answers = {0};
    bool ok = true;
    bool any = false;
    for (size_t i = 0; i < check->queries->count; i++) {
        Query query = check->queries->items[i];
        query.player = !query.player;
        ok = ok && (check->boards[i].result > O_WON || LIST_ADD(&losers, query, error));
    }
    ok = ok && check->function->ask(check->function, &losers, 1, &answers, error);
    for (size_t i = 0, asked = 0; ok && !row->status && i < check->queries->count; i++) {
        if (check->boards[i].result > O_WON)
            continue;
        if (is_breakdown(answer_at(&answers, asked)))
            settle_breakdown(row, &losers.items[asked], &answers, asked);
        if (strcmp(answer_at(&answers, asked++), answer_at(check->answers, i)) == 0) {
            check->boards[i].grade = GRADE_WRONG;
            any = true;
        }
    }
    size_t simplest = 0;
    if (ok && any && !row->status) {
        ok = settle_wrong(check, "it says that the loser has won too", &simplest, row, error);
        TEXT_SET(row->expected, "no win, when it is asked about %c",
                 "OX"[check->boards[simplest].result]);
    }
    free(losers.items);
    answers_free(&answers);
    return ok;
}

/* Draws the table of a function's answers, and gives the option that would confirm it. */
static void append_codes(const WinCheck *check, Verification *row)
{
    char option[sizeof row->reason / 2] = "";
    for (Result result = 0; result < RESULTS; result++) {
        char listed[sizeof option] = "";
        int count = 0;
        for (const Code *code = check->codes; code < check->codes + check->code_count; code++)
            if (code->counts[result] && has_cell(code->use, (int)result))
                TEXT_APPEND(listed, "%s%s", count++ ? "|" : "", code->text.text);
        TEXT_APPEND(row->reason, "\n  %-10s  %s", result_names[result],
                    listed[strspn(listed, " ")] ? listed : "(blank)");
        TEXT_APPEND(option, "%s%s", result ? "," : "", listed);
    }
    TEXT_APPEND(row->reason, "\nif that is what they mean, add this option:\n  --answers '%s'",
                option);
}

static const char *describe_job(const WinCheck *check)
{
    bool names_winner = false;
    bool knows_draw = false;
    bool tells_ends = false;
    for (const Code *code = check->codes; code < check->codes + check->code_count; code++) {
        names_winner |= code->use == 1 << X_WON;
        knows_draw |= code->use == 1 << DRAWN;
        tells_ends |= code->use == ANY_END;
    }
    if (names_winner)
        return knows_draw ? "names the winner, and knows a draw" : "names the winner";
    if (tells_ends)
        return "tells a finished game from an unfinished one";
    return knows_draw ? "tells a win from no win, and knows a draw" : "tells a win from no win";
}

static void settle_right(const WinCheck *check, bool whole, Verification *row)
{
    const BoardFunction *function = check->function;
    bool is_known = !check->grades[GRADE_CONSISTENT];
    TEXT_SET(row->reason, "%s on %s %s %s%s: ", is_known ? "right" : "consistent",
             whole ? "all" : "a sample of", count_grouped(row->cases).text,
             function->takes_each_move ? "move lists" : "boards",
             function->starters == SIDE_O ? " on which O starts" : "");
    if (!is_known) {
        verification_settle(row, FINDING_UNKNOWN_ANSWERS);
        TEXT_APPEND(row->reason, "only its author knows if these answers are the right ones");
        append_codes(check, row);
    } else if (function->mentions_chance) {
        verification_settle(row, FINDING_CHANCE);
        TEXT_APPEND(row->reason, "but it uses chance, so it may have other answers");
    } else {
        verification_settle(row, whole ? FINDING_NONE : FINDING_SAMPLED);
        TEXT_APPEND(row->reason, "it %s", describe_job(check));
    }
}

static bool judge_answers(WinCheck *check, bool whole, Verification *row, Error *error)
{
    for (size_t i = 0; i < check->queries->count; i++) {
        if (is_breakdown(answer_at(check->answers, i))) {
            settle_breakdown(row, &check->queries->items[i], check->answers, i);
            return true;
        }
    }
    if (check->has_too_many_codes) {
        verification_settle(row, FINDING_UNCLEAR_CALL);
        TEXT_SET(row->reason, "it has too many different answers to read; end --call with the test "
                              "that the program itself makes of them");
        return true;
    }
    Boards all = {0};
    bool ok = list_distinct(check, false, &all, error);
    free(all.items);
    row->method = whole ? METHOD_WALK : METHOD_SAMPLE;
    row->cases = all.count;
    row->checks = check->queries->count;
    size_t simplest = 0;
    if (!ok)
        return false;
    if (check->grades[GRADE_WRONG])
        return settle_wrong(check, "wrong", &simplest, row, error);
    if (check->function->is_tested && mark_unfinished(check, is_taken_for_true)) {
        ok = settle_wrong(check, "the program takes its answer for true, though nobody has won,",
                          &simplest, row, error);
        TEXT_SET(row->expected, "an answer that counts as false");
        return ok;
    }
    if (mark_unfinished(check, changes_board)) {
        ok = settle_wrong(check, "it changes the board", &simplest, row, error);
        TEXT_SET(row->expected, "the board as it was");
        TEXT_SET(row->actual, "%s", changed_board(check->answers, simplest));
        return ok;
    }
    if (must_ask_losers(check) && !judge_losers(check, row, error))
        return false;
    if (!row->status)
        settle_right(check, whole, row);
    return true;
}

static bool check_winner(const BoardFunction *function, Verification *row, Error *error)
{
    Queries queries = {0};
    Answers answers = {0};
    WinCheck check = {.function = function, .queries = &queries, .answers = &answers};
    bool whole = false;
    bool ok = queries_list(function, &queries, &whole, error) &&
              function->ask(function, &queries, 1, &answers, error) &&
              win_check_grade(&check, error) && judge_answers(&check, whole, row, error);
    win_check_free(&check);
    free(queries.items);
    answers_free(&answers);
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
    .other_name_parts =
        "row col diag horiz vert draw tie full isvalid is_valid valid_ move empty free space input "
        "window print show display render set reset update save send next",
    .sure_name_parts = "win won vict terminal over gameend game_end",
    .weak_name_parts = "eval utility leaf validate referee",
    .any_board = true,
    .game = game_tictactoe,
    .workload = WORKLOAD_REACHABLE,
    .argument = INPUT_BOARD,
    .open = list_positions,
    .note_traits = note_result_traits,
    .check = check_winner,
};
