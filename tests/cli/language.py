"""The tests that every language gets. Each has a file of its own, so that CTest shows it as skipped
where its toolchain is absent."""
import os

from support import slow
from toolchains import EXAMPLES, FIXTURES, moves


class Language:
    """In `template`, line 3 is run only on the coins (3, 7)."""

    def broken(self, statement, *arguments):
        name = self.write(f"it's a \"$(test)\".{self.extension}", self.template % statement)
        return name, self.row(name, "--max", 9, *arguments, status=1)

    def unedited(self, problem, cases):
        path = FIXTURES / f"unedited.{self.extension}"
        self.assert_passes(self.row(path, "--problem", problem), cases)

    def test_unedited_file(self):
        self.unedited("coins", 10000)

    def test_exception_or_crash(self):
        name, row = self.broken(self.throw)
        self.assert_breaks(row, [3, 7], self.message, self.place % name)
        self.assertNotIn("keeps state", row["reason"])
        self.assertEqual(sorted(os.listdir(self.folder)), ["everyply.db", name])

    @slow
    def test_unedited_file_on_the_other_problems(self):
        for problem, cases in ("moves", 549945), ("bestmove", 4520):
            self.unedited(problem, cases)

    @slow
    def test_examples(self):
        right, wrong = self.rows(EXAMPLES / f"right.{self.extension}",
                                 EXAMPLES / f"wrong.{self.extension}", status=1)
        self.assert_passes(right, 549945)
        failures, shortest, expected = self.fault
        self.assert_fails(wrong, failures, moves(shortest), expected)

    @slow
    def test_compile_error(self):
        name, row = self.broken("x = = 1;")
        self.assert_breaks(row, None, "does not compile", self.place % name)
        self.assertNotRegex(row["reason"], "everyply_|[dD]river|import java")

    @slow
    def test_unclosed_block_is_not_blamed_on_the_driver(self):
        row = self.broken("{")[1]
        self.assert_breaks(row, None, "does not compile")
        self.assertNotRegex(row["reason"], "everyply_|[dD]river")

    @slow
    def test_unclosed_parameters_are_an_error(self):
        row = self.source((self.template % "").replace(")", "", 1), status=1)
        self.assert_breaks(row, None, "does not compile")
        self.assertNotRegex(row["reason"], "everyply_|[dD]river|command-line")

    def source(self, text, *arguments, **options):
        return self.row(self.write(f"a.{self.extension}", text), "--max", 9, *arguments, **options)

    def test_answers_of_another_type_are_skipped(self):
        row = self.source(self.other_form, status=2)
        self.assert_skipped(row, "has another form", "returns a string", "--entry")
        self.assertNotRegex(row["reason"], "everyply_|[dD]river")

    def check_two_classes(self, text):
        """Old.winningPlayer is on line 1 and right. Solution's always answers Bob."""
        row = self.source(text, status=1)
        self.assertEqual((row["status"], row["entry"]), ("fail", "Solution.winningPlayer"))
        self.assertIn("Old.winningPlayer (line 1), not checked", row["reason"])
        row = self.source(text, "--entry", "Old.winningPlayer")
        self.assert_passes(row, 81)
        self.assertEqual(row["entry"], "Old.winningPlayer")
        self.assert_skipped(self.source(text.replace("Solution", "New"), status=2), "both")

    def check_missing_library(self, name, statement):
        self.assert_skipped(self.source(self.template % statement, status=2), name, "--exec")

    def pretend_version(self, program, said):
        """Puts a wrapper first on PATH that gives this answer when asked for its version."""
        script = (f"#!/bin/sh\ncase $1 in *version) echo {said}; exit;; esac\n"
                  f'exec env PATH="{os.environ["PATH"]}" {program} "$@"')
        (self.folder / self.write(f"bin/{program}", script)).chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/bin:{os.environ['PATH']}"

    @slow
    def test_early_exit(self):
        self.assert_breaks(self.broken(self.leave)[1], [3, 7], "exited")

    @slow
    def test_hang(self):
        self.assert_breaks(self.broken(self.hang, "--timeout", 2)[1], [3, 7], "no answer for 2 s")

    @slow
    def test_timing(self):
        path = FIXTURES / f"unedited.{self.extension}"
        run = self.json("bench", path, "--problem", "valid", "--quick")
        self.assert_passes(run["verifications"][0], 19683)
        self.assertEqual([(row["workload"], row["order"], row["timer"]) for row in run["timings"]],
                         [("boards", order, self.timer) for order in ("shuffled", "natural")])

    def test_missing_toolchain(self):
        row = self.row(EXAMPLES / f"right.{self.extension}", status=2,
                       env={"PATH": str(self.folder)})
        self.assertEqual(row["status"], "skipped")
        self.assertIn(f"install the package {self.package}", row["reason"])
