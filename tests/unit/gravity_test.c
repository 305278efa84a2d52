/* Gravity's rules against published counts, and its search against minimax and published values. */
#include <stdlib.h>
#include <string.h>

#include "core/base/cpu.h"
#include "core/game/rules.h"
#include "enumerate/solve/analyse.h"
#include "enumerate/solve/evaluate.h"
#include "enumerate/solve/minimax.h"
#include "tests/unit/testing.h"

typedef LIST(Position) Positions;

static Game game_with_gravity(Shape shape, bool misere)
{
    return game_named(short_text("%dx%dk%d:gravity%s", shape.rows, shape.columns, shape.k,
                                 misere ? ":misere" : "")
                          .text);
}

static int by_marks(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Position));
}

/* Adds what one move makes of the positions from `first` on, once each, and returns how many moves
 * that was. */
static uint64_t add_ply(const Game *game, Positions *list, size_t first, bool keeps_repeats)
{
    Error error;
    size_t end = list->count;
    for (size_t i = first; i < end; i++)
        if (rules_result(game, list->items[i]) == OUTCOME_PENDING)
            FOR_EACH_CELL (cell, legal_moves(game, list->items[i])) {
                Position after = position_after(list->items[i], cell);
                assert_ok(LIST_ADD(list, after, &error));
            }
    size_t made = list->count - end;
    if (!keeps_repeats) {
        qsort(list->items + end, made, sizeof(Position), by_marks);
        list->count = end;
        for (size_t i = end; i < end + made; i++)
            if (by_marks(&list->items[i], &list->items[list->count - 1]) != 0)
                list->items[list->count++] = list->items[i];
    }
    return list->count - end;
}

static Positions empty_board(void)
{
    Error error;
    Positions list = {0};
    assert_ok(LIST_ADD(&list, ((Position){{0, 0}}), &error));
    return list;
}

static Positions reachable(const Game *game)
{
    Positions list = empty_board();
    for (uint64_t last = 1; last > 0;)
        last = add_ply(game, &list, list.count - last, false);
    return list;
}

/* The positions are OEIS A212693, and the sequences are Connect Four's usual perft figures. */
TEST(connect4_has_the_published_counts_by_ply)
{
    static const uint64_t counts[2][9] = {{1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275},
                                          {1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234}};
    Game game = game_connect4();
    for (int sequences = 0; sequences < 2; sequences++) {
        Positions list = empty_board();
        for (int ply = 1; ply <= 8; ply++)
            assert_int_equal(
                add_ply(&game, &list, list.count - counts[sequences][ply - 1], sequences),
                counts[sequences][ply]);
        free(list.items);
    }
}

TEST(a_board_is_accepted_exactly_if_play_reaches_it)
{
    static const char *const names[] = {"3x4k3:gravity", "4x3k3:gravity", "2x5k2:gravity",
                                        "9x1k2:gravity"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Error error;
        Game game = game_named(names[i]);
        Minimax minimax;
        assert_ok(minimax_solve(&minimax, &game, &error));
        for (Marks x = 0; x <= shape_marks(game.shape); x++) {
            Marks o = 0;
            do {
                Position board = {{x, o}};
                assert_int_equal(rules_reachable(&game, board, &error),
                                 minimax_value(&minimax, board) != OUTCOME_PENDING);
            } while ((o = next_subset(o, shape_marks(game.shape) ^ x)));
        }
        minimax_free(&minimax);
    }
}

static Evaluator *evaluator_of(const Game *game, unsigned cpu, int jobs, uint64_t memory)
{
    Error error;
    EvaluateOptions options = {.jobs = jobs, .cpu = cpu, .memory = {memory, "in the test"}};
    Evaluator *evaluator = evaluator_open(game, &options, &error);
    assert_ok(evaluator);
    return evaluator;
}

