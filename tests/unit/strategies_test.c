/* Seeded property tests: every strategy, and the oracle, against the plain reference. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/cpu.h"
#include "core/strategies/detector.h"
#include "core/strategies/strategies.h"
#include "enumerate/playouts.h"
#include "tests/unit/testing.h"

enum { SETS = 101, GAMES = 12 };

static void check_wins(const Detector *detector, Shape shape, Random *random)
{
    Marks sets[SETS];
    uint8_t won[SETS];
    for (int i = 0; i < SETS; i++) {
        sets[i] = random_next(random); /* then thinned or thickened, so that both answers occur */
        for (int round = 0; round < i % 3; round++)
            sets[i] = i % 2 ? sets[i] & random_next(random) : sets[i] | random_next(random);
        sets[i] &= shape_marks(shape);
    }
    detector->calls.wins(detector->calls.tables, sets + 1, SETS - 1, won + 1);
    for (int i = 1; i < SETS; i++)
        assert_int_equal(won[i] != 0, reference_has_line(shape, sets[i]));
}

static void check_game(const Detector *detector, const Oracle *oracle, Random *random)
{
    Moves game;
    uint8_t winner = playout_random(oracle, random, &game);
    StateBlock states[2][MAX_STATE_BLOCKS];
    Marks marks[2] = {0, 0};
    detector_start(detector, states[0]);
    detector_start(detector, states[1]);
    for (int ply = 0; ply < game.length; ply++) {
        bool won = reference_has_line(oracle->shape, marks[ply % 2] |= cell_bit(game.cells[ply]));
        assert_int_equal(detector_play(detector, states[ply % 2], game.cells[ply]), won);
        assert_int_equal(won, winner && ply + 1 == game.length);
    }
    uint8_t replayed = 9;
    detector_replay(detector, game.cells, &(uint8_t){(uint8_t)game.length}, 1, &replayed);
    assert_int_equal(replayed, winner);
}

/* Returns how many strategies took the board. */
static int check_board(Shape shape, unsigned cpu)
{
    Error error;
    Game rules = game_board(shape, false);
    Oracle *oracle = oracle_for(&rules, &error);
    assert_ok(oracle);
    Random random = random_stream(1, (uint64_t)(shape.rows * 4096 + shape.columns * 64 + shape.k));
    int served = 0;
    for (const everyply_strategy *const *strategy = builtin_strategies; *strategy; strategy++) {
        const char *name = (*strategy)->name; /* all other names are promised to plugins */
        assert_int_equal(strspn(name, "abcdefghijklmnopqrstuvwxyz"), strlen(name));
        Detector detector;
        assert_ok(detector_open(&detector, *strategy, shape, cpu, &error));
        if (!*detector.declined) {
            served++;
            check_wins(&detector, shape, &random);
            for (int game = 0; game < GAMES; game++)
                check_game(&detector, oracle, &random);
        }
        detector_close(&detector);
    }
    free(oracle);
    return served;
}

static void check_boards(unsigned cpu)
{
    for (int rows = 1; rows <= 8; rows++) {
        for (int columns = 1; columns <= 8; columns++) {
            for (int k = 1; k <= MAX(rows, columns); k++) {
                bool tictactoe = rows == 3 && columns == 3 && k == 3;
                int fewest = tictactoe              ? 8
                             : rows * columns <= 25 ? 7
                                                    : 5; /* that must not decline */
                assert_true(check_board((Shape){rows, columns, k}, cpu) >= fewest);
            }
        }
    }
    static const Shape extremes[] = {{1, 64, 1},  {1, 64, 3}, {1, 64, 32}, {1, 64, 64}, {64, 1, 5},
                                     {64, 1, 64}, {2, 32, 2}, {2, 32, 9},  {32, 2, 17}};
    for (size_t i = 0; i < LENGTH(extremes); i++)
        assert_true(check_board(extremes[i], cpu) >= 5);
}

TEST(strategies_agree_with_the_reference)
{
    check_boards(cpu_features());
}

TEST(portable_twins_agree_with_the_reference)
{
    check_boards(0);
}

/* Memory between two pages that cannot be touched. */
typedef struct {
    uint8_t *start, *end;
    size_t page;
} Guarded;

