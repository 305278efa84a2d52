/* Single positions and pairs, against plain searches that follow the rules. */
#include <stdlib.h>
#include <string.h>

#include "core/base/cpu.h"
#include "core/coins/reference.h"
#include "core/game/reference.h"
#include "core/game/rules.h"
#include "enumerate/solve/evaluate.h"
#include "tests/unit/positions.h"
#include "tests/unit/testing.h"

static Evaluator *open_with(const Game *game, bool deep, uint64_t memory)
{
    Error error;
    EvaluateOptions options = {.deep = deep,
                               .jobs = 2,
                               .cpu = cpu_features(),
                               .memory = memory ? (Allowance){memory, "under --memory"}
                                                : NO_MEMORY_LIMIT};
    Evaluator *evaluator = evaluator_open(game, &options, &error);
    assert_ok(evaluator);
    return evaluator;
}

static Evaluation of_board(Evaluator *evaluator, Position board)
{
    Error error;
    Evaluation evaluation;
    assert_ok(evaluate_positions(evaluator, &board, 1, WANT_ALL, &evaluation, NULL, &error));
    return evaluation;
}

static Evaluation of_pair(Evaluator *evaluator, uint64_t x, uint64_t y)
{
    Error error;
    Evaluation evaluation;
    assert_ok(evaluate_pair(evaluator, &(Input){.kind = INPUT_PAIR, .x = x, .y = y}, &evaluation,
                            NULL, &error));
    return evaluation;
}

typedef struct {
    Outcome value;
    int length;
} Ending;

static int merit(Ending ending, int player)
{
    int haste = 100 - ending.length;
    return ending.value == OUTCOME_DRAW ? 0 : ending.value == outcome_win(player) ? haste : -haste;
}

/* Every line of play, with no memory and no pruning. */
static Ending play_out(const Game *game, Position position)
{
    Ending best = {rules_result(game, position), 0};
    int mover = position_mover(position);
    FOR_EACH_CELL (cell, best.value == OUTCOME_PENDING ? empty_cells(game->shape, position) : 0) {
        Ending ending = play_out(game, position_after(position, cell));
        ending.length += ending.value != OUTCOME_DRAW;
        if (best.value == OUTCOME_PENDING || merit(ending, mover) > merit(best, mover))
            best = ending;
    }
    return best;
}

static void check_lengths(const Game *game, Evaluator *evaluator, Position position)
{
    Evaluation evaluation = of_board(evaluator, position);
    Ending ending = play_out(game, position);
    assert_int_equal(evaluation.value, ending.value);
    assert_int_equal(evaluation.length, ending.length);
    FOR_EACH_CELL (cell, empty_cells(game->shape, position)) {
        Ending after = play_out(game, position_after(position, cell));
        assert_int_equal(evaluation.move_values[cell], after.value);
        assert_int_equal(evaluation.move_lengths[cell],
                         after.length + (after.value != OUTCOME_DRAW));
        assert_int_equal(has_cell(evaluation.best_moves, cell), after.value == ending.value);
    }
}

TEST(late_positions_have_the_values_and_lengths_of_a_plain_search)
{
    static const char *const names[] = {"3x3k3", "3x3k3:misere", "4x4k3", "4x4k4:misere",
                                        "5x5k4", "6x7k4:misere", "8x8k5", "1x64k4"};
    Random random = {1};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Game game = game_named(names[i]);
        Evaluator *evaluator = open_with(&game, false, 0);
        for (int round = 0; round < 28; round++)
            check_lengths(&game, evaluator, random_position(&game, 1 + round % 7, &random));
        evaluator_close(evaluator);
    }
}

/* The search gives way to minimax part of the way through. */
TEST(answers_stay_right_from_one_position_to_the_next)
{
    Random random = {2};
    for (int misere = 0; misere < 2; misere++) {
        Game game = game_board((Shape){3, 4, 3}, misere);
        Evaluator *evaluator = open_with(&game, false, 0);
        for (int round = 0; round < 100; round++)
            check_lengths(&game, evaluator, random_position(&game, 1 + round % 5, &random));
        evaluator_close(evaluator);
    }
}

