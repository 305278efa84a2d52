/* The exit status that a run's rows give, and which rows are timed together. */
#include "cli/job/job.h"
#include "tests/unit/testing.h"

static Exit exit_of(Status first, Status second)
{
    Run run = {0};
    Error error;
    assert_ok(LIST_ADD(&run.verifications, (Verification){.status = first}, &error));
    assert_ok(LIST_ADD(&run.verifications, (Verification){.status = second}, &error));
    Exit status = job_exit(&run, true, &error);
    run_free(&run);
    return status;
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

TEST(no_two_problems_are_ranked_together)
{
    for (const Problem *const *problem = problems; *problem; problem++)
        for (const Problem *const *other = problems; other < problem; other++)
            assert_true(!problem_is_timed(*problem) || (*problem)->workload != (*other)->workload);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_unchecked_row_never_gives_success),
                                       cmocka_unit_test(no_two_problems_are_ranked_together)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
