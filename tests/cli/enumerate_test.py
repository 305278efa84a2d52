"""`enumerate`: the published counts, the order, and reading it all back."""
import collections
import csv
import io
import json
import signal
import unittest

import judging
import support

FORMATS = "text", "csv", "jsonl", "json"


class Enumerate(judging.Case):
    def lines(self, *options):
        return self.everyply("enumerate", *options).stdout.splitlines()

    def results_of(self, *options):
        return collections.Counter(line.split()[1] for line in self.lines(*options))

    def test_published_counts(self):
        """The finished boards are the 958 of the UCI tic-tac-toe endgame data (Aha, 1991). By the
        rules Alice wins where min(x, y // 4) is odd."""
        finished = {"A": 131184, "B": 77904, "Draw": 46080}  # OEIS A061526 to A061529
        self.assertEqual(self.results_of(), {**finished, "Pending": 294777})
        self.assertEqual(self.results_of("--what", "games"), finished)
        self.assertEqual(self.results_of("--what", "positions"),
                         {"A": 626, "B": 316, "Draw": 16, "Pending": 4520})
        self.assertEqual(self.results_of("--what", "pairs"), {"Alice": 4936, "Bob": 5064})

    def test_unique(self):
        """The positions are the sum of OEIS A008907. No game is its own image under a symmetry."""
        self.assertEqual(len(self.lines("--what", "positions", "--unique")), 765)
        self.assertEqual(len(self.lines("--what", "games", "--unique")), 255168 // 8)

    def test_positions_have_values_and_best_moves(self):
        """Two independent programs agree on the split by value."""
        document = self.json("enumerate", "--what", "positions")
        self.assertEqual(document["format"], 1)
        cases = document["cases"]
        self.assertEqual(collections.Counter(case["value"] for case in cases),
                         {"A": 2936, "Draw": 1068, "B": 1474})
        # Any reply to a corner but the centre is met by a threat, a fork and a line.
        moves = [{"move": [row, column], "value": "A", "ends_in": 6}
                 for row in range(3) for column in range(3)][1:]
        moves[3].update(value="Draw", ends_in=None)
        self.assertEqual(cases[1], {"input": ["X..", "...", "..."], "result": "Pending",
                                    "value": "Draw", "best_moves": [[1, 1]], "ends_in": None,
                                    "moves": moves})

    def test_order(self):
        def inputs(*options):
            return [case["input"] for case in self.json("enumerate", *options)["cases"]]

        def rank(board):
            cells = "".join(board)
            return 9 - cells.count("."), *(sum(1 << i for i in range(9) if cells[i] == mark)
                                           for mark in "XO")

        sequences = inputs("--game", "2x3k3")
        self.assertEqual(sequences, sorted(sequences))
        boards = inputs("--what", "positions")
        self.assertEqual(boards, sorted(boards, key=rank))
        self.assertEqual(inputs("--game", "coins", "--max", 2), [[1, 1], [1, 2], [2, 1], [2, 2]])

    def test_csv_and_json_lines_hold_what_json_does(self):
        options = "--what", "positions", "--unique", "--format"
        cases = self.json("enumerate", *options[:-1])["cases"]
        self.assertEqual([json.loads(line) for line in self.lines(*options, "jsonl")], cases)
        rows = csv.DictReader(io.StringIO(self.everyply("enumerate", *options, "csv").stdout))
        self.assertEqual([{key: text if key in ("result", "value") else json.loads(text or "null")
                           for key, text in row.items()} for row in rows], cases)

    def sample(self, game, what, count, *options):
        return self.json("enumerate", "--game", game, "--what", what, "--sample", count,
                         *options)["cases"]

    def test_a_seed_gives_the_same_sample_and_judge_agrees_with_it(self):
        for what in "positions", "games", "sequences":
            cases = self.sample("4x5k4", what, 40, "--seed", 1)
            self.assertEqual(len({str(case["input"]) for case in cases}), 40)
            self.assertEqual(self.sample("4x5k4", what, 9, "--seed", 1, "--jobs", 1), cases[:9])
            self.assertNotEqual(self.sample("4x5k4", what, 9, "--seed", 2), cases[:9])
            judged = self.judge("".join(json.dumps(case) + "\n" for case in cases[::-1]),
                                "--game", "4x5k4")
            self.assertEqual([{key: case[key] for key in cases[0]} for case in judged], cases[::-1])
            pending = {case["result"] == "Pending" for case in cases}
            self.assertEqual(pending, {"positions": {True}, "games": {False}}.get(what, pending))

    def test_a_sample_without_a_seed_names_one(self):
        first = self.everyply("enumerate", "--sample", 5)
        again = self.everyply("enumerate", "--sample", 5, *first.stderr.split()[:2])
        self.assertEqual(again.stdout, first.stdout)

    def test_a_sample_may_be_larger_than_the_game(self):
        cases = self.sample("2x2k2", "positions", 100, "--seed", 1)
        self.assertEqual(len(cases), 100)
        self.assertEqual(len({str(case["input"]) for case in cases}), 1 + 4 + 4 * 3)

    def test_what_a_sample_leaves_unsolved_is_null_and_counted(self):
        result = self.everyply("enumerate", "--game", "8x8k4", "--what", "positions", "--sample", 1,
                               "--seed", 1, "--memory", "1M", "--format", "jsonl")
        case = json.loads(result.stdout)
        self.assertEqual({case["value"], case["best_moves"], case["moves"][0]["value"]}, {None})
        self.assertIn("1 of 1 positions", result.stderr)

    @unittest.skipIf(support.SANITIZED, "too slow under sanitizers")
    def test_text_gives_no_partial_list_of_best_moves(self):
        options = "--game", "8x8k4", "--what", "positions", "--sample", 1, "--seed", 14
        [case] = self.json("enumerate", *options)["cases"]
        values = [move["value"] for move in case["moves"]]
        self.assertIn(None, values)
        self.assertEqual(len(case["best_moves"]), values.count(case["value"]))
        self.assertEqual(self.lines(*options)[0].split()[2:], [case["value"], "best=null"])

    def test_judge_reads_everything_back(self):
        for game, what in (("2x3k3", "sequences"), ("3x2k2", "sequences"), ("2x3k2", "games"),
                           ("tictactoe", "positions"), ("3x2k2:misere", "positions"),
                           ("coins", "pairs")):
            options = "enumerate", "--game", game, "--what", what
            cases = self.json(*options)["cases"]
            for form in FORMATS:
                with self.subTest(game=game, what=what, form=form):
                    text = self.everyply(*options, "--format", form).stdout
                    judged = self.judge(text, "--game", game, "--expect",
                                        2 if form == "text" else "result")
                    self.assertTrue([{key: case[key] for key in cases[0]}
                                     for case in judged] == cases)
                    self.assertTrue(all(case["label_agrees"] for case in judged))

    @support.slow
    @support.slow
    def test_judge_reads_every_sequence_back(self):
        for form in FORMATS[:3]:
            self.everyply("enumerate", "--format", form, "--output", "all")
            self.everyply("judge", "--file", "all", "--output", "judged", "--expect",
                          "last" if form == "text" else "result")
            self.assertEqual((self.folder / "judged").read_text().splitlines()[-2:],
                             ["549,945 cases: 131,184 A, 77,904 B, 46,080 Draw, 294,777 Pending.",
                              "Labels: 549,945 right, 0 wrong."])

    def test_a_closed_pipe_ends_it_quietly(self):
        process = self.start("enumerate", "--game", "5x5k4")
        self.assertEqual(process.stdout.readline(), "[[0,0]] Pending\n")
        process.stdout.close()
        self.assertEqual((process.wait(60), process.stderr.read()), (0, ""))

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            result = self.everyply("enumerate", "--game", "5x5k4", stdout=full, status=2)
        self.assertIn("No space left", result.stderr)

    def test_interrupt(self):
        process = self.start("enumerate", "--game", "5x5k4")
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
        self.assertEqual(process.returncode, 130)

    def test_usage(self):
        self.assertIn("--what pairs", self.refused("enumerate", "--game", "coins", "--what=games"))
        self.assertIn("symmetry", self.refused("enumerate", "--what", "pairs", "--unique"))
        self.assertIn("--sample", self.refused("enumerate", "--seed", 5))
        self.assertIn("--unique", self.refused("enumerate", "--sample", 5, "--unique"))
        self.assertIn("--max", self.refused("enumerate", "--max", 5))
        self.assertIn("up to 16", self.refused("enumerate", "--game", "5x5", "--what", "positions"))


if __name__ == "__main__":
    support.main()
