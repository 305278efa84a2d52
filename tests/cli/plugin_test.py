"""Plugins, and through them the verifier on tic-tac-toe: plugins/faults.c plants the faults."""
import functools
import shutil

import support

FAULTS = support.PLUGINS / "faults.so"
TEMPLATE = support.ROOT / "examples" / "plugin.c"


def moves(cells):
    return [list(divmod(int(cell), 3)) for cell in cells]


LINES = [set(line) for line in ("012", "345", "678", "036", "147", "258", "048", "246")]


@functools.lru_cache(None)
def games_won(counts, last=frozenset(), mover=frozenset()):
    """The won games whose completed lines and length satisfy `counts`."""
    lines = [line for line in LINES if line <= last]
    if lines:
        return int(counts(lines, len(last | mover)))
    return sum(games_won(counts, mover | {cell}, last) for cell in set("012345678") - last - mover)


class Faults(support.Case):
    def verify(self, strategy, *arguments):
        [row] = self.json("verify", FAULTS, "--strategy", strategy, *arguments,
                          status=1)["verifications"]
        return row

    def test_faults_are_counted_as_the_rules_say(self):
        no_anti = games_won(lambda lines, ply: lines == [LINES[-1]])
        no_fifth = games_won(lambda lines, ply: ply == 9)
        for strategy, failures, cells, actual in [("no_anti", str(no_anti), "20416", "Pending"),
                                                  ("no_fifth", str(no_fifth), "012345768", "Draw")]:
            row = self.verify(strategy)
            self.assertEqual((row["status"], row["cases"], row["failures"]),
                             ("fail", "549945", failures))
            self.assertEqual(row["counterexample"],
                             {"input": moves(cells), "expected": "A", "actual": actual})

    def test_a_gap(self):
        self.assertEqual(self.verify("gap", "--game", "1x3k2")["counterexample"],
                         {"input": moves("012"), "expected": "Draw", "actual": "A"})

    def test_the_batch_forms_are_checked_too(self):
        row = self.verify("full_board")
        self.assertEqual((row["failures"], row["checks"]), ("1", 512))
        self.assertEqual(row["counterexample"],
                         {"input": ["XXX"] * 3, "expected": "a line", "actual": "no line"})
        for strategy in ["tail", "capped", "flipper"]:
            self.assertIn("`wins`", self.verify(strategy)["reason"])
        self.assertEqual(self.verify("tail_line")["counterexample"]["input"], moves("03142"))
        self.assertIn("past the end", self.verify("overrun")["counterexample"]["actual"])
        self.assertIn("`replay`", self.verify("loop")["reason"])

    def test_one_plugin_under_two_names_is_loaded_once(self):
        shutil.copy(TEMPLATE, self.folder / "a.c")
        result = self.everyply("verify", "a.c", "./a.c", "--game", "3x3", "--game", "coins")
        self.assertIn("Nothing that was given plays coins", result.stderr)
        self.assertEqual(self.query("SELECT strategy FROM verifications"), [("my-peel",)])

    def test_a_broken_contract_is_told_from_a_wrong_answer(self):
        for strategy, words, *arguments in [
            ("spill", "past the 8 bytes", "--method", "merge"),
            ("shy", "only on several threads", "--game", "3x6k3", "--jobs", 4),
        ]:
            row = self.verify(strategy, *arguments)
            self.assertEqual((row["status"], row["counterexample"]), ("error", None))
            self.assertIn(words, row["reason"])

    def test_a_failure_is_drawn_and_stored_and_not_timed(self):
        text = self.everyply("bench", FAULTS, "--strategy", "no_anti,right,lookup", "--quick",
                             status=1).stdout
        self.assertIn("[[0,2],[0,0],[1,1],[0,1],[2,0]]", text)
        self.assertIn("| O2 | O4 | X1 |", text)
        self.assertEqual(self.everyply("report").stdout, text)
        self.assertEqual(self.query("SELECT failures FROM verifications WHERE status = 'fail'"),
                         [("34164",)])
        self.assertCountEqual(self.query("SELECT DISTINCT strategy FROM timings"),
                              [("right",), ("lookup",), ("floor",)])

    def test_a_plugin_that_breaks_down_is_an_error_with_its_input(self):
        for strategy, words, *limits in [("crash", "last words"), ("quit", "exited with status 0"),
                                         ("hang", "no answer for 0.5 s", "--timeout", 0.5),
                                         ("hog", "more than 200 MB", "--memory", "200M")]:
            with self.subTest(strategy):
                row = self.verify(strategy, *limits)
                self.assertEqual(row["status"], "error")
                self.assertIn(words, row["reason"])
                self.assertEqual(row["counterexample"]["input"], moves("01234"))
        self.assertEqual(self.query("SELECT count(*) FROM runs"), [(4,)])