static Guarded guarded_open(size_t bytes)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t size = (bytes + page - 1) / page * page;
    uint8_t *all = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(all != MAP_FAILED);
    assert_int_equal(mprotect(all + page, size, PROT_READ | PROT_WRITE), 0);
    return (Guarded){all + page, all + page + size, page};
}

static void guarded_close(Guarded memory)
{
    size_t size = (size_t)(memory.end - memory.start) + 2 * memory.page;
    assert_int_equal(munmap(memory.start - memory.page, size), 0);
}

enum { MOST_GUARDED_GAMES = 300 };

/* Replays each number of the games, with every array against the guard before it, then after. */
static void replay_between_guards(const Detector *detector, const Playouts *games)
{
    Guarded cells = guarded_open(games->cells.count);
    Guarded lengths = guarded_open(MOST_GUARDED_GAMES);
    Guarded winners = guarded_open(MOST_GUARDED_GAMES);
    for (size_t count = 0; count < MOST_GUARDED_GAMES; count++) {
        size_t size = games->starts.items[count];
        for (int at_end = 0; at_end < 2; at_end++) {
            uint8_t *answers = memset(at_end ? winners.end - count : winners.start, 9, count);
            detector_replay(
                detector, memcpy(at_end ? cells.end - size : cells.start, games->cells.items, size),
                memcpy(at_end ? lengths.end - count : lengths.start, games->lengths.items, count),
                count, answers);
            assert_memory_equal(answers, games->winners.items, count);
        }
    }
    guarded_close(cells);
    guarded_close(lengths);
    guarded_close(winners);
}

/* Short games, even empty ones, make a vector load span the most games. */
TEST(simd_s_replay_stays_within_its_input)
{
    static const Shape shapes[] = {{3, 3, 3},  {1, 1, 1}, {2, 2, 2}, {4, 8, 8},
                                   {3, 11, 4}, {6, 7, 4}, {8, 8, 5}, {8, 8, 8}};
    static const uint64_t cut_in_eight[] = {0, 2, 7, 8};
    Random random = {3};
    for (size_t i = 0; i < LENGTH(shapes) * LENGTH(cut_in_eight); i++) {
        Shape shape = shapes[i % LENGTH(shapes)];
        Error error;
        Game rules = game_board(shape, false);
        Oracle *oracle = oracle_for(&rules, &error);
        assert_ok(oracle);
        Playouts games = {0};
        while (games.lengths.count < MOST_GUARDED_GAMES) {
            Moves game;
            uint8_t winner = playout_random(oracle, &random, &game);
            if (games.lengths.count &&
                random_below(&random, 8) < cut_in_eight[i / LENGTH(shapes)]) {
                game.length = (int)random_below(&random, (uint64_t)game.length);
                winner = 0;
            }
            assert_ok(playouts_add(&games, game.cells, game.length, winner, &error));
        }
        for (int portable = 0; portable < 2; portable++) {
            Detector detector;
            assert_ok(detector_open(&detector, strategy_named(builtin_strategies, "simd"), shape,
                                    portable ? 0 : cpu_features(), &error));
            replay_between_guards(&detector, &games);
            detector_close(&detector);
        }
        playouts_free(&games);
        free(oracle);
    }
}

TEST(the_oracle_s_blocks_agree_with_the_reference)
{
    static const Shape shapes[] = {{3, 3, 3}, {4, 4, 3}, {5, 5, 4},
                                   {6, 7, 4}, {8, 8, 5}, {1, 20, 2}};
    Random random = {2};
    for (size_t i = 0; i < 8 * LENGTH(shapes); i++) {
        Shape shape = shapes[i % LENGTH(shapes)];
        Error error;
        Game rules = game_board(shape, false);
        Oracle *oracle = oracle_for(&rules, &error);
        assert_ok(oracle);
        Marks first = random_next(&random) & shape_marks(shape) & ~(Marks)(ORACLE_BLOCK - 1);
        if (i % 4 < 2)
            first &= random_next(&random);
        uint8_t won[ORACLE_BLOCK];
        oracle_block(oracle, first, won);
        for (Marks low = 0; low < ORACLE_BLOCK && low <= shape_marks(shape); low++)
            assert_int_equal(won[low], reference_has_line(shape, first + low));
        free(oracle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strategies_agree_with_the_reference),
        cmocka_unit_test(portable_twins_agree_with_the_reference),
        cmocka_unit_test(simd_s_replay_stays_within_its_input),
        cmocka_unit_test(the_oracle_s_blocks_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
