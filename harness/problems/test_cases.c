#include "harness/problems/test_cases.h"

#include <stdlib.h>
#include <string.h>

#include "core/game/rules.h"
#include "enumerate/cases.h"

Game problem_game(Problem problem)
{
    return problem == PROBLEM_COINS ? game_coins() : game_tictactoe();
}

Request request_from(const Input *input)
{
    Request request = {""};
    if (input->kind == INPUT_PAIR)
        TEXT_SET(request.text, "%u %u", (unsigned)input->x, (unsigned)input->y);
    for (int ply = 0; input->kind == INPUT_MOVES && ply < input->moves.length; ply++)
        request.text[ply] = (char)('0' + input->moves.cells[ply]);
    for (int cell = 0; input->kind == INPUT_BOARD && cell < CELLS; cell++) {
        request.text[cell] = position_symbol(input->board, cell);
        if (request.text[cell] == '.')
            request.text[cell] = ' ';
    }
    return request;
}

Input request_input(Problem problem, const Request *request)
{
    const char *text = request->text;
    Input input = {.kind = INPUT_BOARD};
    if (problem == PROBLEM_COINS) {
        char *rest = NULL;
        input.kind = INPUT_PAIR;
        input.x = strtoull(text, &rest, 10);
        input.y = strtoull(rest, NULL, 10);
    } else if (problem == PROBLEM_MOVES) {
        input.kind = INPUT_MOVES;
        while (*text)
            input.moves.cells[input.moves.length++] = (uint8_t)(*text++ - '0');
    } else {
        for (int cell = 0; cell < CELLS; cell++)
            if (text[cell] != ' ')
                input.board.marks[text[cell] == 'O'] |= cell_bit(cell);
    }
    return input;
}

Spelling request_spell(Problem problem, const Request *request)
{
    Input input = request_input(problem, request);
    Spelling spelling = input_spell((Shape){SIDE, SIDE, SIDE}, &input);
    for (char *dot = spelling.text; (dot = strchr(dot, '.'));)
        *dot = ' ';
    return spelling;
}

static bool add(TestCases *tests, const Input *input, Marks accepted, Error *error)
{
    TestCase test = {request_from(input), (uint16_t)accepted};
    return LIST_ADD(&tests->listed, test, error);
}

static bool add_sequence(void *by_length, const Case *item, Error *error)
{
    TestCases *same_length = (TestCases *)by_length + item->input.moves.length - 1;
    return add(same_length, &item->input, 1U << item->result, error);
}

static bool list_sequences(TestCases *tests, const Game *game, Error *error)
{
    TestCases by_length[CELLS] = {0};
    bool ok = each_sequence(game, add_sequence, by_length, error);
    for (TestCases *part = by_length; part < by_length + CELLS; part++) {
        FOR_EACH (test, &part->listed)
            ok = ok && LIST_ADD(&tests->listed, *test, error);
        free(part->listed.items);
    }
    return ok;
}

static bool add_unfinished(void *tests, const Case *item, Error *error)
{
    return item->result != OUTCOME_PENDING || add(tests, &item->input, item->best_moves, error);
}

static bool list_boards(TestCases *tests, Shape shape, Error *error)
{
    bool ok = true;
    for (Marks x = 0; x <= shape_marks(shape); x++) {
        for (Marks o = 0; ok && o <= shape_marks(shape); o++) {
            Input input = {.kind = INPUT_BOARD, .board = {{x, o}}};
            Error why_not;
            if (!(x & o))
                ok = add(tests, &input, 1U << rules_reachable(shape, input.board, &why_not), error);
        }
    }
    return ok;
}

static int by_precedence(const void *a, const void *b)
{
    Input first = request_input(PROBLEM_VALID, &((const TestCase *)a)->request);
    Input second = request_input(PROBLEM_VALID, &((const TestCase *)b)->request);
    return input_precedes(&second, &first) - input_precedes(&first, &second);
}

bool test_cases_open(TestCases *tests, Problem problem, int max, Error *error)
{
    *tests = (TestCases){.problem = problem, .max = (uint32_t)max};
    Game game = problem_game(problem);
    if (problem == PROBLEM_COINS) {
        tests->count = (uint64_t)max * (uint64_t)max;
        return coin_sweep_open(&tests->sweep, &game, (Pair){tests->max, tests->max}, error);
    }
    bool ok = problem == PROBLEM_MOVES   ? list_sequences(tests, &game, error)
              : problem == PROBLEM_VALID ? list_boards(tests, game.shape, error)
                                         : each_position(&game, add_unfinished, tests, error);
    tests->count = tests->listed.count;
    if (tests->count && problem != PROBLEM_MOVES)
        qsort(tests->listed.items, tests->count, sizeof(TestCase), by_precedence);
    return ok;
}

void test_cases_close(TestCases *tests)
{
    free(tests->listed.items);
    coin_sweep_close(&tests->sweep);
    *tests = (TestCases){0};
}

Request test_cases_request(const TestCases *tests, uint64_t index)
{
    if (tests->problem != PROBLEM_COINS)
        return tests->listed.items[index].request;
    uint32_t max = tests->max;
    return request_from(&(Input){.kind = INPUT_PAIR, .x = 1 + index / max, .y = 1 + index % max});
}

TestCase test_cases_at(TestCases *tests, uint64_t index)
{
    if (tests->problem != PROBLEM_COINS)
        return tests->listed.items[index];
    CoinSweep *sweep = &tests->sweep;
    uint32_t x = (uint32_t)(1 + index / tests->max);
    if (sweep->x > x + 1)
        sweep->x = 0; /* the row has gone, so start again */
    while (sweep->x <= x)
        (void)coin_sweep_next(sweep);
    Outcome winner = grundy_winner(coin_sweep_row(sweep, x)[1 + index % tests->max]);
    return (TestCase){test_cases_request(tests, index), (uint16_t)(1U << winner)};
}

const char *const *answer_names(Problem problem)
{
    static const char *const names[][CELLS + 1] = {
        [PROBLEM_MOVES] = {"Pending", "A", "B", "Draw"},
        [PROBLEM_COINS] = {"\n", "Alice", "Bob"}, /* no answer can be a line break */
        [PROBLEM_VALID] = {"false", "true"},
        [PROBLEM_BESTMOVE] = {"0", "1", "2", "3", "4", "5", "6", "7", "8"},
    };
    return names[problem];
}

int answer_read(Problem problem, const char *text)
{
    if (problem == PROBLEM_VALID) {
        static const char *const truths[] = {"false", "true", "False", "True", "0", "1", NULL};
        return text_find(truths, text) % 2;
    }
    ShortText bare = {""};
    size_t length = strlen(text);
    if (answers_are_strings(problem) && length >= 2 && length < sizeof bare.text && *text == '"' &&
        text[length - 1] == '"')
        text = memcpy(bare.text, text + 1, length - 2);
    return text_find(answer_names(problem), text);
}

ShortText test_case_expected(Problem problem, const TestCase *test)
{
    const char *right[CELLS + 1] = {0};
    size_t count = 0;
    FOR_EACH_CELL (answer, test->accepted)
        right[count++] = answer_names(problem)[answer];
    ShortText expected = {""};
    text_append_choices(expected.text, sizeof expected.text, right);
    return expected;
}
