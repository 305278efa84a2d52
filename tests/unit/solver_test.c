/* The fast solver against minimax, and whole analyses against published counts. */

#include <stdlib.h>

#include "core/base/cpu.h"
#include "core/game/rules.h"
#include "core/game/symmetry.h"
#include "enumerate/census.h"
#include "enumerate/solve/analyse.h"
#include "enumerate/solve/minimax.h"
#include "enumerate/solve/sweep/retrograde.h"
#include "tests/unit/testing.h"

enum { COMPARED_CELLS = 12 };

static void analyse_game(const Game *game, unsigned cpu, int jobs, bool plain, bool lengths,
                         Analysis *analysis)
{
    Error error;
    SolveOptions options = {.max = 100,
                            .jobs = jobs,
                            .cpu = cpu,
                            .memory = NO_MEMORY_LIMIT,
                            .plain = plain,
                            .lengths = lengths};
    assert_ok(analyse(game, &options, analysis, NULL, &error));
}

static const Analysis *analysed(const char *name, bool plain)
{
    static Analysis analysis;
    Game game = game_named(name);
    analyse_game(&game, cpu_features(), 2, plain, false, &analysis);
    return &analysis;
}

static int length_of(const Minimax *minimax, Position position)
{
    Evaluation evaluation = {0};
    minimax_evaluate(minimax, position, &evaluation);
    return evaluation.length;
}

static void compare_lengths(const Minimax *minimax, const Analysis *analysis,
                            const Analysis *counted)
{
    assert_memory_equal(analysis->lengths, counted->lengths, sizeof counted->lengths);
    assert_int_equal(analysis->length_count, MAX(counted->length_count, 1));
    assert_int_equal(analysis->longest_win.kind == INPUT_BOARD, counted->length_count > 1);
    if (counted->length_count > 1)
        assert_int_equal(length_of(minimax, analysis->longest_win.board),
                         counted->length_count - 1);
}

/* Compares every position that minimax has reached, and counts them by ply, value and length. */
static void compare_positions(const Minimax *minimax, Retrograde *const solved[2],
                              Analysis *counted)
{
    Marks all = shape_marks(minimax->game.shape);
    for (Marks x = 0; x <= all; x++) {
        Marks o = 0;
        do {
            Position position = {{x, o}};
            int lead = mark_count(x) - mark_count(o);
            Outcome value =
                lead == 0 || lead == 1 ? minimax_value(minimax, position) : OUTCOME_PENDING;
            if (value == OUTCOME_PENDING)
                continue;
            counted->plies[position_ply(position)].positions[value]++;
            if (value != OUTCOME_DRAW) {
                int length = length_of(minimax, position);
                counted->lengths[length].wins[value == OUTCOME_B]++;
                counted->length_count = MAX(counted->length_count, length + 1);
            }
            for (int path = 0; path < 2; path++)
                if (retrograde_value(solved[path], position) != value)
                    fail_msg("%s, path %d: X %#x, O %#x", minimax->game.name, path, (unsigned)x,
                             (unsigned)o);
        } while ((o = next_subset(o, all - x)));
    }
}

static void compare_solvers(const Game *game)
{
    Error error;
    int cells = shape_cells(game->shape);
    const unsigned paths[2] = {0, cpu_features()};
    Minimax minimax;
    Retrograde *solved[2];
    assert_ok(minimax_solve(&minimax, game, &error));
    for (int path = 0; path < 2; path++) {
        RetrogradeTask task = {
            .game = game, .kept_plies = cells + 1, .jobs = 1, .cpu = paths[path]};
        solved[path] = retrograde_solve(&task, NULL, &error);
        assert_ok(solved[path]);
    }
    Analysis counted = {0};
    compare_positions(&minimax, solved, &counted);

    /* A plain analysis overwrites its plies as it goes, so only its counts can be compared. */
    for (int path = 0; path < 2; path++) {
        Analysis analysis;
        Position empty = {{0, 0}};
        analyse_game(game, paths[path], 1, true, path, &analysis);
        if (path)
            compare_lengths(&minimax, &analysis, &counted);
        assert_int_equal(analysis.ends_in, length_of(&minimax, empty));
        assert_int_equal(analysis.value, minimax_value(&minimax, empty));
        for (int cell = 0; cell < cells; cell++)
            assert_int_equal(analysis.openings[cell],
                             minimax_value(&minimax, position_after(empty, cell)));
        for (int ply = 0; ply <= MAX_SOLVED_CELLS; ply++)
            assert_memory_equal(analysis.plies[ply].positions, counted.plies[ply].positions,
                                sizeof counted.plies->positions);
        retrograde_free(solved[path]);
    }
    minimax_free(&minimax);
}

