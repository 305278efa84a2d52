"""Ratios between rows, the findings drawn from them, and the turns that make them fair."""
import itertools
import json
import select
import socket
import statistics

import stored
import support

COINS = """
import socket
calls = 0
def winningPlayer(x, y):
    global calls
    calls += 1
    if calls % 4096 == 0:
        with socket.socket(type=socket.SOCK_DGRAM) as log:
            log.sendto(b{name!r}, {address!r})
    return "Alice" if min(x, y // 4) % 2 else "Bob"
"""


# This replaces the template's `replay` with one that breaks down partway through being timed.
TIRING_REPLAY = """
#include <stdlib.h>
#include <unistd.h>
EVERYPLY_REPLAY(right, uint64_t, everyply_no_start, play)
static bool is_timed;
__attribute__((constructor)) static void see_arguments(int count, char **arguments)
{
    for (int i = 0; i < count; i++)
        is_timed |= strcmp(arguments[i], "time") == 0;
}
static void replay(const void *tables, const uint8_t *cells, const uint8_t *lengths, size_t count,
                   uint8_t *winners)
{
    static size_t games;
    right(tables, cells, lengths, count, winners);
    if (is_timed && (games += count) > 160000) /* The check before timing takes about 130,000. */
        FAULT;
}
"""


class Ratios(stored.Case):
    def minima(self, row):
        return [minimum for minimum, in self.query(
            'SELECT minimum FROM samples WHERE strategy = ? AND workload = ? AND "order" = ?'
            " ORDER BY process", row["strategy"], row["workload"], row["order"])]

    def test_every_format_has_the_ratios_of_the_samples(self):
        rows = json.loads(self.report("json"))["timings"]
        viewed = self.query("SELECT ratio, ratio_low, ratio_high FROM timings")
        medians = [row for row in json.loads(self.report("gbench"))["benchmarks"] if "ratio" in row]
        self.assertEqual((len(rows), len(viewed), len(medians)), (22, 22, 22))
        fastest = {}
        for row, view, median in zip(rows, viewed, medians):
            first = fastest.setdefault((row["workload"], row["order"]), self.minima(row))
            ratios = [own / other for own, other in zip(self.minima(row), first)]
            expected = statistics.median(ratios), min(ratios), max(ratios)
            for key, value, in_view in zip(["ratio", "ratio_low", "ratio_high"], expected, view):
                for actual in row[key], median[key], in_view:
                    self.assertAlmostEqual(actual / value, 1, places=4)

        self.query("UPDATE timing SET ratio_low = 1.23, ratio_high = 45.6")
        for name in "text", "markdown", "html":
            self.assertIn("1.23-45.6", self.report(name))
        self.assertIn(",1.23,45.6\n", self.report("csv"))

    def findings(self, workload="games", **times):
        """The findings once each strategy takes this long, and 40% more in half the processes."""
        for strategy, ns in times.items():
            rows = "SELECT id FROM timing WHERE strategy = ?2 AND workload = ?3"
            self.query(f"UPDATE timing SET ns = ?1 WHERE id IN ({rows})", ns, strategy, workload)
            self.query("UPDATE sample SET minimum = ?1 * (1 + 0.4 * (process % 2))"
                       f" WHERE timing IN ({rows})", ns, strategy, workload)
        return " ".join(self.report("text").split("\nFindings\n")[1].split())

    def test_the_magic_square_is_judged_in_pairs_on_both_workloads(self):
        self.findings("positions", magic=9, bitmask=1, prime=6)
        self.assertRegex(
            self.findings(magic=22, bitmask=20, prime=24),
            r"one of its two rivals on games .* magic \(22.0 ns\) is slower than bitmask "
            r"\(20.0 ns\) and is faster than prime \(24.0 ns\)\. .* is not faster on positions .* "
            r"magic \(9.00 ns\) is slower than bitmask \(1.00 ns\) and prime \(6.00 ns\)\.")
        self.assertIn("not measurably faster", self.findings(magic=20, bitmask=20, prime=20.4))

    def test_a_row_that_shares_the_last_rank_is_not_called_the_slowest(self):
        self.query("UPDATE timing SET rank = 2 WHERE rank > 2")
        self.query("UPDATE timing SET rank = 2 WHERE id - 1 IN "
                   "(SELECT id FROM timing WHERE rank = 1) AND rank NOT NULL")
        findings = self.findings()
        self.assertIn(", among the slowest, ", findings)
        self.assertNotIn(", the slowest, ", findings)

    def test_two_pieces_of_code_are_compared_with_each_other(self):
        self.query("UPDATE timing SET strategy = 'old_c' WHERE strategy = 'magic'")
        self.query("UPDATE timing SET strategy = 'new_c' WHERE strategy = 'prime'")
        self.assertIn("old_c is slower than new_c on games of tictactoe. It takes 1.10x as long "
                      "(95% interval 1.10-1.10).", self.findings(old_c=22, new_c=20))
        self.assertIn("new_c cannot be told apart from old_c on games of tictactoe. It takes 1.01x",
                      self.findings(old_c=20, new_c=20.2))


class Runs(support.Case):
    def test_simd_is_not_offered_for_one_answer_per_move(self):
        text = self.everyply("bench", "--quick", "--strategy", "simd,lookup").stdout
        self.assertIn("simd answers many games at once. For one answer per move, no built-in "
                      "strategy in this run beats lookup, at", " ".join(text.split()))

    def test_a_plugin_that_breaks_down_only_while_timed_holds_up_no_other(self):
        template = (support.ROOT / "examples" / "plugin.c").read_text()
        faults = {"my-crash": ("abort()", "crashed"), "my-hang": ("pause()", "no answer"),
                  "my-slip": ("winners[0] ^= 1", "wrong answer"), "my-right": ("(void)0", None)}
        for name, (fault, _) in faults.items():
            self.write(f"{name}.c", template.replace("my-peel", name).replace(
                "EVERYPLY_REPLAY(replay, uint64_t, everyply_no_start, play)",
                TIRING_REPLAY.replace("FAULT", fault)))
        run = self.json("bench", *(f"{name}.c" for name in faults), "--quick", "--game", "3x3",
                        "--strategy", "lookup", "--timeout", 3, status=1)
        rows = {row["strategy"]: row for row in run["verifications"]}
        for name in "my-crash", "my-hang", "my-slip":
            self.assertEqual(rows[name]["status"], "error", name)
            self.assertRegex(rows[name]["reason"], f"(?s)while being timed.*{faults[name][1]}")
        self.assertEqual({row["strategy"] for row in run["timings"]},
                         {"lookup", "my-right", "floor"})

    @support.slow
    def test_solutions_take_turns_within_each_process(self):
        """They can share no file, so each reports to a socket of this test's."""
        with socket.socket(type=socket.SOCK_DGRAM) as log:
            log.bind(("127.0.0.1", 0))
            files = [self.write(f"{name}.py", COINS.format(address=log.getsockname(), name=name))
                     for name in "ab"]
            process = self.start("bench", *files, "--quick", "--strategy", "formula")
            names = []
            while process.poll() is None:
                names += [log.recv(1) for _ in select.select([log], [], [], 0.1)[0]]
        err = process.communicate()[1]
        self.assertEqual(process.returncode, 0, err)
        turns = len(list(itertools.groupby(names)))
        self.assertGreater(turns, 100)  # Whole processes, one after another, would make about 14.


if __name__ == "__main__":
    support.main()
