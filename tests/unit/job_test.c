/* The exit status that a run's rows give. */
#include "cli/job/job.h"
#include "tests/unit/testing.h"

static Exit exit_of(Status first, Status second)
{
    static Verification rows[2];
    rows[0].status = first;
    rows[1].status = second;
    Run run = {.verifications = {.items = rows, .count = LENGTH(rows)}};
    Error error;
    return job_exit(&run, true, &error);
}

TEST(an_unchecked_row_never_gives_success)
{
    assert_int_equal(exit_of(STATUS_PASS, STATUS_PASS), EXIT_FINE);
    for (Status other = 0; status_names[other]; other++) {
        Exit expected = other == STATUS_FAIL || other == STATUS_ERROR ? EXIT_WRONG : EXIT_UNABLE;
        assert_int_equal(exit_of(STATUS_UNCHECKED, other), expected);
        assert_int_equal(exit_of(other, STATUS_UNCHECKED), expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_unchecked_row_never_gives_success)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
