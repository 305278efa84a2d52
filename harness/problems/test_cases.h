/* The four problems that a solution may solve: every case of each, with its right answers. */
#pragma once

#include "core/coins/reference.h"
#include "core/game/spelling.h"
#include "core/records.h"

enum { SIDE = 3, CELLS = SIDE * SIDE };

/* A case as a driver gets it: "03142" (cells), "2 7" (coins) or "XO  X    " (a board). */
typedef struct {
    char text[16];
} Request;

typedef struct {
    Request request;
    uint16_t accepted; /* a bit for each right answer, by its place in answer_names() */
} TestCase;

/* Move lists and boards come shortest first. Coin pairs, of which there may be 10^12, are not
 * kept: they come by x and then y, and are quickest to read in that order. */
typedef struct {
    Problem problem;
    uint32_t max;
    uint64_t count;
    LIST(TestCase) listed;
    CoinSweep sweep;
} TestCases;

Game problem_game(Problem problem);

/* `max` is the coin range. Call test_cases_close in every case. */
bool test_cases_open(TestCases *tests, Problem problem, int max, Error *error);
void test_cases_close(TestCases *tests);

Request test_cases_request(const TestCases *tests, uint64_t index);
TestCase test_cases_at(TestCases *tests, uint64_t index);

Request request_from(const Input *input);
Input request_input(Problem problem, const Request *request);

/* As JSON that can be pasted into a solution, so with spaces for a board's empty cells. */
Spelling request_spell(Problem problem, const Request *request);

/* Ends with NULL. The order is that of Outcome, of false and true, or of the cells. */
const char *const *answer_names(Problem problem);

static inline bool answers_are_strings(Problem problem)
{
    return problem == PROBLEM_MOVES || problem == PROBLEM_COINS;
}

/* The place of a program's answer in answer_names(), or -1 if it is none of them. */
int answer_read(Problem problem, const char *text);

static inline bool test_case_accepts(const TestCase *test, int answer)
{
    return answer >= 0 && answer < CELLS && test->accepted >> answer & 1;
}

/* Such as "Draw" or "0, 2 or 6". */
ShortText test_case_expected(Problem problem, const TestCase *test);
