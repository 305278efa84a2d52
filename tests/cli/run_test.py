"""The main job, from the command line to the database.

Tic-tac-toe's games are OEIS A061526 to A061529, and two independent programs agree on its
positions. By the rules Alice wins the coin game where min(x, y // 4) is odd.
"""
import json
import os
import pty
import shlex
import statistics

import support

STRATEGIES = ["bitmask", "prime", "magic", "scan", "counters", "shift", "lookup", "simd"]
SMALL = ["--game", "coins", "--strategy", "formula", "--quick"]


class Run(support.Case):
    def test_the_whole_job(self):
        result = self.everyply("run", "--quick", "--format", "json", "--seed", 7, "--label", "one")
        run = json.loads(result.stdout)
        self.assertIn("everyply.db", result.stderr)
        self.assertEqual(self.everyply("report", "--format", "json").stdout, result.stdout)
        self.assertEqual(run["format"], 1)
        self.assertEqual(
            [(row["strategy"], row["status"], row["cases"]) for row in run["verifications"]],
            [(name, "pass", "549945") for name in STRATEGIES]
            + [(name, "pass", "10000") for name in ["simulate", "formula"]])
        board, coins = run["analyses"]
        self.assertEqual((board["value"], board["positions"], board["games"]),
                         ("Draw", 5478, "255168"))
        self.assertEqual(coins["pairs_by_winner"], {"Alice": 4936, "Bob": 5064})
        self.check_timings(run["timings"])
        self.check_views()

        text = self.everyply("report", "one").stdout
        self.assertIn(f"All {len(STRATEGIES)} strategies are right on all 549,945", text)
        self.assertIn("quick run", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        self.assertNotIn("\x1b", text + result.stderr)

        self.everyply("run", *SMALL)
        self.assertEqual(self.query("SELECT count(*) FROM sequences"), [(549945,)])

    def check_timings(self, timings):
        expected = {"games": STRATEGIES, "positions": STRATEGIES,
                    "pairs": ["simulate", "formula"]}
        self.assertCountEqual(
            [(row["workload"], row["order"], row["strategy"]) for row in timings],
            [(workload, order, name) for workload, names in expected.items()
             for order in ["shuffled", "natural"] for name in names + ["floor"]])
        for row in timings:
            self.assertTrue(0 < row["ns_min"] <= row["ns_low"] <= row["ns"] <= row["ns_high"], row)
            self.assertEqual(row["rank"] is None, row["strategy"] == "floor")
            minima = [minimum for minimum, in self.query(
                'SELECT minimum FROM samples WHERE strategy = ? AND workload = ? AND "order" = ?',
                row["strategy"], row["workload"], row["order"])]
            self.assertEqual(len(minima), 6)
            self.assertAlmostEqual(statistics.median(minima) / row["ns"], 1, places=4)

    def check_views(self):
        self.assertEqual(
            dict(self.query("SELECT result, count(*) FROM sequences GROUP BY result")),
            {"A": 131184, "B": 77904, "Draw": 46080, "Pending": 294777})
        self.assertEqual(self.query("SELECT length, result FROM sequences WHERE moves = '03142'"),
                         [(5, "A")])
        self.assertEqual(dict(self.query("SELECT value, count(*) FROM positions GROUP BY value")),
                         {"A": 2936, "Draw": 1068, "B": 1474})
        self.assertEqual(self.query("SELECT result FROM positions WHERE board = 'XXXOO....'"),
                         [("A",)])
        self.assertEqual(self.query("SELECT count(*) FROM coin_pairs WHERE winner = 'Alice'"),
                         [(4936,)])
        [machine] = self.query("SELECT seed, cpu, compiler, flags, version, sqlite_version, "
                               "benchmark_version FROM runs")
        self.assertEqual(machine[0], 7)
        self.assertTrue(all(machine), machine)

    def test_a_full_run_samples_twenty_processes(self):
        self.everyply("bench", "--game", "coins", "--strategy", "formula")
        self.assertEqual(self.query("SELECT DISTINCT count(*) FROM samples "
                                    'GROUP BY strategy, "order"'), [(20,)])

    def test_avx2_can_be_turned_off(self):
        run = self.json("verify", "--portable", "--strategy", "simd")
        self.assertEqual(run["runs"][0]["vectors"], "portable")
        self.assertEqual([row["status"] for row in run["verifications"]], ["pass"])

    def test_where_a_run_is_stored(self):
        self.everyply("verify", *SMALL, "--no-store")
        self.assertEqual(os.listdir(self.folder), [])
        self.everyply("verify", *SMALL, env={"EVERYPLY_DB": "a.db"})
        self.everyply("verify", *SMALL, "--db", ":memory:", env={"EVERYPLY_DB": "b.db"})
        self.assertCountEqual(os.listdir(self.folder), ["a.db", ":memory:"])

    def test_a_strategy_that_declines_is_skipped(self):
        run = self.json("verify", "--game", "2x3")
        rows = {row["strategy"]: row for row in run["verifications"]}
        self.assertEqual(rows["magic"]["status"], "skipped")
        self.assertIn("3x3", rows["magic"]["reason"])
        self.everyply("verify", "--game", "2x3", "--strategy", "magic", status=2)
        offers = self.json("list", "--game", "6x7k4", "--game", "coins:5,2=10,13")["strategies"]
        self.assertEqual([row["strategy"] for row in offers if row["reason"]],
                         ["prime", "magic", "lookup", "simulate", "formula"])
        self.assertTrue(all(row["available"] == (not row["reason"]) for row in offers))

    def test_coin_solvers_serve_any_single_take(self):
        for game in ["coins:25,10=35", "coins:1,1000=3", "coins:1000,2=6"]:
            rows = self.json("verify", "--game", game, "--max", 1100)["verifications"]
            self.assertEqual([(row["status"], row["cases"]) for row in rows],
                             [("pass", "1210000")] * 2)

    def test_a_long_simulation_is_announced(self):
        process = self.start("verify", "--game", "coins", "--max", 10000)
        self.assertIn("simulate is cubic", process.stderr.readline())

    def on_terminal(self, stream, *arguments, **env):
        reader, terminal = pty.openpty()
        process = self.start(*arguments, env={"TERM": "xterm", "NO_COLOR": "", **env},
                             **{stream: terminal})
        os.close(terminal)
        with os.fdopen(reader, "rb", buffering=0) as screen:
            return process, screen.read(65536)

    def test_a_teacher_at_a_terminal_is_told_how_to_get_a_page(self):
        def last_message(*arguments):
            reader, terminal = pty.openpty()
            with os.fdopen(reader), os.fdopen(terminal):
                process = self.start("verify", "--max", 3, *arguments, stdout=terminal)
                return "".join(process.communicate()[1].splitlines()[-1:])

        files = [self.write(name, "def losingPlayer(x, y): return 'Bob'\n")
                 for name in ("ann.py", "bo.py")]
        for database in [], ["--db", "my class.db"]:
            command = last_message(*files, *database).split("A page for the class: everyply ")[1]
            self.everyply(*shlex.split(command))
            self.assertIn("bo.py", (self.folder / "class.html").read_text(encoding="utf-8"))
            (self.folder / "class.html").unlink()
            (self.folder / "everyply.db").unlink(missing_ok=True)
        self.assertNotIn("class", last_message(files[0]))
        self.assertNotIn("class", last_message(*files, "--no-store"))
        self.assertNotIn("class", self.everyply("verify", "--max", 3, *files).stderr)

    def test_colour_and_progress_need_a_terminal(self):
        self.assertIn(b"\x1b[", self.on_terminal("stdout", "list")[1])
        self.assertNotIn(b"\x1b[", self.on_terminal("stdout", "list", NO_COLOR="1")[1])
        self.assertIn(b"\r", self.on_terminal("stderr", "bench")[1][:1])


if __name__ == "__main__":
    support.main()