TEST(every_small_board_agrees_with_minimax)
{
    for (int rows = 1; rows <= COMPARED_CELLS; rows++) {
        for (int columns = 1; rows * columns <= COMPARED_CELLS; columns++) {
            for (int k = 1; is_compared(rows, columns) && k <= MAX(rows, columns); k++) {
                for (int misere = 0; misere < 2; misere++) {
                    Game game = game_board((Shape){rows, columns, k}, misere);
                    compare_solvers(&game);
                }
            }
        }
    }
}

/* Its blocks have several strips, and rows of several vectors. */
TEST(a_larger_board_agrees_with_minimax)
{
    Game game = game_named("4x4k3:misere");
    compare_solvers(&game);
}

static void assert_count(Count count, const char *expected)
{
    assert_string_equal(count_text(count).text, expected);
}

static void assert_odds(const Analysis *analysis, Outcome result, int numerator, int denominator)
{
    Fraction odds = analysis_odds(analysis, result);
    assert_int_equal(odds.numerator, numerator);
    assert_int_equal(odds.denominator, denominator);
}

/* OEIS A008907, A061221 and A061526 to A061530. */
TEST(tictactoe_has_its_published_counts)
{
    static const struct {
        int positions, unique, a, b, draws, pending;
    } table[] = {
        {1, 1, 0, 0, 0, 0},
        {9, 3, 0, 0, 0, 9},
        {72, 12, 0, 0, 0, 72},
        {252, 38, 0, 0, 0, 504},
        {756, 108, 0, 0, 0, 3024},
        {1260, 174, 1440, 0, 0, 13680},
        {1520, 204, 0, 5328, 0, 49392},
        {1140, 153, 47952, 0, 0, 100224},
        {390, 57, 0, 72576, 0, 127872},
        {78, 15, 81792, 0, 46080, 0},
    };
    const Analysis *analysis = analysed("tictactoe", false);
    for (size_t i = 0; i < LENGTH(table); i++) {
        const Ply *ply = &analysis->plies[i];
        assert_int_equal(ply->positions[OUTCOME_A] + ply->positions[OUTCOME_B] +
                             ply->positions[OUTCOME_DRAW],
                         table[i].positions);
        assert_int_equal(ply->unique, table[i].unique);
        assert_int_equal(ply->sequences[OUTCOME_A], table[i].a);
        assert_int_equal(ply->sequences[OUTCOME_B], table[i].b);
        assert_int_equal(ply->sequences[OUTCOME_DRAW], table[i].draws);
        assert_int_equal(ply->sequences[OUTCOME_PENDING], table[i].pending);
    }
    assert_int_equal(analysis->flawless_games, 3584);
    assert_odds(analysis, OUTCOME_A, 737, 1260);
    assert_odds(analysis, OUTCOME_B, 121, 420);
    assert_odds(analysis, OUTCOME_DRAW, 8, 63);

    int letters[128] = {0};
    for (const char *letter = analysis->map; *letter; letter++)
        letters[*letter & 127]++;
    assert_int_equal(letters['.'], 19683 - 5478);
    assert_int_equal(letters['a'], 626);
    assert_int_equal(letters['b'], 316);
    assert_int_equal(letters['d'], 16);
    assert_int_equal(analysis->map[1 + 2 * 3], 'A');  /* a corner, answered on the edge beside it */
    assert_int_equal(analysis->map[1 + 2 * 81], 'D'); /* ... and in the centre */
}

