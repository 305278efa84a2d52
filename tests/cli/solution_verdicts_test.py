"""What a solution's author is told: counts, counterexamples, diagnoses, tests and timings."""
import itertools
import json

import support
import toolchains
from toolchains import EXAMPLES, FIXTURES, moves, needs, python_coins

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def count_boards(wanted):
    """How many boards meet wanted(X's marks less O's, X's lines, O's lines)."""
    def held(board, mark):
        return sum(board[a] == board[b] == board[c] == mark for a, b, c in LINES)
    return sum(bool(wanted(lead, held(board, "X"), held(board, "O")))
               for board in itertools.product("XO ", repeat=9)
               if (lead := board.count("X") - board.count("O")) in (0, 1))


@needs("c")
class Faults(toolchains.Case):
    def fault(self, entry, *arguments):
        return self.row(FIXTURES / "faulty.c", "--entry", entry, *arguments, status=1)

    @support.slow
    def test_moves(self):
        for entry, failures, shortest, expected, phrase in (
                ("emptyLine", 216, "12457", "A", "have a line of three empty cells"),
                ("earlyDraw", 81792, "012345768", "A", "all are won on move 9"),
                ("noAntiDiagonal", 34164, "20416", "A", "all are wins on the anti-diagonal\n"),
                ("noDraw", 46080, "012346587", "Draw",
                 "all are draws, and it is wrong on every such case"),
                ("noFifthMark", 81792, "012345768", "A", "it answers Draw to each")):
            with self.subTest(entry):
                row = self.fault(entry)
                row["reason"] += "\n"
                self.assert_fails(row, failures, moves(shortest), expected, phrase,
                                  f"{failures:,} of 549,945")
                self.assertNotIn("keeps state", row["reason"])

    def test_coins(self):
        # A turn is lost wherever the last one takes the last four 10s.
        failures = sum(y % 4 == 0 and x >= y // 4 for x in range(1, 101) for y in range(1, 101))
        self.assert_fails(self.fault("offByOne"), failures, [1, 4], "Alice", "all use up every 10")

    @support.slow
    def test_validity(self):
        for entry, wanted, shortest, expected, phrase in (
                ("bothWin", lambda lead, x, o: x and o and lead == 0, ["XXX", "OOO", "..."],
                 "false", "all have a line for both players"),
                ("wrongWinner", lambda lead, x, o: not (x and o) and (o if lead else x),
                 ["XXX", "OO.", "O.."], "false", "a winner that does not match the mark counts"),
                ("noDoubleLine", lambda lead, x, o: lead == 1 and x > 1 and not o,
                 ["XXX", "XOO", "XOO"], "true", "two lines of one player")):
            with self.subTest(entry):
                self.assert_fails(self.fault(entry, "--problem", "valid"), count_boards(wanted),
                                  shortest, expected, phrase)

    def test_best_move_can_be_pasted(self):
        row = self.fault("firstEmpty", "--problem", "bestmove")
        self.assertEqual(row["counterexample"],
                         {"input": ["X..", "...", "..."], "expected": "4", "actual": "1"})
        self.assertIn('["X  ","   ","   "]', row["reason"])

    def test_text_draws_the_counterexample(self):
        out = self.everyply("verify", EXAMPLES / "wrong.c", status=1).stdout
        self.assertIn("[[0,0],[0,1],[0,2],[1,0],[1,1],[1,2],[2,1],[2,0],[2,2]]", out)
        self.assertIn("| O8 | X7 | X9 |", out)


@needs("py")
class Classes(toolchains.Case):
    STATEFUL = "seen = []\n" + python_coins(
        "seen.append((x, y))", "if seen[-3:] == [(5, 4), (5, 5), (5, 6)]: return 'Bob'")

    def test_state_between_calls(self):
        row = self.row(self.write("a.py", self.STATEFUL), status=1)
        self.assert_fails(row, 1, [5, 6], "Alice", "keeps state between calls")

    def test_answers_of_the_wrong_kind(self):
        for answer, shown in ("None", "None"), ("'alice'", '"alice"'), ("'A\\nB'", '"A\\nB"'):
            row = self.row(self.write("a.py", python_coins(f"if x == y == 2: return {answer}")),
                           "--max", 3, status=1)
            self.assert_fails(row, 1, [2, 2], "Bob")
            self.assertEqual(row["counterexample"]["actual"], shown)

    def test_folder_and_its_tests(self):
        sources = {"class/ada.py": python_coins(),
                   "class/bo.py": python_coins("if x == 9 or y == 2: return 'Nobody'"),
                   "class/cy.py": python_coins("if y == 50: return 'Nobody'"),
                   "class/di.py": python_coins("assert (x, y) != (20, 20)"),
                   "class/ed.py": self.STATEFUL,
                   "class/notes.py": "# winningPlayer(x, y) is to do\n"}
        for name, source in sources.items():
            self.write(name, source)
        rows = self.rows("class", "--jobs", 4, "--write-tests", "tests.jsonl", status=1)
        self.assertEqual([(row["strategy"], row["status"]) for row in rows],
                         list(zip(sources, ("pass", "fail", "fail", "error", "fail", "skipped"))))
        self.assertIn("--entry", rows[-1]["reason"])
        if support.SLOW:
            self.assertEqual(rows, self.rows("class", "--jobs", 1, status=1))

        tests = list(map(json.loads, (self.folder / "tests.jsonl").read_text().splitlines()))
        self.assertEqual(tests[0], {"problem": "coins", "input": [9, 50], "expected": "Alice"})
        self.assertLessEqual(len(tests), 6)
        for row in rows[:-1]:
            names = {}
            exec(sources[row["strategy"]], names)
            try:
                passed = all(names["winningPlayer"](*test["input"]) == test["expected"]
                             for test in tests)
            except AssertionError:
                passed = False
            self.assertEqual(passed, row["status"] == "pass", row["strategy"])

    def test_a_module_that_another_file_imports_is_not_graded(self):
        self.write("class/util.py", "def f(x, y): return min(x, y // 4)\n")
        self.write("class/lib/more.py", "def g(x, y): return x\n")
        self.write("class/ada.py", "from util import f\nimport sys, lib.more\n" + python_coins())
        self.write("class/bo.py", "import ada\n" + python_coins())
        self.assertEqual([(row["strategy"], row["status"]) for row in self.rows("class")],
                         [("class/ada.py", "pass"), ("class/bo.py", "pass")])
        result = self.everyply("verify", "class", "class/util.py", "--max", 3, status=2)
        self.assertIn("class/util.py\n  Nothing was checked", result.stdout)

    def test_other_languages_get_rows_that_leave_the_exit_status_alone(self):
        for name in "b.kt", "c.cs", "d.rb", "notes.txt", "util.h":
            self.write(f"class/{name}", "text")
        self.everyply("verify", "class", status=2)
        self.write("class/a.py", python_coins())
        first, *rest = self.rows("class")
        self.assert_passes(first, 10000)
        self.assertEqual([(row["strategy"], row["status"], "--exec" in row["reason"])
                          for row in rest],
                         [(f"class/{name}", "skipped", True) for name in ("b.kt", "c.cs", "d.rb")])

    def test_a_time_out_names_its_option(self):
        self.write("a.py", python_coins("while True: pass"))
        self.assertIn("--timeout", self.row("a.py", "--timeout", 0.5, status=1)["reason"])

    @support.slow
    def test_entry_and_problem(self):
        self.write("a.py", "def helper(): pass\n" + python_coins().replace("winningPlayer", "who")
                   .replace("(x, y):", "(a, b):\n    x, y = a, b"))
        self.assertIn("--entry", self.row("a.py", status=2)["reason"])
        self.assertIn("--problem", self.row("a.py", "--entry", "who", status=2)["options"])
        self.assertIn("no function what", self.row("a.py", "--entry", "what", status=2)["reason"])
        self.assert_passes(self.row("a.py", "--entry", "who", "--problem", "coins", "--max", 7), 49)
        self.assertIn("both", self.row(FIXTURES / "unedited.py", status=2)["reason"])

    def test_every_format_says_what_was_called(self):
        self.write("a.py", "def losingPlayer(x, y): return 'Bob'\n")
        self.assertEqual(self.row("a.py", "--max", 3)["entry"], "losingPlayer")
        for format_name in "text", "markdown", "html", "csv":
            out = self.everyply("report", "--format", format_name).stdout
            self.assertIn("losingPlayer", out.replace("\\", ""), format_name)

    @support.slow
    def test_compare_matches_rows_by_problem_and_entry(self):
        self.write("a.py", "def f(board): return 0\ndef g(board): return 0\n")
        for entry, problem in ("f", "valid"), ("f", "bestmove"), ("g", "valid"), ("f", "valid"):
            self.row("a.py", "--entry", entry, "--problem", problem, status=1)
        for run in 2, 3:
            self.assertIn("have 0 verifications", self.everyply("compare", 1, run, status=1).stdout)
        self.assertIn("have 1 verification in", self.everyply("compare", 1, 4).stdout)
        self.assertEqual([run["id"] for run in self.json("compare")["runs"]], [1, 4])

    def test_misuse(self):
        self.write("a.py", python_coins())
        self.write("a.rb", "")
        for arguments, phrase in ((["--exec", "cat"], "--problem"),
                                  (["--problem", "coins"], "none was given"),
                                  (["--entry", "f"], "none was given"),
                                  (["--write-tests", "t"], "none was given"),
                                  (["a.py", "--entry", "f()"], "bare name"),
                                  (["a.py", "--game", "coins:25,10=60"], "standard game coins"),
                                  (["a.py", "--write-tests", "no/such/t"], "no/such"),
                                  (["a.rb"], "--exec")):
            self.assertIn(phrase, self.refused("verify", *arguments))


@needs("py")
class Commands(toolchains.Case):
    def command(self, source, problem="coins", *arguments, **options):
        self.write("a.py", source + "\nimport json, sys\nfor line in sys.stdin: "
                                    "print(json.dumps(winningPlayer(*json.loads(line))))")
        return self.row("--exec", "python3 a.py", "--problem", problem, *arguments,
                        env={"PYTHONUNBUFFERED": ""}, **options)

    def test_buffered_output(self):
        self.assert_passes(self.command(python_coins(), "coins", "--max", 200), 40000)

    def test_bare_answers_after_all_input_is_read(self):
        script = support.ROOT / "examples" / "exec" / "coins.sh"
        row = self.row("--exec", f"tac | tac | '{script}'", "--problem", "coins")
        self.assert_passes(row, 10000)

    def test_arguments_are_a_json_array(self):
        for problem, first in ("moves", [[[0, 0]]]), ("valid", [["   "] * 3]), ("coins", [1, 1]):
            self.row("--exec", "head -1 >> " + problem, "--problem", problem, status=1)
            self.assertEqual(json.loads((self.folder / problem).read_text().splitlines()[0]), first)

    def test_crash_behind_a_buffer(self):
        source = "import os\n" + python_coins("if (x, y) == (3, 7): os.abort()")
        self.assert_breaks(self.command(source, "coins", "--max", 8, status=1), [3, 7])

    def test_a_crash_after_the_last_answer_is_noted(self):
        row = self.row("--exec", "sed s/.*/Bob/; kill -SEGV $$", "--problem", "coins", "--max", 3)
        self.assert_passes(row, 9)
        self.assertIn("after the last one it crashed", row["reason"])

    def test_stray_lines(self):
        self.assert_breaks(self.command(python_coins("print(x)"), status=1), None, "more lines")
        self.assert_breaks(self.row("--exec", "cat /dev/zero", "--problem", "coins", status=1),
                           None, "without ending the line")


@needs("c")
@needs("py")
class Timing(toolchains.Case):
    @support.slow
    def test_ranks_those_that_pass_beside_the_built_in_solvers(self):
        self.write("a.py", python_coins())
        self.write("wrong.py", python_coins("x += 1"))
        self.write("tires.py", "calls = itertools.count()\n" +
                   python_coins("assert next(calls) < 20000, 'tired'"))
        c = str(FIXTURES / "unedited.c")
        run = self.json("bench", "a.py", "wrong.py", "tires.py", c, "--problem", "coins",
                        "--quick", status=1)
        for order in "shuffled", "natural":
            rows = {row["strategy"]: row for row in run["timings"] if row["order"] == order}
            self.assertEqual(set(rows), {"a.py", c, "simulate", "formula", "floor"})
            self.assertEqual({row["workload"] for row in rows.values()}, {"pairs"})
            self.assertEqual(rows[c]["timer"], "Google Benchmark")
            self.assertIn("Python", rows["a.py"]["timer"])
        self.assert_breaks(run["verifications"][2], None, "being timed", "tired")

    @support.slow
    def test_games(self):
        paths = [str(EXAMPLES / name) for name in ("right.c", "right.py")]
        run = self.json("bench", *paths, "--strategy", "bitmask", "--quick")
        self.assertEqual({row["strategy"] for row in run["timings"] if row["workload"] == "games"},
                         {*paths, "bitmask", "floor"})

    def test_a_command_is_not_timed(self):
        result = self.everyply("bench", "--exec", "sed s/.*/Bob/", "--problem", "coins", "--max", 3,
                               "--quick", "--strategy", "formula")
        self.assertIn("not timed", result.stderr)


if __name__ == "__main__":
    support.main()