/* In misère the sweep gives the values above 16 empty cells, and the search those one move on. */
TEST(the_two_solvers_agree_where_they_meet)
{
    static const char *const names[] = {"4x5k4:misere", "5x5k4:misere", "7x7k5:misere"};
    Random random = {3};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Game game = game_named(names[i]);
        Evaluator *evaluator = open_with(&game, false, 0);
        Position position = random_position(&game, 17, &random);
        Evaluation evaluation = of_board(evaluator, position);
        Marks tried = slow_tests_wanted() ? UINT64_MAX : UINT64_MAX / 127; /* a seventh */
        FOR_EACH_CELL (cell, empty_cells(game.shape, position) & tried)
            assert_int_equal(evaluation.move_values[cell],
                             of_board(evaluator, position_after(position, cell)).value);
        evaluator_close(evaluator);
    }
}

TEST(three_in_a_row_on_four_by_four_is_won_in_five_plies)
{
    Game game = game_named("4x4k3");
    Evaluator *evaluator = open_with(&game, false, 0);
    Evaluation evaluation = of_board(evaluator, empty_board);
    assert_int_equal(evaluation.value, OUTCOME_A);
    assert_int_equal(evaluation.length, 5);
    evaluator_close(evaluator);

    evaluator = open_with(&game, false, 1 << 20);
    Evaluation frugal = of_board(evaluator, empty_board);
    assert_memory_equal(frugal.move_values, evaluation.move_values, sizeof frugal.move_values);
    assert_memory_equal(frugal.move_lengths, evaluation.move_lengths, sizeof frugal.move_lengths);
    evaluator_close(evaluator);
}

static void assert_unsolved(Evaluation evaluation, const char *words)
{
    assert_int_equal(evaluation.value, OUTCOME_PENDING);
    if (!strstr(evaluation.unsolved, words))
        fail_msg("no '%s' in '%s'", words, evaluation.unsolved);
}

TEST(what_is_too_large_says_what_would_help)
{
    Game game = game_named("6x7k4");
    Evaluator *evaluator = open_with(&game, false, 1 << 20);
    assert_unsolved(of_board(evaluator, empty_board), "under --memory");
    evaluator_close(evaluator);

    game = game_named("coins:5,2=10,13");
    evaluator = open_with(&game, false, 1 << 30);
    assert_unsolved(of_pair(evaluator, 12000, 12000), "--deep will solve it");
    assert_unsolved(of_pair(evaluator, 1000000, 1000000), "of memory");
    assert_unsolved(of_pair(evaluator, INT64_MAX, INT64_MAX), "even with --deep");
    evaluator_close(evaluator);
}

static void check_pair(Evaluator *evaluator, const CoinSweep *sweep, uint32_t x, uint32_t y)
{
    Evaluation evaluation = of_pair(evaluator, x, y);
    assert_int_equal(evaluation.grundy, coin_sweep_row(sweep, x)[y]);
    assert_int_equal(evaluation.result, evaluation.grundy ? OUTCOME_A : OUTCOME_B);
    size_t count = 0;
    FOR_EACH (take, &sweep->takes) {
        if (take->x <= x && take->y <= y && !coin_sweep_row(sweep, x - take->x)[y - take->y]) {
            assert_true(count < evaluation.winning_take_count);
            assert_memory_equal(&evaluation.winning_takes[count++], take, sizeof *take);
        }
    }
    assert_int_equal(evaluation.winning_take_count, count);
}

