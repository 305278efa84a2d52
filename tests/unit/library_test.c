/* What only a C caller can do to libeveryply. tests/cli/library_test.py has the rest. */
#include <math.h>
#include <string.h>

#include "everyply/solver.h"
#include "tests/unit/testing.h"

static char message[EVERYPLY_MESSAGE_SIZE];

/* X has two of the top row and O two of the middle one, and it is X's turn. */
static const int8_t board[9] = {1, 1, 0, 2, 2, 0, 0, 0, 0};

static void expect_refusal(const everyply_solver *solver, const everyply_batch *batch,
                           const char *cause)
{
    assert_false(everyply_evaluate(solver, batch, NULL));
    assert_false(everyply_evaluate(solver, batch, message));
    assert_non_null(strstr(message, cause));
}

static void each_answer_can_be_asked_for_alone(void **state)
{
    int8_t result = -1;
    int8_t length = 0;
    int8_t lengths[9];
    float value = 0;
    float values[9];
    everyply_batch batches[] = {{.results = &result},
                                {.values = &value},
                                {.lengths = &length},
                                {.move_values = values},
                                {.move_lengths = lengths}};
    for (size_t i = 0; i < LENGTH(batches); i++) {
        batches[i].size = sizeof *batches;
        batches[i].count = 1;
        batches[i].boards = board;
        assert_true(everyply_evaluate(*state, &batches[i], message));
        assert_string_equal(message, "");
    }
    assert_true(result == EVERYPLY_PENDING && value == 1 && length == 1);
    assert_true(values[0] == -INFINITY && values[2] == 1 && values[5] == 0 && values[8] == -1);
    assert_memory_equal(lengths, ((int8_t[]){0, 0, 1, 0, 0, 0, 2, 2, 2}), sizeof lengths);
}

static void a_later_struct_serves_unless_its_new_members_are_set(void **state)
{
    float value = 0;
    struct {
        everyply_batch batch;
        void *added;
    } later = {{.size = sizeof later, .count = 1, .boards = board, .values = &value}, NULL};
    assert_true(everyply_evaluate(*state, &later.batch, message));
    assert_true(value == 1);
    later.added = &value;
    expect_refusal(*state, &later.batch, "later libeveryply");
}

static void misuse_is_an_error(void **state)
{
    everyply_batch batch = {.count = 1};
    expect_refusal(NULL, &batch, "not open");
    expect_refusal(*state, NULL, "no batch");
    expect_refusal(*state, &batch, "`size` is 0");
    batch.size = sizeof batch;
    expect_refusal(*state, &batch, "either");
    batch.plies = &(int){1};
    expect_refusal(*state, &batch, "`moves` is NULL");
    batch.moves = &(int){0};
    batch.plies = &(int){-1};
    expect_refusal(*state, &batch, "`plies` is -1");
    assert_null(everyply_open(NULL, NULL, NULL));
    assert_null(everyply_open("tictactoe", &(everyply_options){0}, message));
    everyply_close(NULL);
}

static int open_solver(void **state)
{
    *state = (void *)everyply_open("tictactoe", NULL, message);
    return !*state;
}

static int close_solver(void **state)
{
    everyply_close(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_answer_can_be_asked_for_alone),
        cmocka_unit_test(a_later_struct_serves_unless_its_new_members_are_set),
        cmocka_unit_test(misuse_is_an_error),
    };
    return cmocka_run_group_tests(tests, open_solver, close_solver);
}