/* Whatever is filled in must be right, and whatever is wanted must be filled in. */
static bool agrees(const Evaluation *found, const Evaluation *right, Wanted wanted)
{
    bool lengths = wanted & WANT_LENGTHS;
    bool has_best = right->result != OUTCOME_PENDING || !(wanted & WANT_BEST_MOVE);
    bool same = found->result == right->result && found->value == right->value &&
                found->length == (lengths ? right->length : 0) && !*found->unsolved;
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        if (found->move_values[cell] || wanted & WANT_MOVES)
            same &= found->move_values[cell] == right->move_values[cell] &&
                    found->move_lengths[cell] == (lengths ? right->move_lengths[cell] : 0);
        has_best |= has_cell(found->best_moves & right->best_moves, cell) &&
                    found->move_lengths[cell] == found->length;
    }
    return same && has_best;
}

/* Each position is asked from the empty board on, so the table seldom has its answer ready. */
static void compare_with_minimax(Game game, unsigned cpu, Wanted wanted)
{
    Error error;
    Minimax minimax;
    assert_ok(minimax_solve(&minimax, &game, &error));
    Evaluator *evaluator = evaluator_of(&game, cpu, 1, UINT64_MAX);
    Positions list = reachable(&game);
    FOR_EACH (position, &list) {
        Evaluation found;
        Evaluation right = {0};
        assert_ok(evaluate_positions(evaluator, position, 1, wanted, &found, NULL, &error));
        minimax_evaluate(&minimax, *position, &right);
        if (!agrees(&found, &right, wanted))
            fail_msg("%s, wanted %d: X %#x, O %#x", game.name, wanted, (unsigned)position->marks[0],
                     (unsigned)position->marks[1]);
    }
    free(list.items);
    evaluator_close(evaluator);
    minimax_free(&minimax);
}

TEST(every_small_board_agrees_with_minimax)
{
    for (int rows = 1; rows <= 12; rows++)
        for (int columns = 1; rows * columns <= 12; columns++)
            for (int k = 1; is_compared(rows, columns) && k <= MAX(rows, columns); k++)
                for (int misere = 0; misere < 2; misere++)
                    compare_with_minimax(game_with_gravity((Shape){rows, columns, k}, misere),
                                         cpu_features(), WANT_ALL);
}

TEST(wanting_less_gives_the_same_answers)
{
    for (int wanted = WANT_VALUE; wanted < WANT_ALL; wanted++) {
        compare_with_minimax(game_named("3x4k3:gravity"), 0, (Wanted)wanted);
        compare_with_minimax(game_named("4x3k3:gravity:misere"), 0, (Wanted)wanted);
    }
}

TEST(four_by_four_agrees_with_minimax)
{
    compare_with_minimax(game_named("4x4k4:gravity"), cpu_features(), WANT_ALL);
    if (!slow_tests_wanted())
        return;
    for (int k = 2; k <= 4; k++)
        for (int misere = 0; misere < 2; misere++)
            compare_with_minimax(game_with_gravity((Shape){4, 4, k}, misere), 0, WANT_ALL);
    compare_with_minimax(game_named("3x6k3:gravity"), 0, WANT_ALL);
    compare_with_minimax(game_named("6x3k3:gravity"), 0, WANT_ALL);
}

/* Plain negamax by the rules alone. A win scores one more than the cells that it leaves empty. */
static int negamax(const Game *game, Position position, int least, int most)
{
    Outcome result = rules_result(game, position);
    int size = 1 + mark_count(empty_cells(game->shape, position));
    if (result != OUTCOME_PENDING)
        return result == OUTCOME_DRAW                            ? 0
               : result == outcome_win(position_mover(position)) ? size
                                                                 : -size;
    FOR_EACH_CELL (cell, legal_moves(game, position)) {
        int score =
            least < most ? -negamax(game, position_after(position, cell), -most, -least) : least;
        least = MAX(least, score);
    }
    return least;
}

/* Plays at random, and ends the game only when it must, until `empty` cells are left. */
static Position long_game(const Game *game, int empty, Random *random)
{
    Position position = {{0, 0}};
    while (mark_count(empty_cells(game->shape, position)) > empty) {
        Marks moves = 0;
        FOR_EACH_CELL (cell, legal_moves(game, position))
            if (rules_result(game, position_after(position, cell)) == OUTCOME_PENDING)
                moves |= cell_bit(cell);
        position =
            moves
                ? position_after(position,
                                 nth_cell(moves, random_below(random, (uint64_t)mark_count(moves))))
                : (Position){{0, 0}};
    }
    return position;
}

