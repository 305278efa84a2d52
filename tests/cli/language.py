"""The tests that every language gets. Each has a file of its own, so that CTest shows it as skipped
where its toolchain is absent."""
from toolchains import EXAMPLES, FIXTURES, moves, slow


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

    @slow
    def test_unedited_file_on_the_other_problems(self):
        for problem, cases in ("moves", 549945), ("valid", 19683), ("bestmove", 4520):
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
        self.assertEqual([(row["workload"], row["order"], row["timer"]) for row in run["timings"]],
                         [("boards", order, self.timer) for order in ("shuffled", "natural")])

    def test_missing_toolchain(self):
        row = self.row(EXAMPLES / f"right.{self.extension}", status=2,
                       env={"PATH": str(self.folder)})
        self.assertEqual(row["status"], "skipped")
        self.assertIn(f"install the package {self.package}", row["reason"])
