/* Game names, counts, spellings, and the two references. */
#include <string.h>

#include "core/base/count.h"
#include "core/coins/reference.h"
#include "core/game/reference.h"
#include "core/game/rules.h"
#include "core/game/spelling.h"
#include "tests/unit/testing.h"

TEST(each_game_has_one_spelling)
{
    static const char *const spellings[][2] = {
        {"3x3", "tictactoe"},
        {"3x3k3", "tictactoe"},
        {"3x3:misere", "tictactoe:misere"},
        {"4x5", "4x5k4"},
        {"6X7K4", "6x7k4"},
        {"6x7k4:gravity", "connect4"},
        {"6x7k4:misere:gravity", "connect4:misere"},
        {"tictactoe:gravity", "3x3k3:gravity"},
        {"4x5:gravity:misere", "4x5k4:gravity:misere"},
        {"coins:75,10=115", "coins"},
        {"coins:10,75=115", "coins:10,75=115"},
        {"coins:5,2=13,10,13", "coins:5,2=10,13"},
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        Game game = game_named(spellings[i][0]);
        assert_string_equal(game.name, spellings[i][1]);
    }
}

TEST(impossible_games_are_refused)
{
    static const char *const names[] = {"",
                                        "chess",
                                        "9x8",
                                        "0x3",
                                        "3x3k4",
                                        "3x3k0",
                                        "3x3k",
                                        "4x4:miser",
                                        "4294967296x4294967296",
                                        "coins:",
                                        "coins:0,1=2",
                                        "coins:1,2",
                                        "coins:1,2=3,",
                                        "coinsx"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Game game;
        Error error = {""};
        assert_false(game_parse(names[i], &game, &error));
        assert_non_null(strstr(error.message, names[i]));
    }
}

TEST(counts_keep_128_bits)
{
    Count count = 0;
    ShortText text = count_grouped(factorial(25));
    assert_string_equal(text.text, "15,511,210,043,330,985,984,000,000");
    assert_true(count_parse("15511210043330985984000000", &count) && count == factorial(25));
    assert_false(count_parse("340282366920938463463374607431768211456", &count)); /* 2^128 */
    assert_false(count_parse("", &count));
    assert_false(count_parse("-1", &count));
}

TEST(text_is_cut_between_characters)
{
    char buffer[5];
    TEXT_SET(buffer, "%s", "ab\xE2\x82\xAC");
    assert_string_equal(buffer, "ab");
}

TEST(spellings_read_back)
{
    static const char *const spellings[] = {"[[0,11],[1,0]]", "[]", "[2,7]", "",
                                            "[\"X...........\",\"...........O\"]"};
    Shape shape = {2, 12, 2};
    Input input;
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        assert_true(input_unspell(shape, spellings[i], &input));
        Spelling spelling = input_spell(shape, &input);
        assert_string_equal(spelling.text, spellings[i]);
    }
    assert_true(input.board.marks[0] == cell_bit(0) && input.board.marks[1] == cell_bit(23));
    assert_false(input_unspell(shape, "[[2,0]]", &input));
}

TEST(the_reference_knows_the_lines)
{
    Marks lines[MAX_LINES];
    assert_int_equal(reference_lines((Shape){3, 3, 3}, 511, lines), 8);
    assert_int_equal(reference_lines((Shape){6, 7, 4}, cell_bit(42) - 1, lines),
                     69); /* Connect Four */
    assert_true(reference_has_line((Shape){3, 3, 3}, 0124));
    assert_false(reference_has_line((Shape){3, 3, 3}, 0016)); /* cells 1, 2, 3 wrap */
    assert_false(reference_has_line((Shape){1, 3, 2}, 5));    /* X.X */
    assert_true(reference_has_line((Shape){1, 6, 5}, 63));    /* longer than k */
}

/* The figure is the sum of OEIS A061221. */
TEST(play_reaches_5478_boards)
{
    Game game = game_tictactoe();
    int reachable = 0;
    Error why;
    for (Marks x = 0; x < 512; x++)
        for (Marks o = 0; o < 512; o++)
            reachable += !(x & o) && rules_reachable(&game, (Position){{x, o}}, &why);
    assert_int_equal(reachable, 5478);
}

/* {2, 7} and {4, 11} are LeetCode 3222's examples. The rest follow from its rules: the one way to
 * take 115 is one coin and four, so Alice wins if min(x, y / 4) is odd. */
TEST(the_coin_reference_gives_the_known_winners)
{
    static const Pair alice[] = {{2, 7}, {1, 4}, {3, 12}, {1, 100}, {100, 4}, {5, 20}, {100, 100}};
    static const Pair bob[] = {{4, 11}, {2, 8}, {10, 3}, {100, 96}, {6, 24}};
    static Grundy values[101][101];
    Game game = game_coins();
    CoinSweep sweep;
    Error error;
    assert_ok(coin_sweep_open(&sweep, &game, (Pair){100, 100}, &error));
    for (int x = 0; x <= 100; x++)
        memcpy(values[x], coin_sweep_next(&sweep), sizeof values[x]);
    coin_sweep_close(&sweep);
    for (size_t i = 0; i < LENGTH(alice); i++)
        assert_int_equal(grundy_winner(values[alice[i].x][alice[i].y]), OUTCOME_A);
    for (size_t i = 0; i < LENGTH(bob); i++)
        assert_int_equal(grundy_winner(values[bob[i].x][bob[i].y]), OUTCOME_B);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_has_one_spelling),
        cmocka_unit_test(impossible_games_are_refused),
        cmocka_unit_test(counts_keep_128_bits),
        cmocka_unit_test(text_is_cut_between_characters),
        cmocka_unit_test(spellings_read_back),
        cmocka_unit_test(the_reference_knows_the_lines),
        cmocka_unit_test(play_reaches_5478_boards),
        cmocka_unit_test(the_coin_reference_gives_the_known_winners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
