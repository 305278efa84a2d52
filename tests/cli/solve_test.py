"""everyply solve.

Tic-tac-toe's games are OEIS A061526 to A061529, and its unique positions are A008907. Two
independent programs agree on its other counts.
"""
import os
import pty
import re
import resource
import signal
import unittest

import support


class Solve(support.Case):
    def analysis(self, game, *options):
        return self.json("solve", "--no-store", "--game", game, *options)["analyses"][0]

    def test_both_standard_games_are_solved_and_stored(self):
        """By the rules Alice wins where min(x, y // 4) is odd, as it is in 4,936 pairs to 100."""
        printed = self.json("solve")["analyses"]
        board, coins = printed
        self.assertEqual((board["value"], board["positions"], board["games"], board["sequences"]),
                         ("Draw", 5478, "255168", "549945"))
        self.assertEqual(coins["pairs_by_winner"], {"Alice": 4936, "Bob": 5064})
        self.assertEqual(self.json("report")["analyses"], printed)

    def test_a_larger_board_has_its_known_counts(self):
        """The counts come from a separate program; we know of none in print."""
        analysis = self.analysis("3x4k3")
        self.assertEqual(analysis["value"], "A")
        self.assertEqual(analysis["sequences"], "276911232")
        self.assertEqual(analysis["games_by_result"],
                         {"A": "79797600", "B": "56875968", "Draw": "14515200"})

    @support.slow
    @unittest.skipIf(support.SANITIZED, "too slow under sanitizers")
    def test_5x5k4_has_its_known_values(self):
        """The draw is in Uiterwijk, IEEE CoG 2019. Two independent programs agree on the number of
        positions, and the split by value comes from one."""
        if os.sysconf("SC_AVPHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < 5e9:
            self.skipTest("needs 4.2 GB of free memory, and some to spare")
        analysis = self.analysis("5x5k4")
        self.assertEqual((analysis["value"], analysis["positions"]), ("Draw", 135554807014))
        self.assertEqual(analysis["positions_by_value"],
                         {"A": 67818374024, "Draw": 15081887718, "B": 52654545272})

    def test_lengths_are_counted_stored_and_shown(self):
        """The counts by length come from a separate search. The finished games are those of the
        UCI tic-tac-toe endgame data (Aha, 1991): 958 boards, of which X has won 626."""
        self.assertIsNone(self.analysis("tictactoe")["lengths"])
        analysis = self.json("solve", "--game", "tictactoe", "--lengths")["analyses"][0]
        rows = [(row["ends_in"], row["A"], row["B"]) for row in analysis["lengths"]]
        self.assertEqual(rows[0], (0, 626, 316))
        self.assertEqual([a + b for _, a, b in rows[1:]], [2358, 508, 356, 124, 122])
        self.assertEqual(self.query("SELECT ends_in, positions_a, positions_b FROM lengths"), rows)
        self.assertEqual(self.json("report")["analyses"], [analysis])
        judged = self.json("judge", "/".join(analysis["longest_win"]))["judgements"][0]
        self.assertEqual(judged["ends_in"], 5)
        for form in "text", "markdown", "html":
            self.assertRegex(self.everyply("report", "--format", form).stdout,
                             r"(?s)length of the win.*626.*316.*is to move, and wins in 5")

    def test_the_lengths_of_4x4k4_are_those_of_other_programs(self):
        """GamesmanOne 1.3 and a separate search agree on these counts."""
        rows = self.analysis("4x4k4", "--lengths")["lengths"]
        self.assertEqual([row["A"] + row["B"] for row in rows[1:]],
                         [2430880, 261600, 246096, 40656, 50108, 4264, 3182])

    def test_a_large_board_is_solved_by_search_and_stored(self):
        """Uiterwijk, IEEE CoG 2019, has the win. A separate search gave its length and the draw."""
        won, drawn = printed = self.json("solve", "--game=5x6k4", "--game=8x8k6")["analyses"]
        self.assertEqual((won["value"], won["ends_in"], won["openings"][2][2]), ("A", 11, "A"))
        self.assertEqual({key: value for key, value in drawn.items() if value is not None},
                         {"game": "8x8k6", "value": "Draw", "openings": [["Draw"] * 8] * 8})
        self.assertEqual(self.json("report")["analyses"], printed)
        self.assertEqual(self.query("SELECT value, ends_in, positions, games FROM analyses"),
                         [("A", 11, None, None), ("Draw", None, None, None)])
        for form in "text", "markdown", "html":
            self.assertIn("A wins in 11 moves", self.everyply("report", "--format", form).stdout)

    def test_a_board_that_dominoes_pair_is_a_draw_after_every_opening(self):
        for game in "2x32k4", "3x21k4":
            analysis = self.analysis(game)
            self.assertEqual({analysis["value"], *sum(analysis["openings"], [])}, {"Draw"})

    def test_a_long_search_shows_its_work_and_stops_on_ctrl_c(self):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        process = self.start("solve", "--game", "8x8k5", stderr=terminal, env={"TERM": "xterm"})
        os.close(terminal)
        shown = b""
        while b"million steps" not in shown:
            shown += os.read(reader, 4096)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(timeout=5), 130)
        self.assertFalse((self.folder / "everyply.db").exists())

    def test_results_depend_on_neither_threads_nor_vectors(self):
        expected = self.analysis("3x6k4:misere", "--jobs", 1)
        self.assertEqual(self.analysis("3x6k4:misere", "--jobs", 7), expected)
        self.assertEqual(self.analysis("3x6k4:misere", "--jobs", 2, "--portable"), expected)

    def test_text_shows_the_analysis_in_80_columns(self):
        """In misère only the centre opening draws. Its split by value is from a separate program,
        and 6 * 10 and 2 * 25 + 10 are the only ways to pay 60."""
        games = ["tictactoe:misere", "1x18k3", "coins:25,10=60", "coins:1,1=40", "coins:4,6=7"]
        text = self.everyply("solve", *(f"--game={game}" for game in games)).stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        self.assertIn("\n  1  B wins    Draw  B wins\n", text)
        self.assertRegex(text, r"All +5,478 +898 +980 +3,600 +765 +549,945")
        self.assertRegex(text, r"B wins +58.5% +737/1260 +131,184")
        self.assertIn("The 2 takes (x,y) are (0,6) and (2,1).", " ".join(text.split()))
        self.assertRegex(text, r"\n  1 +\. +2,1 +2,1")
        self.assertIn("No take is ever possible", " ".join(text.split()))

    def test_a_game_that_cannot_be_solved_stops_all_before_any_work(self):
        message = self.refused("solve", "--game", "tictactoe", "--game", "6x6k4", "--lengths")
        self.assertIn("6x6k4 has 36 cells", message)
        self.assertFalse((self.folder / "everyply.db").exists())

    def test_too_little_memory_is_refused_with_both_figures(self):
        message = self.refused("solve", "--game", "5x5k4", "--memory", "100M", "--jobs", 2)
        needed = re.search(r"needs ([\d.]+) GB .* only 100 MB is available under --memory", message)
        self.assertLess(float(needed[1]), 7)
        self.assertIn("needs", self.refused("solve", "--game", "coins:1,1000=500000",
                                            "--max", 1000000, "--memory", "100M"))

    @unittest.skipIf(support.SANITIZED, "sanitizers need terabytes of address space")
    def test_rlimits_are_respected(self):
        for limit, name in (resource.RLIMIT_AS, "ulimit -v"), (resource.RLIMIT_DATA, "ulimit -d"):
            def restrict(limit=limit):
                resource.setrlimit(limit, (200 << 20, 200 << 20))
            self.assertIn(name, self.refused("solve", "--game", "5x5k4", preexec_fn=restrict))
            self.everyply("solve", "--game", "3x6k4", preexec_fn=restrict)

    @unittest.skipIf(support.SANITIZED, "sanitizers need terabytes of address space")
    def test_the_stacks_of_threads_count_against_rlimits(self):
        def restrict():
            resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))
            resource.setrlimit(resource.RLIMIT_DATA, (60 << 20, 60 << 20))
        self.assertIn("4x4k4 needs", self.refused("solve", "--game", "4x4k4", "--jobs", 8,
                                                  preexec_fn=restrict))

    @unittest.skipIf(support.SANITIZED, "sanitizers add memory of their own")
    def test_4x5_stays_within_its_estimate_and_64_mb(self):
        arguments = ["solve", "--game", "4x5k4", "--jobs", 2, "--no-store"]
        estimate = re.search(r"needs ([\d.]+) MB", self.refused(*arguments, "--memory", "1M"))
        process = self.start(*arguments)
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        self.assertLessEqual(usage.ru_maxrss / 1024, float(estimate[1]))
        self.assertLessEqual(float(estimate[1]), 64)

    def test_a_long_solve_shows_time_left_and_stops_on_ctrl_c(self):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        process = self.start("solve", "--game", "1x23k4", "--jobs", 1, "--portable",
                             stderr=terminal, env={"TERM": "xterm"})
        os.close(terminal)
        shown = b""
        while b" left " not in shown:
            shown += os.read(reader, 4096)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(timeout=5), 130)
        self.assertIn(b"%", shown)
        self.assertEqual(process.stdout.read(), "")
        self.assertFalse((self.folder / "everyply.db").exists())

    @support.slow
    @unittest.skipIf(support.SANITIZED, "too slow under sanitizers")
    def test_a_board_and_its_transpose_have_the_same_counts(self):
        wide, tall = self.analysis("3x7k4"), self.analysis("7x3k4")
        self.assertEqual(wide["plies"], tall["plies"])
        self.assertEqual(wide["openings"], [list(row) for row in zip(*tall["openings"])])


if __name__ == "__main__":
    support.main()