TEST(pairs_agree_with_the_reference)
{
    static const char *const names[] = {
        "coins",          "coins:4,6=7",        "coins:3,100=9",
        "coins:25,10=60", "coins:5,2=10,13",    "coins:5,2=7,9,17",
        "coins:1,1=3,4",  "coins:1,1000=2,5,7", "coins:1000,1=1,3,4"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Error error;
        Game game = game_named(names[i]);
        Evaluator *evaluator = open_with(&game, false, 0);
        CoinSweep sweep;
        assert_ok(coin_sweep_open(&sweep, &game, (Pair){90, 110}, &error));
        for (uint32_t x = 0; x <= 90; x++) {
            coin_sweep_next(&sweep);
            for (uint32_t y = 0; y <= 110; y++)
                check_pair(evaluator, &sweep, x, y);
        }
        coin_sweep_close(&sweep);
        evaluator_close(evaluator);
    }
}

TEST(huge_pairs_are_answered)
{
    Game game = game_coins();
    Evaluator *evaluator = open_with(&game, false, 0);
    assert_int_equal(of_pair(evaluator, INT64_MAX, INT64_MAX).result,
                     OUTCOME_A); /* 2^61 - 1 turns */
    assert_int_equal(of_pair(evaluator, INT64_MAX, INT64_MAX - 4).result, OUTCOME_B);
    evaluator_close(evaluator);

    game = game_named("coins:1,1000=2,5,7"); /* its period is 22 */
    evaluator = open_with(&game, false, 0);
    for (uint64_t x = INT64_MAX - 50; x <= INT64_MAX; x++) {
        Evaluation huge = of_pair(evaluator, x, x);
        Evaluation small = of_pair(evaluator, 44 + x % 22, 0);
        assert_int_equal(huge.result, small.result);
        assert_int_equal(huge.grundy, small.grundy);
        assert_int_equal(huge.winning_take_count, small.winning_take_count);
    }
    evaluator_close(evaluator);
}

/* The computer's moves against every reply. Returns the number of games. */
static int try_to_beat(const Game *game, Evaluator *evaluator, Position position, int computer,
                       Random *random)
{
    Outcome result = rules_result(game, position);
    assert_int_not_equal(result, outcome_win(!computer));
    if (result != OUTCOME_PENDING)
        return 1;
    Marks moves = empty_cells(game->shape, position);
    if (position_mover(position) == computer) {
        Evaluation evaluation = of_board(evaluator, position);
        moves &= cell_bit(choose_move(game, position, &evaluation, random));
        assert_true(moves);
    }
    int games = 0;
    FOR_EACH_CELL (cell, moves)
        games += try_to_beat(game, evaluator, position_after(position, cell), computer, random);
    return games;
}

TEST(the_computer_never_loses_a_drawn_game)
{
    Random random = {5};
    for (int round = 0; round < 40; round++) {
        Game game = game_board((Shape){3, 3, 3}, round / 2 % 2);
        Evaluator *evaluator = open_with(&game, false, 0);
        assert_true(try_to_beat(&game, evaluator, empty_board, round % 2, &random) > 8);
        evaluator_close(evaluator);
    }
}

TEST(a_guess_wins_or_blocks)
{
    Random random = {6};
    Game game = game_named("8x8k3");
    const Evaluation unsolved = {0};
    assert_int_equal(choose_move(&game, (Position){{0x3, 0x300}}, &unsolved, &random), 2);
    assert_int_equal(choose_move(&game, (Position){{0x81, 0x300}}, &unsolved, &random), 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_positions_have_the_values_and_lengths_of_a_plain_search),
        cmocka_unit_test(answers_stay_right_from_one_position_to_the_next),
        cmocka_unit_test(the_two_solvers_agree_where_they_meet),
        cmocka_unit_test(three_in_a_row_on_four_by_four_is_won_in_five_plies),
        cmocka_unit_test(what_is_too_large_says_what_would_help),
        cmocka_unit_test(pairs_agree_with_the_reference),
        cmocka_unit_test(huge_pairs_are_answered),
        cmocka_unit_test(the_computer_never_loses_a_drawn_game),
        cmocka_unit_test(a_guess_wins_or_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