class Loading(support.Case):
    def variant(self, name, old, new):
        source = TEMPLATE.read_text()
        self.assertIn(old, source)
        return self.write(name, source.replace(old, new))

    def test_the_template_is_verified_and_timed_as_source(self):
        name = "it's \"mine\" $(x).c"
        shutil.copy(TEMPLATE, self.folder / name)
        run = self.json("bench", name, "--strategy", "my-peel", "--quick", "--no-store")
        self.assertEqual([(row["strategy"], row["status"], row["cases"])
                          for row in run["verifications"]], [("my-peel", "pass", "549945")])
        self.assertEqual([row["timer"] for row in run["timings"] if row["strategy"] == "my-peel"],
                         ["Google Benchmark"] * 4)
        self.assertEqual([path.name for path in self.folder.iterdir()], [name])
        self.assertEqual(list(self.temporary.iterdir()), [])

    def with_replay(self, body):
        """The template with a `replay` of its own, in which RIGHT(n) answers the first n games."""
        return self.variant(
            "a.c", "EVERYPLY_REPLAY(replay, uint64_t, everyply_no_start, play)",
            "EVERYPLY_REPLAY(right, uint64_t, everyply_no_start, play)\n"
            "#define RIGHT(n) right(tables, cells, lengths, n, winners)\n"
            "static void replay(const void *tables, const uint8_t *cells, const uint8_t *lengths,"
            f" size_t count, uint8_t *winners) {{ {body}; }}")

    def test_replay_is_checked_on_every_shape_of_batch(self):
        for body, actual in [
            ("RIGHT(count / 32 * 32)", "no answer written"),
            ("RIGHT(count == 97 ? 96 : count)", "no answer written"),
            ("RIGHT((uint16_t)count)", "no answer written"),
            ("RIGHT(count); memset(winners + count, 0, -count % 32)", "past the end"),
            ("RIGHT(count); memset(winners - (size_t)winners % 32, 0, (size_t)winners % 32)",
             "before the start"),
        ]:
            name = self.with_replay(body)
            for row in self.json("verify", name, "--game", "2x2k2", "--game", "6x7k4", "--sample",
                                 10, status=1)["verifications"]:
                self.assertIn("`replay` is wrong", row["reason"], body)
                self.assertIn(actual, row["counterexample"]["actual"], body)

    def test_replay_is_checked_on_every_sequence_that_is_walked(self):
        for game, cells in ("3x3", [8, 7, 6]), ("1x10k2", [9, 7, 5, 3, 1, 0, 8]):
            name = self.with_replay(
                f"static const uint8_t odd[] = {{{str(cells)[1:-1]}}}; RIGHT(count);"
                "for (size_t i = 0; i < count; cells += lengths[i++])"
                " if (lengths[i] == sizeof odd && !memcmp(cells, odd, sizeof odd)) winners[i] = 2")
            [row] = self.json("verify", name, "--game", game, status=1)["verifications"]
            self.assertIn(f"`replay` is wrong on 1 of {int(row['cases']):,} seq", row["reason"])
            self.assertEqual(len(row["counterexample"]["input"]), len(cells))

    def test_replay_is_checked_on_every_set_of_marks_of_a_small_board(self):
        name = self.variant(
            "a.c", "EVERYPLY_REPLAY(replay, uint64_t, everyply_no_start, play)",
            "static bool blind(const void *tables, void *state, int cell)"
            " { return play(tables, state, cell) && *(uint64_t *)state != 0x111f; }\n"
            "EVERYPLY_REPLAY(replay, uint64_t, everyply_no_start, blind)")
        [row] = self.json("verify", name, "--game", "4x4k4", status=1)["verifications"]
        self.assertCountEqual(row["counterexample"]["input"][::2],
                              [[0, 0], [0, 1], [0, 2], [0, 3], [1, 0], [2, 0], [3, 0]])

    def test_the_finding_says_where_replay_was_only_sampled(self):
        for game, sampled in ("3x3", False), ("4x4k4", True):
            findings = self.everyply("verify", TEMPLATE, "--game", game).stdout.split("Findings")[1]
            self.assertEqual("only sampled" in " ".join(findings.split()), sampled)

    def test_choosing_a_built_in_strategy_does_not_drop_a_plugin(self):
        run = self.json("bench", TEMPLATE, "--strategy", "bitmask", "--quick")
        self.assertEqual({row["strategy"] for row in run["timings"]},
                         {"bitmask", "my-peel", "floor"})

    def test_each_bad_plugin_gets_its_own_row(self):
        reasons = {
            self.variant("a.c", "return survivors != 0;", "return survivors"): "a.c:",
            self.variant("b.c", '"my-peel"', '"floor"'): "built-in",
            self.variant("c.c", '"my-peel"', '"magic"'): "built-in",
            self.variant("d.c", ".size = sizeof(everyply_strategy),", ""): "`size`",
            self.variant("e.c", "*everyply_strategies(", "*other("): "everyply_strategies()",
            self.write("f.so", "not a library"): "not a plugin",
        }
        good = self.variant("g.c", "detector->wins = wins;", "")
        reasons[self.variant("h.c", "peel", "peel")] = "taken by ./g.c"
        rows = self.json("verify", ".", status=1)["verifications"]
        self.assertEqual(len(rows), len(reasons) + 1)
        for row, name in zip(rows, sorted([*reasons, good])):
            self.assertEqual((row["strategy"], row["status"]),
                             ("my-peel", "pass") if name == good else (f"./{name}", "error"))
            self.assertIn(reasons.get(name, ""), row["reason"] or "")

    def test_a_run_with_a_plugin_that_does_not_compile_is_stored(self):
        name = self.variant("a.c", "return survivors != 0;", "return survivors")
        result = self.everyply("verify", name, status=1)
        self.assertIn("Stored as run 1", result.stderr)
        self.assertEqual(self.query("SELECT strategy, problem, status FROM verifications"),
                         [(name, "moves", "error")])
        self.assertEqual(self.everyply("report").stdout, result.stdout)

    def test_a_broken_contract_is_an_error(self):
        name = self.variant("a.c", "detector->state_size = sizeof(uint64_t);", "")
        [row] = self.json("verify", name, status=1)["verifications"]
        self.assertIn("`state_size` is 0", row["reason"])

    def test_a_missing_compiler_is_named(self):
        [row] = self.json("verify", TEMPLATE, status=2, env={"PATH": "/nowhere"})["verifications"]
        self.assertEqual(row["status"], "skipped")
        self.assertIn("gcc", row["reason"])


if __name__ == "__main__":
    support.main()
