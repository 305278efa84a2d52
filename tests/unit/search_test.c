/* The search against minimax, against the sweep, and against published values. */
#include <stdlib.h>
#include <string.h>

#include "core/base/cpu.h"
#include "core/game/symmetry.h"
#include "enumerate/cases.h"
#include "enumerate/solve/search/search.h"
#include "enumerate/solve/sweep/retrograde.h"
#include "tests/unit/positions.h"
#include "tests/unit/testing.h"

enum { MEMORY = 64 << 20 };

static const SearchLimits unlimited = {NO_BUDGET, NO_BUDGET, MEMORY, false, false};

static Search *search_of(const Game *game, uint64_t memory)
{
    Error error;
    Search *search = search_open(game, memory, &error);
    assert_ok(search);
    return search;
}

static Evaluation searched(Search *search, Position position, const SearchLimits *limits)
{
    Error error;
    Evaluation evaluation = {0};
    assert_ok(search_position(search, position, limits, &evaluation, NULL, &error));
    return evaluation;
}

static bool agree(const Evaluation *a, const Evaluation *b)
{
    return a->value == b->value && a->length == b->length &&
           memcmp(a->move_values, b->move_values, sizeof a->move_values) == 0 &&
           memcmp(a->move_lengths, b->move_lengths, sizeof a->move_lengths) == 0;
}

typedef struct {
    const Game *game;
    Search *search;
    uint64_t one_in, seen;
    Symmetries symmetries;
} Comparison;

/* As `one_in`, this takes one position of each class of symmetric ones. */
enum { UP_TO_SYMMETRY = 0 };

static bool compare_case(void *context, const Case *item, Error *error)
{
    Comparison *comparison = context;
    Position board = item->input.board;
    if (item->result != OUTCOME_PENDING)
        return true;
    uint64_t seen = comparison->seen++;
    if (comparison->one_in == UP_TO_SYMMETRY
            ? !position_is_canonical(&comparison->symmetries, board)
            : seen % comparison->one_in != 0)
        return true;
    Evaluation evaluation = searched(comparison->search, board, &unlimited);
    return agree(&evaluation, item->evaluation) ||
           FAIL(error, "%s: X %#x, O %#x", comparison->game->name, (unsigned)board.marks[0],
                (unsigned)board.marks[1]);
}

/* each_position takes its answers from minimax. */
static void compare_with_minimax(Game game, uint64_t one_in, uint64_t memory)
{
    Error error;
    Comparison comparison = {&game, search_of(&game, memory), one_in, 0, symmetries_of(&game)};
    assert_ok(each_position(&game, compare_case, &comparison, &error));
    assert_true(comparison.seen > 0);
    search_close(comparison.search);
}

/* Past 9 cells only one position in 101 is compared, unless slow tests are wanted. */
TEST(every_small_board_agrees_with_minimax)
{
    for (int rows = 1; rows <= 12; rows++)
        for (int columns = 1; rows * columns <= 12; columns++)
            for (int k = 1; k <= MAX(rows, columns); k++)
                for (int misere = 0; misere < 2; misere++)
                    compare_with_minimax(game_board((Shape){rows, columns, k}, misere),
                                         rows * columns <= 9 || slow_tests_wanted() ? 1 : 101,
                                         MEMORY);
}

TEST(four_by_four_agrees_with_minimax)
{
    if (!slow_tests_wanted())
        skip();
    compare_with_minimax(game_named("4x4k4"), UP_TO_SYMMETRY, MEMORY);
    compare_with_minimax(game_named("4x4k3"), UP_TO_SYMMETRY, MEMORY);
    compare_with_minimax(game_named("4x4k4:misere"), 101, MEMORY);
    compare_with_minimax(game_named("4x4k3:misere"), 101, MEMORY);
}

TEST(a_table_that_is_always_full_gives_the_same_answers)
{
    compare_with_minimax(game_named("3x4k3"), 7, 0);
    compare_with_minimax(game_named("3x4k3:misere"), 7, 0);
}

