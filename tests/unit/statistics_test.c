/* Intervals, ranks and comparisons, on fixed samples. */
#include <string.h>

#include "bench/internal.h"
#include "results/compare/compare.h"
#include "tests/unit/testing.h"

/* Minima from `least` up in steps of `step`, given in descending order. */
static Timing timing(const char *name, int count, double least, double step)
{
    Timing result = {.game = game_tictactoe(), .sample_count = count};
    TEXT_SET(result.strategy, "%s", name);
    for (int i = 0; i < count; i++)
        result.samples[i].minimum = least + step * (count - 1 - i);
    timing_summarise(&result);
    return result;
}

/* Tables of the sign test give the 6th and 15th of 20, the 2nd and 9th of 10, and the ends of 6. */
TEST(the_interval_is_that_of_the_sign_test)
{
    static const int cases[][3] = {{20, 6, 15}, {10, 2, 9}, {6, 1, 6}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Timing result = timing("a", cases[i][0], 1, 1);
        assert_float_equal((float)result.ns, (float)(1 + cases[i][0]) / 2, 1e-6F);
        assert_int_equal((int)result.ns_low, cases[i][1]);
        assert_int_equal((int)result.ns_high, cases[i][2]);
        assert_int_equal((int)result.ns_min, 1);
    }
}

TEST(timings_that_overlap_share_a_rank)
{
    Timing timings[] = {timing("slow", 20, 200, 1), timing(FLOOR_NAME, 20, 1, 0),
                        timing("close", 20, 108, 1), timing("fast", 20, 100, 1),
                        timing("further", 20, 116, 1)};
    static const char *const names[] = {"fast", "close", "further", "slow", FLOOR_NAME};
    static const int ranks[] = {1, 1, 3, 4, 0};
    timings_rank(timings, LENGTH(timings));
    for (size_t i = 0; i < LENGTH(timings); i++) {
        assert_string_equal(timings[i].strategy, names[i]);
        assert_int_equal(timings[i].rank, ranks[i]);
    }
}

static Verdict verdict(Timing before, Timing after, double threshold)
{
    Run runs[] = {{.timings = {&before, 1, 1}}, {.timings = {&after, 1, 1}}};
    Comparison comparison;
    Error error;
    assert_ok(compare_runs(&runs[0], &runs[1], threshold, &comparison, &error));
    assert_int_equal(comparison.timings.count, 1);
    TimingChange change = comparison.timings.items[0];
    assert_int_equal(change.reason != NULL, change.verdict == VERDICT_INCONCLUSIVE);
    comparison_free(&comparison);
    return change.verdict;
}

TEST(a_change_counts_when_it_is_large_and_clear)
{
    Timing base = timing("a", 20, 100, 0.2);
    assert_int_equal(verdict(base, timing("a", 20, 125, 0.2), 0.12), VERDICT_SLOWER);
    assert_int_equal(verdict(base, timing("a", 20, 80, 0.2), 0.12), VERDICT_FASTER);
    assert_int_equal(verdict(base, timing("a", 20, 108, 0.2), 0.12), VERDICT_SAME);
    assert_int_equal(verdict(base, timing("a", 20, 108, 0.2), 0.05), VERDICT_SLOWER);
    assert_int_equal(verdict(base, timing("a", 20, 125, 0.2), 0.30), VERDICT_SAME);
}

TEST(busy_processes_and_one_fluke_change_nothing)
{
    Timing base = timing("a", 20, 100, 0.2);
    Timing busy = timing("a", 20, 101, 4); /* the median is far up, and the best are not */
    Timing fluke = base;
    fluke.samples[0].minimum = fluke.ns_min = 50;
    assert_int_equal(verdict(base, busy, 0.12), VERDICT_SAME);
    assert_int_equal(verdict(fluke, base, 0.12), VERDICT_SAME);
    assert_int_equal(verdict(busy, timing("a", 20, 125, 0.2), 0.12), VERDICT_SLOWER);
}

TEST(scattered_or_few_samples_are_inconclusive)
{
    assert_int_equal(verdict(timing("a", 20, 100, 20), timing("a", 20, 120, 22), 0.12),
                     VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict(timing("a", 20, 100, 0.2), timing("a", 6, 200, 0.2), 0.12),
                     VERDICT_INCONCLUSIVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_is_that_of_the_sign_test),
        cmocka_unit_test(timings_that_overlap_share_a_rank),
        cmocka_unit_test(a_change_counts_when_it_is_large_and_clear),
        cmocka_unit_test(busy_processes_and_one_fluke_change_nothing),
        cmocka_unit_test(scattered_or_few_samples_are_inconclusive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
