/* LeetCode 3222: given x coins of 75 and y coins of 10, say who wins when each turn takes 115.
 * There may be 10^12 pairs, so they are not kept. They are numbered by x and then by y. */
#include "harness/problems/internal.h"

static bool open_pairs(TestCases *tests, const Game *game, Error *error)
{
    tests->count = (uint64_t)tests->max * tests->max;
    return coin_sweep_open(&tests->sweep, game, (Pair){tests->max, tests->max}, error);
}

static Request request_at(const TestCases *tests, uint64_t index)
{
    uint32_t max = tests->max;
    return request_from(&(Input){.kind = INPUT_PAIR, .x = 1 + index / max, .y = 1 + index % max});
}

static uint16_t accepted_at(TestCases *tests, uint64_t index)
{
    CoinSweep *sweep = &tests->sweep;
    uint32_t x = (uint32_t)(1 + index / tests->max);
    if (sweep->x > x + 1)
        sweep->x = 0; /* The sweep no longer holds this row, so it starts again. */
    while (sweep->x <= x)
        (void)coin_sweep_next(sweep);
    Outcome winner = grundy_winner(coin_sweep_row(sweep, x)[1 + index % tests->max]);
    return (uint16_t)(1U << winner);
}

static void note_traits(TraitNotes *notes, const Input *input, const TestCase *test)
{
    uint64_t x = input->x;
    uint64_t y = input->y;
    bool alice_wins = test_case_accepts(test, OUTCOME_A);
    enum { TENS = 4 }; /* Each turn takes this many 10s. */
    NOTE(notes, alice_wins, "are wins for Alice");
    NOTE(notes, !alice_wins, "are wins for Bob");
    NOTE(notes, y < TENS, "allow no turn");
    NOTE(notes, x < y / TENS, "run out of 75s first");
    NOTE(notes, x > y / TENS, "run out of 10s first");
    NOTE(notes, x == y / TENS, "run out of both coins on the same turn");
    NOTE(notes, x <= y / TENS, "use up every 75");
    NOTE(notes, y % TENS == 0 && x >= y / TENS, "use up every 10");
    NOTE(notes, y % TENS == 0, "have y a multiple of 4");
    NOTE(notes, y % TENS != 0, "have y not a multiple of 4");
    NOTE(notes, x % 2 == 0, "have an even x");
    NOTE(notes, x % 2 == 1, "have an odd x");
    NOTE(notes, x == 1, "have x = 1");
    NOTE(notes, x == y, "have x = y");
}

const Problem problem_coins = {
    .name = COIN_PROBLEM,
    .functions = {"winningPlayer", "losingPlayer"},
    .parameters = {"x", "y"},
    .game = game_coins,
    .workload = WORKLOAD_PAIRS,
    .argument = INPUT_PAIR,
    .answer = ANSWER_STRING,
    /* These follow Outcome. No game is pending, and no answer can be a line break. */
    .answers = {"\n", "Alice", "Bob"},
    .open = open_pairs,
    .request_at = request_at,
    .accepted_at = accepted_at,
    .note_traits = note_traits,
};