/* X holds by taking the centre and then mirroring each move of O. */
TEST(only_the_centre_opening_holds_in_misere)
{
    const Analysis *analysis = analysed("tictactoe:misere", false);
    for (int cell = 0; cell < 9; cell++)
        assert_int_equal(analysis->openings[cell], cell == 4 ? OUTCOME_DRAW : OUTCOME_B);
}

static void assert_positions(const char *game, Outcome value, uint64_t a, uint64_t drawn,
                             uint64_t b)
{
    const Analysis *analysis = analysed(game, true);
    Totals totals = plies_total(analysis->plies);
    assert_int_equal(analysis->value, value);
    assert_int_equal(totals.positions_by_value[OUTCOME_A], a);
    assert_int_equal(totals.positions_by_value[OUTCOME_DRAW], drawn);
    assert_int_equal(totals.positions_by_value[OUTCOME_B], b);
    assert_int_equal(totals.positions, a + drawn + b);
}

/* Two programs that share no code with everyply or each other gave each row but the misère one,
 * which one gave. Minimax checks every position of that game above. */
TEST(positions_have_their_known_values)
{
    assert_positions("tictactoe", OUTCOME_DRAW, 2936, 1068, 1474);
    assert_positions("tictactoe:misere", OUTCOME_DRAW, 898, 980, 3600);
    assert_positions("3x4k3", OUTCOME_A, 66708, 3060, 42205);
    assert_positions("4x4k3", OUTCOME_A, 3444110, 1322, 2590569);
    assert_positions("4x4k4", OUTCOME_DRAW, 2304458, 6031189, 1386364);
    assert_positions("4x5k4", OUTCOME_DRAW, 265242941, 226890819, 182660409);
}

/* The positions up to symmetry are OEIS A317575, and the games are A061526 to A061529. */
TEST(four_by_four_has_its_published_counts)
{
    Totals totals = plies_total(analysed("4x4k4", false)->plies);
    assert_int_equal(totals.unique, 1217977);
    assert_count(totals.sequences_by_result[OUTCOME_A], "3225291101568");
    assert_count(totals.sequences_by_result[OUTCOME_B], "3106180802304");
    assert_count(totals.sequences_by_result[OUTCOME_DRAW], "8707262054400");
    assert_count(totals.games, "15038733958272");
}

static void assert_lengths(const char *name, const uint64_t *expected, int longest)
{
    Analysis analysis;
    Game game = game_named(name);
    analyse_game(&game, cpu_features(), 2, true, true, &analysis);
    assert_int_equal(analysis.length_count, longest + 1);
    for (int length = 1; length <= longest; length++)
        assert_int_equal(analysis.lengths[length].wins[0] + analysis.lengths[length].wins[1],
                         expected[length - 1]);
}

/* An independent search gave both rows, and GamesmanOne 1.3 agrees on 4x4k4. */
TEST(wins_have_their_known_lengths)
{
    assert_lengths("tictactoe", (const uint64_t[]){2358, 508, 356, 124, 122}, 5);
    assert_lengths("4x4k4", (const uint64_t[]){2430880, 261600, 246096, 40656, 50108, 4264, 3182},
                   7);
}

static Totals census_of(const char *name)
{
    Error error;
    Game game = game_named(name);
    Ply plies[MAX_SOLVED_CELLS + 1] = {0};
    assert_ok(census_take(&game, 2, plies, NULL, &error));
    return plies_total(plies);
}

/* Two independent programs counted the positions. The games are OEIS A061526 to A061529. */
TEST(five_by_five_has_its_published_counts)
{
    if (!slow_tests_wanted())
        skip();
    assert_int_equal(census_of("5x5k4").positions, 135554807014);
    Totals totals = census_of("5x5k5");
    assert_count(totals.sequences_by_result[OUTCOME_A], "1785076390861215319123200");
    assert_count(totals.sequences_by_result[OUTCOME_B], "1013669737707471716851200");
    assert_count(totals.sequences_by_result[OUTCOME_DRAW], "9325207163130772193280000");
}

