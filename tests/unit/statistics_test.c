/* Intervals, ranks and comparisons, on fixed samples. */
#include <string.h>

#include "core/statistics.h"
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

/* A row of 20 processes that takes `ns`, give or take up to 1% in a pattern that `phase` shifts.
 * Every second process is slower by the factor `busy`. */
static Timing noisy(const char *name, double ns, double busy, int phase)
{
    Timing result = timing(name, 20, ns, 0);
    for (int i = 0; i < 20; i++)
        result.samples[i].minimum *= (i % 2 ? busy : 1) * (1 + 0.005 * ((i + phase) % 5 - 2));
    timing_summarise(&result);
    return result;
}

/* Ranks the timings, and spells the result as in "a1 b1 c3". */
static ShortText ranked(Timing *timings, size_t count)
{
    ShortText text = {""};
    timings_rank(timings, count);
    for (size_t i = 0; i < count; i++)
        TEXT_APPEND(text.text, "%s%s%d", i ? " " : "", timings[i].strategy, timings[i].rank);
    return text;
}

#define assert_ranks(timings, expected)                                                            \
    assert_string_equal(ranked(timings, LENGTH(timings)).text, expected)

TEST(a_ratio_is_taken_process_by_process)
{
    Timing timings[] = {timing("b", 20, 0, 0), timing("a", 20, 100, 10),
                        timing(FLOOR_NAME, 20, 50, 5)};
    for (int i = 0; i < 20; i++)
        timings[0].samples[i].minimum = timings[1].samples[i].minimum * (2 + i);
    timing_summarise(timings);
    assert_ranks(timings, "a1 b2 floor0");
    static const float expected[][3] = {{1, 1, 1}, {11.5F, 7, 16}, {0.5F, 0.5F, 0.5F}};
    for (size_t i = 0; i < LENGTH(timings); i++) {
        assert_float_equal((float)timings[i].ratio.median, expected[i][0], 1e-5F);
        assert_float_equal((float)timings[i].ratio.low, expected[i][1], 1e-5F);
        assert_float_equal((float)timings[i].ratio.high, expected[i][2], 1e-5F);
    }
}

TEST(a_tenth_more_shows_though_half_the_processes_are_40_per_cent_slower)
{
    Timing timings[] = {noisy("tenth", 110, 1.4, 0), noisy("twin", 100.2, 1.4, 1),
                        noisy("base", 100, 1.4, 1)};
    assert_true(timings[0].ns_low < timings[2].ns_high); /* Their own intervals overlap. */
    assert_ranks(timings, "base1 twin1 tenth3");
    assert_true(timings[2].ratio.low > 1.07 && timings[2].ratio.high < 1.13);
}

TEST(a_difference_must_be_both_steady_and_large_enough)
{
    Timing small[] = {noisy("a", 100, 1, 0), noisy("b", 102, 1, 0), noisy("c", 108, 1, 0)};
    assert_ranks(small, "a1 b1 c3");
    Timing unsteady[] = {noisy("a", 100, 1, 0), noisy("b", 90, 1.6, 0)};
    assert_ranks(unsteady, "a1 b1");
}

TEST(an_unsteady_leader_hides_no_difference_behind_it)
{
    Timing timings[] = {noisy("a", 75, 1.6, 0), noisy("b", 100, 1, 0), noisy("c", 110, 1, 0)};
    assert_ranks(timings, "a1 b1 c3");
}

TEST(twins_on_either_side_of_the_least_difference_stay_together)
{
    Timing timings[] = {noisy("a", 100, 1, 0), noisy("b", 102.9, 1, 0), noisy("c", 103.1, 1, 0)};
    assert_ranks(timings, "a1 b2 c2");
}

/* In 19 processes of 20, b takes a tenth longer than a. In the other, a was disturbed. */
TEST(the_fastest_is_the_winner_of_the_pairs_and_not_the_least_median)
{
    Timing timings[] = {noisy("a", 100, 2, 0), noisy("b", 110, 2, 0)};
    timings[0].samples[0].minimum = 300;
    timing_summarise(timings);
    assert_true(timings[0].ns > timings[1].ns);
    assert_ranks(timings, "a1 b2");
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

/* Compares two runs of "a" and a control. In the first `busy` processes of each, a neighbour slows
 * the control by 40% and "a" by 80%. In the second run "a" does `work` times as much, and the whole
 * machine is slower by `drift`. */
static Verdict verdict_with_control(int busy_before, int busy_after, double work, double drift)
{
    Timing rows[2][2];
    for (int run = 0; run < 2; run++) {
        rows[run][0] = timing("a", 20, run ? 100 * work * drift : 100, 0.1);
        rows[run][1] = timing("lookup", 20, run ? 50 * drift : 50, 0.05);
        for (int i = 0; i < (run ? busy_after : busy_before); i++) {
            rows[run][0].samples[i].minimum *= 1.8;
            rows[run][1].samples[i].minimum *= 1.4;
        }
        timing_summarise(&rows[run][0]);
    }
    Run runs[] = {{.timings = {rows[0], 2, 2}}, {.timings = {rows[1], 2, 2}}};
    Comparison comparison;
    Error error;
    assert_ok(compare_runs(&runs[0], &runs[1], 0.12, &comparison, &error));
    Verdict result = comparison.timings.items[0].verdict;
    comparison_free(&comparison);
    return result;
}

TEST(runs_are_compared_where_the_machine_ran_alike)
{
    assert_int_equal(verdict_with_control(10, 20, 1, 1), VERDICT_SAME);
    assert_int_equal(verdict_with_control(20, 10, 1, 1), VERDICT_SAME);
    assert_int_equal(verdict_with_control(20, 10, 1.25, 1), VERDICT_SLOWER);
    assert_int_equal(verdict_with_control(10, 20, 0.8, 1), VERDICT_FASTER);
}

TEST(if_it_never_ran_alike_a_change_must_outdo_the_controls)
{
    assert_int_equal(verdict_with_control(0, 0, 1, 1.2), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_with_control(0, 20, 1, 1), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_with_control(0, 0, 1.25, 1.08), VERDICT_SLOWER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_is_that_of_the_sign_test),
        cmocka_unit_test(a_ratio_is_taken_process_by_process),
        cmocka_unit_test(a_tenth_more_shows_though_half_the_processes_are_40_per_cent_slower),
        cmocka_unit_test(a_difference_must_be_both_steady_and_large_enough),
        cmocka_unit_test(an_unsteady_leader_hides_no_difference_behind_it),
        cmocka_unit_test(twins_on_either_side_of_the_least_difference_stay_together),
        cmocka_unit_test(the_fastest_is_the_winner_of_the_pairs_and_not_the_least_median),
        cmocka_unit_test(a_change_counts_when_it_is_large_and_clear),
        cmocka_unit_test(busy_processes_and_one_fluke_change_nothing),
        cmocka_unit_test(scattered_or_few_samples_are_inconclusive),
        cmocka_unit_test(runs_are_compared_where_the_machine_ran_alike),
        cmocka_unit_test(if_it_never_ran_alike_a_change_must_outdo_the_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