/* Compares positions that follow from `root` with a sweep that keeps all of them. */
static void compare_with_sweep(const Game *game, Position root, int rounds, Random *random)
{
    Error error;
    int empty = shape_cells(game->shape) - position_ply(root);
    RetrogradeTask task = {
        .game = game, .root = root, .kept_plies = empty + 1, .jobs = 1, .cpu = cpu_features()};
    Retrograde *swept = retrograde_solve(&task, NULL, &error);
    assert_ok(swept);
    Search *search = search_of(game, MEMORY);
    for (int round = 0; round < rounds; round++) {
        Position position = random_position_after(game, root, empty - round % 12, random);
        Evaluation evaluation = searched(search, position, &unlimited);
        assert_int_equal(evaluation.value, retrograde_value(swept, position));
        FOR_EACH_CELL (cell, empty_cells(game->shape, position))
            assert_int_equal(evaluation.move_values[cell],
                             retrograde_value(swept, position_after(position, cell)));
    }
    search_close(search);
    retrograde_free(swept);
}

TEST(a_sample_of_4x5k4_agrees_with_the_sweep)
{
    Game game = game_named("4x5k4");
    compare_with_sweep(&game, empty_board, slow_tests_wanted() ? 20000 : 240, &(Random){1});
}

TEST(late_positions_of_large_boards_agree_with_the_sweep)
{
    static const char *const names[] = {"5x5k4", "6x6k4", "4x9k4", "7x7k5", "8x8k6", "2x16k4"};
    Random random = {2};
    for (size_t i = 0; i < LENGTH(names) * (slow_tests_wanted() ? 20 : 1); i++) {
        Game game = game_named(names[i % LENGTH(names)]);
        compare_with_sweep(&game, random_position(&game, 17, &random), 48, &random);
    }
}

static void assert_game(const char *name, Outcome value, int length)
{
    Game game = game_named(name);
    Search *search = search_of(&game, MEMORY);
    Evaluation evaluation =
        searched(search, empty_board, &(SearchLimits){NO_BUDGET, 0, MEMORY, true, false});
    assert_int_equal(evaluation.value, value);
    assert_int_equal(evaluation.length, length);
    search_close(search);
}

/* The values for k = 4 are in Uiterwijk, IEEE CoG 2019, and that of 7x7k5 in Hsu et al.,
 * Theoretical Computer Science 815, 2020. The lengths and the other draws come from an independent
 * search. */
TEST(boards_have_their_published_values)
{
    assert_game("5x5k4", OUTCOME_DRAW, 0);
    assert_game("4x6k4", OUTCOME_DRAW, 0);
    assert_game("5x6k4", OUTCOME_A, 11);
    assert_game("6x6k4", OUTCOME_A, 11);
    assert_game("8x8k4", OUTCOME_A, 11);
    assert_game("6x6k5", OUTCOME_DRAW, 0);
    assert_game("6x7k5", OUTCOME_DRAW, 0);
    assert_game("8x8k6", OUTCOME_DRAW, 0);
    if (!slow_tests_wanted())
        return;
    assert_game("4x7k4", OUTCOME_DRAW, 0);
    assert_game("4x8k4", OUTCOME_DRAW, 0);
    assert_game("7x7k5", OUTCOME_DRAW, 0);
}

/* Lines that all run one way each hold a whole domino, if k is 3 or more, so the second player
 * blocks them all after any opening. The budget is spent in well under a second. */
TEST(boards_that_dominoes_pair_are_drawn_at_once)
{
    const SearchLimits little = {1000000, 10000000, MEMORY, true, false};
    for (int width = 1; width < 8; width++) {
        for (int k = MAX(3, width + 1); k <= MIN(8, MAX_CELLS / width); k++) {
            for (int tall = 0; tall < 2; tall++) {
                int length = MAX_CELLS / width;
                Game game =
                    game_board(tall ? (Shape){length, width, k} : (Shape){width, length, k}, false);
                Search *search = search_of(&game, MEMORY);
                Evaluation evaluation = searched(search, empty_board, &little);
                assert_int_equal(evaluation.value, OUTCOME_DRAW);
                for (int cell = 0; cell < width * length; cell++)
                    assert_int_equal(evaluation.move_values[cell], OUTCOME_DRAW);
                search_close(search);
            }
        }
    }
}

