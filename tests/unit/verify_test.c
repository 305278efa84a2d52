/* What the command line cannot plant or see: a wrong coin solver, and the size of a proof. */
#include "core/strategies/strategies.h"
#include "enumerate/verify/verify.h"
#include "tests/unit/testing.h"

static inline bool alice_wins(Pair take, Pair coins)
{
    bool odd = false;
    for (; coins.x >= take.x && coins.y > take.y; odd = !odd) /* should be >= */
        coins = (Pair){coins.x - take.x, coins.y - take.y};
    return odd;
}

DEFINE_COIN_LOOPS(alice_wins)

TEST(a_wrong_coin_boundary_is_caught)
{
    const CoinSolver wrong = {.name = "wrong", .any = any, .standard = standard};
    Game game = game_coins();
    for (int jobs = 1; jobs <= 3; jobs++) {
        Verification found;
        Error error;
        assert_ok(verify_coin_solver(&game, &wrong, &(VerifyOptions){.max = 100, .jobs = jobs},
                                     &found, NULL, &error));
        assert_int_equal(found.status, STATUS_FAIL);

        /* It loses a turn where y = 4n and x >= n: 100 + 99 + ... + 76 pairs. */
        assert_true(found.cases == 10000 && found.failures == 2200);
        assert_true(found.counterexample.x == 1 && found.counterexample.y == 4);
        assert_string_equal(found.expected, "Alice");
        assert_string_equal(found.actual, "Bob");
    }
}

static bool examine_nothing(const Candidate *self, const AnswerKey *key, const Task *task,
                            StageResult *result, const Progress *progress, Error *error)
{
    (void)self, (void)key, (void)task, (void)progress, (void)error;
    *result = (StageResult){0};
    return true;
}

TEST(only_checked_answers_give_a_pass)
{
    Verification found = {0};
    assert_string_equal(status_names[found.status], "not checked");

    Game game = game_tictactoe();
    BoardVerifier verifier;
    Error error;
    assert_ok(board_verifier_open(&verifier, &game, &(VerifyOptions){.jobs = 1}, NULL, &error));
    Candidate idle = {.name = "idle", .examine = examine_nothing};
    assert_ok(verify_candidate(&verifier, &idle, &found, NULL, &error));
    assert_int_equal(found.status, STATUS_UNCHECKED);

    Candidate right = candidate_in_process(strategy_named(builtin_strategies, "shift"));
    assert_ok(verify_candidate(&verifier, &right, &found, NULL, &error));
    assert_string_equal(status_names[found.status], "pass");
    board_verifier_close(&verifier);
}

static StageResult examined(const char *name, Stage stage, uint64_t shares)
{
    Task task = {.game = game_named(name), .stage = stage, .jobs = 2, .shares = shares};
    AnswerKey key;
    Error error;
    StageResult sum = {0};
    assert_ok(answer_key_open(&key, &task.game, 0, &error));
    for (task.share = 0; task.share < shares; task.share++) {
        StageResult part;
        assert_ok(examine(strategy_named(builtin_strategies, "shift"), &key, &task, NULL, &part,
                          NULL, &error));
        stage_result_add(&sum, &part);
    }
    answer_key_close(&key);
    assert_true(sum.failures == 0 && !sum.order_matters);
    return sum;
}

/* A check for each line-free set below the most marks, and each cell outside it. */
static uint64_t checks_by_definition(Shape shape)
{
    uint64_t checks = 0;
    for (Marks marks = 0; marks <= shape_marks(shape); marks++)
        if (mark_count(marks) < (shape_cells(shape) + 1) / 2 && !reference_has_line(shape, marks))
            checks += (uint64_t)(shape_cells(shape) - mark_count(marks));
    return checks;
}

TEST(a_merge_makes_every_check_once_however_it_is_shared)
{
    static const char *const names[] = {"1x1k1", "tictactoe", "4x4k3", "4x4k4", "3x6k3", "1x17k2"};
    for (size_t i = 0; i < LENGTH(names); i++)
        for (uint64_t shares = 1; shares <= 3; shares += 2)
            assert_int_equal(examined(names[i], STAGE_MERGE, shares).checks,
                             checks_by_definition(game_named(names[i]).shape));
}

TEST(a_merge_of_5x5_has_the_known_size)
{
    if (!slow_tests_wanted())
        skip();
    assert_int_equal(examined("5x5k4", STAGE_MERGE, 1).checks, 137876339);
}

TEST(a_walk_meets_every_sequence_once_however_it_is_shared)
{
    assert_int_equal(examined("tictactoe", STAGE_WALK, 2).cases, 549945);
    assert_int_equal(examined("4x4k1", STAGE_WALK, 3).cases, 16);

    /* Nobody can fill a row of ten, so every order of up to ten cells is legal (OEIS A007526). */
    assert_int_equal(examined("1x10k10", STAGE_WALK, 3).cases, 9864100);
    assert_int_equal(examined("1x10k10", STAGE_ORDERS, 3).cases, 10 + 90 + 720 + 5040 + 30240);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_checked_answers_give_a_pass),
        cmocka_unit_test(a_wrong_coin_boundary_is_caught),
        cmocka_unit_test(a_merge_makes_every_check_once_however_it_is_shared),
        cmocka_unit_test(a_merge_of_5x5_has_the_known_size),
        cmocka_unit_test(a_walk_meets_every_sequence_once_however_it_is_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