/* These shapes use all 64 bits, or have rows enough for every rule of the search. */
TEST(endgames_of_large_boards_agree_with_negamax)
{
    static const char *const names[] = {"connect4",       "7x8k4:gravity",  "7x8k5:gravity",
                                        "5x9k4:gravity",  "15x4k4:gravity", "3x16k4:gravity",
                                        "63x1k4:gravity", "connect4:misere"};
    Random random = {1};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Game game = game_named(names[i]);
        Evaluator *evaluator = evaluator_of(&game, cpu_features(), 1, 1 << 20);
        for (int round = 0; round < 100; round++) {
            Error error;
            int empty = 8 + round % 4;
            Position position = long_game(&game, empty, &random);
            Evaluation found;
            assert_ok(evaluate_positions(evaluator, &position, 1, WANT_ALL, &found, NULL, &error));
            int size = found.value == OUTCOME_DRAW ? 0 : 1 + empty - found.length;
            assert_int_equal(found.value == outcome_win(position_mover(position)) ? size : -size,
                             negamax(&game, position, -MAX_CELLS, MAX_CELLS));
        }
        evaluator_close(evaluator);
    }
}

TEST(threads_vectors_and_memory_change_no_answer)
{
    enum { COUNT = 60 };
    static Evaluation found[2][COUNT];
    Error error;
    Game game = game_connect4();
    Random random = {2};
    Position positions[COUNT];
    for (int i = 0; i < COUNT; i++)
        positions[i] = long_game(&game, 26, &random);
    for (int way = 0; way < 2; way++) {
        Evaluator *evaluator = way ? evaluator_of(&game, cpu_features(), 4, 1 << 18)
                                   : evaluator_of(&game, 0, 1, 1 << 24);
        for (size_t done = 0, count = way ? 1 : COUNT; done < COUNT;
             done += count, count = MIN(count + 1, COUNT - done))
            assert_ok(evaluate_positions(evaluator, positions + done, count, WANT_ALL,
                                         found[way] + done, NULL, &error));
        evaluator_close(evaluator);
    }
    for (int i = 0; i < COUNT; i++)
        assert_true(agrees(&found[1][i], &found[0][i], WANT_ALL));
}

/* The table is Tromp's and Steininger's. */
TEST(empty_boards_have_their_published_values)
{
    static const struct {
        int rows, columns;
        Outcome value;
        int ends_in;
    } boards[] = {{4, 4, OUTCOME_DRAW, 0}, {4, 5, OUTCOME_DRAW, 0}, {5, 4, OUTCOME_DRAW, 0},
                  {5, 5, OUTCOME_DRAW, 0}, {4, 7, OUTCOME_DRAW, 0}, {6, 5, OUTCOME_DRAW, 0},
                  {5, 6, OUTCOME_DRAW, 0}, {4, 6, OUTCOME_B, 24},   {4, 8, OUTCOME_B, 32},
                  {6, 6, OUTCOME_B, 36}};
    static Analysis analysis;
    SolveOptions options = {
        .jobs = 2, .cpu = cpu_features(), .memory = {1 << 26, "in the test"}, .searches = true};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        Error error;
        Game game = game_with_gravity((Shape){boards[i].rows, boards[i].columns, 4}, false);
        assert_ok(analyse(&game, &options, &analysis, NULL, &error));
        assert_int_equal(analysis.value, boards[i].value);
        assert_int_equal(analysis.ends_in, boards[i].ends_in);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connect4_has_the_published_counts_by_ply),
        cmocka_unit_test(a_board_is_accepted_exactly_if_play_reaches_it),
        cmocka_unit_test(every_small_board_agrees_with_minimax),
        cmocka_unit_test(wanting_less_gives_the_same_answers),
        cmocka_unit_test(four_by_four_agrees_with_minimax),
        cmocka_unit_test(endgames_of_large_boards_agree_with_negamax),
        cmocka_unit_test(threads_vectors_and_memory_change_no_answer),
        cmocka_unit_test(empty_boards_have_their_published_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