/* Their lines weigh enough that a pairing is sought only because they seldom cross. */
TEST(thin_boards_agree_with_the_sweep)
{
    static const char *const names[] = {"1x18k3", "2x9k3", "1x18k2"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Game game = game_named(names[i]);
        compare_with_sweep(&game, empty_board, 600, &(Random){i});
    }
}

static Marks drawing_moves(Search *search, Marks x)
{
    Evaluation evaluation = searched(search, (Position){{x, 0}}, &unlimited);
    Marks moves = 0;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        moves |= evaluation.move_values[cell] == OUTCOME_DRAW ? cell_bit(cell) : 0;
    return moves;
}

/* The figures are those of github.com/brettkoonce/lean4-mlir. */
TEST(five_by_five_has_its_published_replies)
{
    Game game = game_named("5x5k4");
    Search *search = search_of(&game, MEMORY);
    assert_int_equal(mark_count(drawing_moves(search, 0)), 25);
    assert_int_equal(drawing_moves(search, cell_bit(12)),
                     cell_bit(6) | cell_bit(8) | cell_bit(16) | cell_bit(18));
    assert_int_equal(mark_count(drawing_moves(search, cell_bit(6))), 1);
    assert_int_equal(mark_count(drawing_moves(search, cell_bit(0))), 24);
    search_close(search);
}

/* Returns how many moves lack a value, and checks that all else is right or missing. */
static int count_unproved(const Evaluation *partial, const Evaluation *whole)
{
    int unproved = 0;
    assert_true(!partial->value || partial->value == whole->value);
    assert_true(!partial->length || partial->length == whole->length);
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        int value = partial->move_values[cell];
        int length = partial->move_lengths[cell];
        assert_true(!value || value == whole->move_values[cell]);
        assert_true(!length || length == whole->move_lengths[cell]);
        unproved += !value && whole->move_values[cell];
    }
    return unproved;
}

TEST(a_budget_gives_no_guess_and_ignores_what_came_before)
{
    static const char *const names[] = {"4x5k4", "4x4k3:misere"};
    Random random = {3};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Game game = game_named(names[i]);
        Search *used = search_of(&game, MEMORY);
        int unproved = 0;
        for (int round = 0; round < 40; round++) {
            Position position = random_position(&game, shape_cells(game.shape) - 4, &random);
            uint64_t budget = UINT64_C(200) << round % 10;
            SearchLimits limits = {budget, budget, LEAST_SEARCH_MEMORY, false, false};
            Evaluation whole = searched(used, position, &unlimited);
            Evaluation partial = searched(used, position, &limits);
            unproved += count_unproved(&partial, &whole);

            Search *fresh = search_of(&game, LEAST_SEARCH_MEMORY);
            Evaluation first = searched(fresh, position, &limits);
            assert_true(agree(&first, &partial));
            search_close(fresh);
        }
        assert_true(unproved > 0);
        search_close(used);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_board_agrees_with_minimax),
        cmocka_unit_test(four_by_four_agrees_with_minimax),
        cmocka_unit_test(a_table_that_is_always_full_gives_the_same_answers),
        cmocka_unit_test(a_sample_of_4x5k4_agrees_with_the_sweep),
        cmocka_unit_test(late_positions_of_large_boards_agree_with_the_sweep),
        cmocka_unit_test(boards_have_their_published_values),
        cmocka_unit_test(boards_that_dominoes_pair_are_drawn_at_once),
        cmocka_unit_test(thin_boards_agree_with_the_sweep),
        cmocka_unit_test(five_by_five_has_its_published_replies),
        cmocka_unit_test(a_budget_gives_no_guess_and_ignores_what_came_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
