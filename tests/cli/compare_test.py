"""`compare`, on real runs whose samples are then set to known values."""
import support


class Compare(support.Case):
    def bench(self, *arguments, formula=10.0, others=50.0):
        """Makes a quick run, and rewrites it as a full one in which formula takes that long."""
        run = self.json("bench", "--game", "coins", "--quick", *arguments)["runs"][0]["id"]
        self.query("UPDATE run SET quick = 0 WHERE id = ?", run)
        for timing, strategy in self.query("SELECT id, strategy FROM timing WHERE run = ?", run):
            ns = formula if strategy == "formula" else others
            self.query("UPDATE timing SET ns = ?1, ns_low = ?1, ns_high = ?1, ns_min = ?1 "
                       "WHERE id = ?2", ns, timing)
            self.query("REPLACE INTO sample SELECT ?1, key, ?2, ?2 FROM json_each(?3)",
                       timing, ns, str([0] * 20))

    def verdicts(self, *arguments, status=0):
        rows = self.json("compare", *arguments, status=status)["comparisons"]
        return {row["strategy"]: (row["verdict"], row["ratio"]) for row in rows}

    def test_a_slowdown_fails_the_gate(self):
        self.bench("--label", "old")
        self.bench(formula=12.5)
        self.assertEqual(self.verdicts("old", "latest", status=1),
                         {"formula": ("slower", 1.25), "simulate": ("same", 1)})
        self.assertEqual(self.verdicts(2, 1)["formula"], ("faster", 0.8))
        self.assertEqual(self.verdicts("--threshold", "30%")["formula"], ("same", 1.25))

        self.query("UPDATE run SET compiler = 'other 1.0', label = char(27) WHERE id = 2")
        text = self.everyply("compare", status=1).stdout
        self.assertRegex(text, r"compiler changed:\n +From: .*\n +To: +other 1.0")
        self.assertRegex(text, r"\n  formula +pairs +shuffled +10.0 +12.5 +1.25x +slower\n")
        self.assertNotIn("\x1b", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)

    def test_a_slower_floor_blames_the_machine_unless_the_build_changed(self):
        self.bench()
        self.bench(formula=15.0, others=75.0)
        self.assertIn("the floor changed", self.everyply("compare", status=2).stderr)
        self.query("UPDATE run SET flags = '-O0' WHERE id = 2")
        self.assertEqual(self.verdicts(status=1)["formula"], ("slower", 1.5))

    def test_runs_that_cannot_be_compared_say_why(self):
        self.bench()
        self.bench("--max", 50, formula=99.0)
        self.everyply("bench", "--game", "coins", "--quick")
        self.bench(formula=99.0)
        self.query("UPDATE run SET cpu = 'abacus' WHERE id = 4")
        for run, why in [(2, "coin ranges"), (3, "too few samples"), (4, "different CPUs")]:
            self.assertIn(why, self.everyply("compare", 1, run, status=2).stderr)
            self.assertEqual(self.verdicts(1, run, status=2)["formula"][0], "inconclusive")

        self.everyply("compare", status=2)
        self.bench()
        self.everyply("verify", "--game", "coins")
        self.assertEqual([run["id"] for run in self.json("compare")["runs"]], [1, 5])
        self.assertIn("passed over", self.everyply("compare").stderr)
        self.everyply("compare", 5, 6, status=2)

    def test_a_new_failure_fails_the_gate(self):
        source = (support.ROOT / "examples" / "plugin.c").read_text()
        self.everyply("verify", self.write("a.c", source))
        self.assertIn("only one run", self.refused("compare"))
        self.write("a.c", source.replace("round = 1", "round = 2"))
        self.everyply("verify", "a.c", status=1)
        self.assertEqual(self.json("compare", status=1)["status_changes"],
                         [{"game": "tictactoe", "problem": "moves", "strategy": "my-peel",
                           "entry": None, "before": "pass", "after": "fail"}])
        self.assertIn("was fail, now pass", self.everyply("compare", 2, 1).stdout)
        self.everyply("compare", 2, 2)

        self.everyply("verify", "--game", "coins")
        self.assertIn("in common", self.everyply("compare", 1, 3, status=2).stderr)
        self.everyply("verify", self.write("a.c", source + "oops"), status=1)
        self.assertIn("a.c on tictactoe: was not checked, now error",
                      self.everyply("compare", status=1).stdout)
        self.assertIn("no run '9'", self.refused("compare", 1, 9))
        self.assertIn("two runs", self.refused("compare", 1))

    def test_built_in_rows_do_not_stand_in_for_users_code(self):
        def rename(run, name):
            for table in "timing", "verification":
                self.query(f"UPDATE {table} SET strategy = ? WHERE strategy = 'formula'"
                           " AND run = ?", name, run)

        for run, name in enumerate(["mine", "formula", "mine", "renamed", "mine"], 1):
            self.bench()
            rename(run, name)
            if run == 3:
                self.assertEqual([run["id"] for run in self.json("compare")["runs"]], [1, 3])
            elif run in (2, 4):
                self.assertRegex(self.everyply("compare", status=2).stderr, "your code.*: mine ")
        self.everyply("compare", 2, 3, status=2)

        self.query("UPDATE timing SET timer = 'sundial' WHERE run = 5 AND strategy = 'mine'")
        self.assertIn("no timing of your code", self.everyply("compare", 3, 5, status=2).stderr)
        self.query("DELETE FROM timing WHERE run = 5 AND strategy = 'mine'")
        self.query("UPDATE verification SET status = 'skipped', finding = 'declined'"
                   " WHERE run = 5 AND strategy = 'mine'")
        self.assertIn("your code", self.everyply("compare", 3, 5, status=2).stderr)

    def test_a_run_of_users_code_is_not_passed_over(self):
        source = (support.ROOT / "examples" / "plugin.c").read_text()
        for name in "my-peel", "my-peel", "renamed":
            self.everyply("verify", self.write("a.c", source.replace("my-peel", name)),
                          "--game", "2x2")
        self.everyply("compare", 1, 2)
        self.assertIn("in common", self.everyply("compare", status=2).stderr)


if __name__ == "__main__":
    support.main()