static uint64_t walk_flawless_games(const Minimax *minimax, Position position)
{
    if (rules_result(&minimax->game, position) != OUTCOME_PENDING)
        return 1;
    uint64_t games = 0;
    FOR_EACH_CELL (cell, empty_cells(minimax->game.shape, position)) {
        Position next = position_after(position, cell);
        if (minimax_value(minimax, next) == minimax_value(minimax, position))
            games += walk_flawless_games(minimax, next);
    }
    return games;
}

static uint64_t count_canonical_positions(const Minimax *minimax)
{
    Symmetries symmetries = symmetries_of(&minimax->game);
    Marks all = shape_marks(minimax->game.shape);
    uint64_t count = 0;
    for (Marks x = 0; x <= all; x++) {
        for (Marks o = 0; o <= all; o++) {
            Position position = {{x, o}};
            count += !(x & o) && minimax_value(minimax, position) != OUTCOME_PENDING &&
                     position_is_canonical(&symmetries, position);
        }
    }
    return count;
}

TEST(details_agree_with_a_plain_walk)
{
    static const char *const names[] = {"1x1k1",        "2x2k2", "1x7k3", "4x2k2", "2x4k3:misere",
                                        "3x3k2:misere", "2x5k3", "3x3k3", "1x9k2"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Error error;
        Minimax minimax;
        const Analysis *analysis = analysed(names[i], false);
        assert_ok(minimax_solve(&minimax, &analysis->game, &error));
        assert_int_equal(analysis->flawless_games,
                         walk_flawless_games(&minimax, (Position){{0, 0}}));
        assert_int_equal(plies_total(analysis->plies).unique, count_canonical_positions(&minimax));
        minimax_free(&minimax);
    }
}

/* By the rules of LeetCode 3222, Alice wins where min(x, y / 4) is odd. */
TEST(coins_have_their_known_winners)
{
    const Analysis *analysis = analysed("coins", false);
    assert_int_equal(analysis->pairs[OUTCOME_A], 4936);
    assert_int_equal(analysis->pairs[OUTCOME_B], 5064);
    assert_int_equal(analysis->map[(2 - 1) * MAX_MAPPED_COINS + 7 - 1], '1');
    assert_int_equal(analysis->map[(4 - 1) * MAX_MAPPED_COINS + 11 - 1], '0');
}

/* The least period of the second half of the map's first column. */
static int period_along_x(const char *game)
{
    const char *map = analysed(game, false)->map;
    for (int period = 1;; period++) {
        int x = MAX_MAPPED_COINS / 2;
        while (x < MAX_MAPPED_COINS &&
               map[x * MAX_MAPPED_COINS] == map[(x - period) * MAX_MAPPED_COINS])
            x++;
        if (x == MAX_MAPPED_COINS || period == MAX_MAPPED_COINS / 2)
            return period;
    }
}

/* The periods follow from the mex rule by hand: {2,3,7} gives 0 0 1 1 2, over and over. */
TEST(subtraction_games_have_their_known_periods)
{
    assert_int_equal(period_along_x("coins:1,1000=2,3,7"), 5);
    assert_int_equal(period_along_x("coins:1,1000=1,3,4"), 7);
    assert_int_equal(period_along_x("coins:1,1000=2,5,7"), 22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_board_agrees_with_minimax),
        cmocka_unit_test(a_larger_board_agrees_with_minimax),
        cmocka_unit_test(tictactoe_has_its_published_counts),
        cmocka_unit_test(only_the_centre_opening_holds_in_misere),
        cmocka_unit_test(positions_have_their_known_values),
        cmocka_unit_test(four_by_four_has_its_published_counts),
        cmocka_unit_test(wins_have_their_known_lengths),
        cmocka_unit_test(five_by_five_has_its_published_counts),
        cmocka_unit_test(details_agree_with_a_plain_walk),
        cmocka_unit_test(coins_have_their_known_winners),
        cmocka_unit_test(subtraction_games_have_their_known_periods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
