/* Keeping a problem's cases, and converting their requests and answers to and from text. */
#include <stdlib.h>
#include <string.h>

#include "harness/problems/internal.h"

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

static Input read_request(InputKind kind, const Request *request)
{
    const char *text = request->text;
    Input input = {.kind = kind};
    if (kind == INPUT_PAIR) {
        char *rest = NULL;
        input.x = strtoull(text, &rest, 10);
        input.y = strtoull(rest, NULL, 10);
    } else if (kind == INPUT_MOVES) {
        while (*text)
            input.moves.cells[input.moves.length++] = (uint8_t)(*text++ - '0');
    } else {
        for (int cell = 0; cell < CELLS; cell++)
            if (text[cell] != ' ')
                input.board.marks[text[cell] == 'O'] |= cell_bit(cell);
    }
    return input;
}

Input request_input(const Problem *problem, const Request *request)
{
    return read_request(problem->argument, request);
}

Spelling request_spell(const Problem *problem, const Request *request)
{
    Input input = request_input(problem, request);
    Spelling spelling = input_spell((Shape){SIDE, SIDE, SIDE}, &input);
    for (char *dot = spelling.text; (dot = strchr(dot, '.'));)
        *dot = ' ';
    return spelling;
}

bool test_cases_add(TestCases *tests, const Input *input, Marks accepted, Error *error)
{
    TestCase test = {request_from(input), (uint16_t)accepted};
    return LIST_ADD(&tests->listed, test, error);
}

static int by_precedence(const void *a, const void *b)
{
    Input first = read_request(INPUT_BOARD, &((const TestCase *)a)->request);
    Input second = read_request(INPUT_BOARD, &((const TestCase *)b)->request);
    return input_precedes(&second, &first) - input_precedes(&first, &second);
}

void test_cases_sort_boards(TestCases *tests)
{
    if (tests->listed.count)
        qsort(tests->listed.items, tests->listed.count, sizeof(TestCase), by_precedence);
}

bool test_cases_open(TestCases *tests, const Problem *problem, int max, Error *error)
{
    *tests = (TestCases){.problem = problem, .max = (uint32_t)max};
    Game game = problem->game();
    bool ok = problem->open(tests, &game, error);
    if (!problem->request_at)
        tests->count = tests->listed.count;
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
    const Problem *problem = tests->problem;
    return problem->request_at ? problem->request_at(tests, index)
                               : tests->listed.items[index].request;
}

TestCase test_cases_at(TestCases *tests, uint64_t index)
{
    const Problem *problem = tests->problem;
    if (!problem->request_at)
        return tests->listed.items[index];
    return (TestCase){problem->request_at(tests, index), problem->accepted_at(tests, index)};
}

int answer_read(const Problem *problem, const char *text)
{
    if (problem->answer == ANSWER_TRUTH) {
        static const char *const truths[] = {"false", "true", "False", "True", "0", "1", NULL};
        return text_find(truths, text) % 2;
    }
    ShortText bare = {""};
    size_t length = strlen(text);
    if (problem->answer == ANSWER_STRING && length >= 2 && length < sizeof bare.text &&
        *text == '"' && text[length - 1] == '"')
        text = memcpy(bare.text, text + 1, length - 2);
    return text_find(problem->answers, text);
}

ShortText test_case_expected(const Problem *problem, const TestCase *test)
{
    const char *right[CELLS + 1] = {0};
    size_t count = 0;
    FOR_EACH_CELL (answer, test->accepted)
        right[count++] = problem->answers[answer];
    ShortText expected = {""};
    text_append_choices(expected.text, sizeof expected.text, right);
    return expected;
}
