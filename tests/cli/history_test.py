"""Listing and naming runs, reading many of them, and the documented queries."""
import re
import resource

import stored
import support


class NoRuns(support.Case):
    def test_reading_says_how_to_make_a_run_and_creates_nothing(self):
        for command in "history", "report":
            self.assertIn("everyply run", self.refused(command))
            self.assertEqual(list(self.folder.iterdir()), [])
        self.write("everyply.db", "")
        for command in "history", "report":
            self.assertIn("everyply run", self.refused(command))
            self.assertEqual((self.folder / "everyply.db").read_bytes(), b"")


class History(stored.Case):
    def test_each_run_has_a_line(self):
        self.everyply("solve", "--game", "3x4k3", "--label", "wide")
        self.repeat_run(1)
        self.query("UPDATE verification SET status = 'fail' WHERE run = 3 AND strategy = 'prime'")
        self.query("UPDATE run SET started = '2030-01-31T23:59:59Z'")
        self.assertEqual(self.everyply("history").stdout.splitlines(), [
            "  id  started (UTC)     command      games            verified    label",
            "   1  2030-01-31 23:59  run quick    tictactoe coins  5 pass      baseline",
            "   2  2030-01-31 23:59  solve        3x4k3            -           wide",
            "   3  2030-01-31 23:59  run quick    tictactoe coins  1 wrong"])
        runs = self.json("history")
        self.assertEqual(runs["format"], 1)
        self.assertEqual([(run["id"], run["label"], run["command"]) for run in runs["runs"]],
                         [(1, "baseline", "run"), (2, "wide", "solve"), (3, None, "run")])

    def test_a_sample_is_not_listed_as_a_failure(self):
        self.everyply("verify", "--game", "6x7k4", "--game", "8x8k5", "--game", "7x7k4",
                      "--sample", 1, "--strategy", "shift,magic")
        self.assertRegex(self.everyply("history").stdout, r"verify +6x7k4 \+2 +3 unproved\n")

    def test_a_run_is_named_by_id_label_or_latest(self):
        self.repeat_run(3)
        self.query("UPDATE run SET label = 'twice' WHERE id IN (2, 3)")
        for name, expected in ("2", 2), ("baseline", 1), ("twice", 3), ("latest", 4):
            self.assertEqual(self.json("report", name)["runs"][0]["id"], expected)
        self.assertIn("everyply history", self.refused("report", "5"))

    def test_a_value_that_everyply_never_stores_is_called_damage(self):
        for damage, cause in [
                ("UPDATE verification SET input = '[[9,9]]'", "input"),
                ("UPDATE verification SET input = '[]' WHERE game = 'coins'", "input"),
                ("UPDATE analysis SET longest_win = '[1,2]'", "longest_win"),
                ("UPDATE ply SET ply = 99 WHERE ply = 9", "ply"),
                ("REPLACE INTO sample SELECT 1, key, 1, 1 FROM json_each('%s')" % ([0] * 33),
                 "process")]:
            self.write("everyply.db", stored.real_run()[0])
            self.query(damage)
            self.assertRegex(self.refused("report"), f"is damaged: .* impossible {cause}")

    def test_reading_changes_nothing(self):
        self.everyply("history")
        self.report("html")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["everyply.db"])
        self.assertTrue((self.folder / "everyply.db").read_bytes() == stored.real_run()[0])

    def test_a_thousand_runs_fit_in_little_memory(self):
        def limit():
            if not support.SANITIZED:  # the sanitizer reserves terabytes
                resource.setrlimit(resource.RLIMIT_DATA, (8 << 20, 8 << 20))

        self.repeat_run(999)
        self.assertEqual([run["id"] for run in self.json("history", preexec_fn=limit)["runs"]],
                         list(range(1, 1001)))
        self.assertEqual(self.everyply("history", preexec_fn=limit).stdout.count("\n"), 1001)
        page = stored.Page(self.everyply("report", "--format", "html", preexec_fn=limit).stdout)
        self.assertEqual([row[0] for row in page.rows if row[0].endswith(" q")],
                         3 * [f"run {run} q" for run in range(971, 1001)])


class Documentation(stored.Case):
    text = (support.ROOT / "docs" / "database.md").read_text(encoding="utf-8")

    def test_every_view_is_listed_with_its_columns(self):
        listed = {name: re.findall(r"`(\w+)`", columns)
                  for name, columns in re.findall(r"^\| `(\w+)` \|.*\| (`.*) \|$", self.text, re.M)}
        for view, in self.query("SELECT name FROM sqlite_schema WHERE type = 'view'"):
            self.assertEqual(listed.get(view),
                             [row[1] for row in self.query(f"PRAGMA table_info({view})")], view)

    def test_every_query_gives_the_right_answer(self):
        self.repeat_run(1)
        self.query("UPDATE run SET started = 'today', compiler = 'cc'")
        self.query("UPDATE verification SET status = 'fail', input = '[1,4]', expected = 'Alice',"
                   " actual = 'Bob' WHERE run = 2 AND strategy = 'formula'")
        self.query("UPDATE timing SET rank = iif(strategy IN ('bitmask', 'formula'), 1, 2),"
                   " ns = run * iif(\"order\" = 'shuffled', iif(strategy = 'magic', 6, 3), 2)")
        answers = {
            "The fastest strategies of the latest timed run": [
                ("coins", "pairs", "formula", 6), ("tictactoe", "games", "bitmask", 6),
                ("tictactoe", "positions", "bitmask", 6)],
            "One strategy over time": [
                (1, "baseline", "today", "cc", 6), (2, None, "today", "cc", 12)],
            "Everything that went wrong": [(2, "coins", "formula", "[1,4]", "Alice", "Bob")],
            "The replies to a corner that do not lose": [("X...O....",)],
        }
        queries = dict(re.findall(r"^### (.*)\n\n```sql\n([^`]*)```", self.text, re.M))
        self.assertEqual(len(queries), self.text.count("```sql"))
        self.assertEqual({title: self.query(sql) for title, sql in queries.items()}, answers)

    def test_the_standard_games_are_stored_in_full(self):
        self.assertEqual(
            self.query("SELECT length, result, count(*) FROM sequences WHERE result != 'Pending'"
                       " GROUP BY length, result ORDER BY length, result"),
            [(5, "A", 1440), (6, "B", 5328), (7, "A", 47952), (8, "B", 72576), (9, "A", 81792),
             (9, "Draw", 46080)])
        self.assertEqual(self.query("SELECT winner, count(*) FROM coin_pairs GROUP BY winner"),
                         [("Alice", 4936), ("Bob", 5064)])


if __name__ == "__main__":
    support.main()
