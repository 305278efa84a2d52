"""judge, solve, play and enumerate with gravity. Expected values come from the minimax below."""
import functools
import json
import random

import judging
import support

SMALL = ("--game", "3x4k3:gravity")
CONNECT4 = ("--game", "connect4")

# This game of Connect Four fills the board without a line.
DRAWN = "121212212121343434434343565656656565777777"


class Rules:
    """A position is a tuple of columns, each a string of marks from the bottom."""

    def __init__(self, rows, columns, k):
        self.rows, self.columns, self.k = rows, columns, k
        self.solve = functools.cache(self.solve)

    def after(self, game, position=None):
        stacks = list(position or [""] * self.columns)
        for column in game:
            stacks[int(column) - 1] += "XO"[len("".join(stacks)) % 2]
        return tuple(stacks)

    def grid(self, position):
        return ["".join(stack.ljust(self.rows, ".")[height] for stack in position)
                for height in reversed(range(self.rows))]

    def result(self, position):
        marks = {(x, y): mark for x, stack in enumerate(position) for y, mark in enumerate(stack)}
        for (x, y), mark in marks.items():
            for dx, dy in (0, 1), (1, 0), (1, 1), (1, -1):
                if all(marks.get((x + i * dx, y + i * dy)) == mark for i in range(self.k)):
                    return "A" if mark == "X" else "B"
        return "Draw" if len(marks) == self.rows * self.columns else "Pending"

    def moves(self, position):
        return [column + 1 for column, stack in enumerate(position)
                if len(stack) < self.rows and self.result(position) == "Pending"]

    def solve(self, position):
        """The value, and the number of moves to the end."""
        mover = "AB"[len("".join(position)) % 2]
        options = [self.solve(self.after([column], position)) for column in self.moves(position)]
        if not options:
            return self.result(position), 0
        value, length = max(options, key=lambda option: (
            0 if option[0] == "Draw" else (100 - option[1]) * (1 if option[0] == mover else -1)))
        return value, length + 1

    def score(self, game):
        value, length = self.solve(self.after(game))
        marks = (len(game) + length + 1) // 2
        score = self.rows * self.columns // 2 + 1 - marks
        return 0 if value == "Draw" else score if value == "AB"[len(game) % 2] else -score

    def cells(self, game):
        return [[self.rows - 1 - game[:ply].count(column), int(column) - 1]
                for ply, column in enumerate(game)]

    def random_games(self, count, most=64):
        chance = random.Random(1)
        games = []
        while len(games) < count:
            game, length = "", chance.randint(1, most)
            while len(game) < length and self.moves(self.after(game)):
                game += str(chance.choice(self.moves(self.after(game))))
            games.append(game)
        return games


small, connect4 = Rules(3, 4, 3), Rules(6, 7, 4)
LATE = [DRAWN[:length] for length in range(33, 42)]
FINISHED = ["4455667", "1212121", "12121272", DRAWN]


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def uci(game):
    return ",".join("".join(stack.lower().ljust(6, "b") for stack in connect4.after(game)))


def flat(grid, marks):
    return ",".join(marks["XO.".index(mark)] for mark in "".join(grid))


class Reading(judging.Case):
    def test_columns_count_from_1_however_they_are_written(self):
        for text in "4455667", "4 4 5 5 6 6 7", "[4,4,5,5,6,6,7]", "d1 d2 e1 e2 f1 f2 g1":
            self.assertEqual(self.inputs(text, *CONNECT4), [connect4.cells("4455667")])
        self.assertEqual(self.inputs("2323232", *CONNECT4), [connect4.cells("2323232")])
        self.assertIn("columns counted from 1", self.said)
        self.assertEqual(self.inputs("2323232", *CONNECT4, "--base", 0),
                         [connect4.cells("3434343")])
        self.assertEqual(self.inputs("[0,1,0,1,0,1,0]", *CONNECT4), [connect4.cells("1212121")])
        self.assertIn("two ways", self.refusal("0101010\n6767676\n", *CONNECT4))

    def test_a_list_of_columns_that_fits_both_bases_is_refused(self):
        log = "game,column\n1,2\n1,2\n2,3\n2,1\n"
        for text in "[2,2,3]", "2 2 3", '{"moves": [2,2,3]}', "move1,move2\n1,1\n", log:
            self.assertIn("with --base 0", self.refusal(text, *SMALL))
        self.assertEqual(self.inputs("[2,2,3]", *SMALL, "--base", 0), [small.cells("334")])
        self.assertEqual(self.inputs("[2,2,3]\n[4]", *SMALL)[0], small.cells("223"))
        self.assertEqual(self.results("[1,2,1,2,1]", *SMALL), ["A"])
        self.assertIn("--base 0", self.refusal("[1,2,1,2,1,2,1]", *CONNECT4, "--mistakes"))

    def test_the_numbers_of_a_drawing_s_columns_are_no_game(self):
        grids = [connect4.grid(connect4.after(game)) for game in FINISHED]
        for marks, numbers in ("XO.", " 1 2 3 4 5 6 7\n"), ("120", "|0|1|2|3|4|5|6|\n"):
            drawings = [lines(f"|{flat([row], marks).replace(',', '|')}|" for row in grid)
                        for grid in grids]
            for form in "{0}{1}", "{0}{1}\n", "{1}{0}", "{1}{0}\n", "{1}{0}{1}\n":
                text = "".join(form.format(drawing, numbers) for drawing in drawings)
                self.assertEqual(self.inputs(text, *CONNECT4), grids, text)

    def test_rows_and_columns_beside_them_count_from_0(self):
        cells = connect4.cells("2323232")
        cases = self.json("judge", *CONNECT4, "2323232", json.dumps(cells))["judgements"]
        self.assertEqual([case["input"] for case in cases], [cells, cells])

    def test_a_log_has_a_column_to_a_row(self):
        log = "game,column\n" + lines(f"{n},{c}" for n, game in enumerate(FINISHED) for c in game)
        self.assertEqual(self.inputs(log, *CONNECT4), list(map(connect4.cells, FINISHED)))

    def test_what_gravity_forbids_is_named(self):
        for case, reason in (("1111", "move 4, column 1, is in a full column"),
                             ("125", "column 5, is off"),
                             ("[[0,1]]", "--order"),
                             ("..../X.../....", "has an empty cell below it"),
                             ("XO../..../....", "--order"),
                             ("..../X.../O...", "no order of play")):
            judged, = self.json("judge", *SMALL, case, status=1)["judgements"]
            self.assertIn(reason, judged["reason"])

    def test_a_file_may_be_upside_down(self):
        grids = [connect4.grid(connect4.after(game)) for game in FINISHED]
        text = lines(json.dumps(grid[::-1]) for grid in grids)
        self.assertEqual(self.inputs(text, *CONNECT4), grids)
        self.assertIn("Rows go from the bottom", self.said)

    def test_uci_goes_column_by_column(self):
        games = [game for game in LATE if len(game) % 2 == 0]
        words = {"A": "win", "B": "loss", "Draw": "draw"}
        rows = [f"{uci(game)},{words[connect4.solve(connect4.after(game))[0]]}" for game in games]
        grids = [connect4.grid(connect4.after(game)) for game in games]
        names = [f"{letter}{row}" for letter in "abcdefg" for row in range(1, 7)]
        arff = ("@relation c\n" + lines(f"@attribute {name} {{x,o,b}}" for name in names)
                + "@attribute class {win,loss,draw}\n@data\n")
        for head, column in ("", 43), (",".join(names) + ",class\n", "class"), (arff, "class"):
            self.assertEqual(self.inputs(head + lines(rows), *CONNECT4, "--expect-value", column),
                             grids)
        self.assertEqual(self.results(uci("4455667"), *CONNECT4), ["A"])
        wrong = f"{uci(games[-1])},loss"
        self.assertFalse(self.judge(wrong, *CONNECT4, "--expect-value", 43,
                                    status=1)[0]["label_agrees"])
        self.assertIn("--expect-value 43", self.refusal(wrong, *CONNECT4, "--expect", 43))
        self.assertIn("first player or for the side to move",
                      self.refusal(f"{uci(DRAWN[:39])},win", *CONNECT4, "--expect-value", 43))

    def test_in_kaggle_s_games_either_side_starts(self):
        header = ",".join(f"pos_{cell + 1:02}" for cell in range(42)) + ",winner\n"
        rows = []
        for marks in ("1.0", "-1.0", "0.0"), ("-1.0", "1.0", "0.0"):
            for game in FINISHED:
                winner = marks[("A", "B", "Draw").index(connect4.result(connect4.after(game)))]
                rows.append(f"{flat(connect4.grid(connect4.after(game)), marks)},{winner}")
        self.assertEqual(self.results(header + lines(rows), *CONNECT4, "--expect", "winner"),
                         ["A", "A", "B", "Draw", "B", "B", "A", "Draw"])
        self.assertEqual(self.results(lines(rows), *CONNECT4, "--expect", 43),
                         ["A", "A", "B", "Draw", "B", "B", "A", "Draw"])
        self.judge(header + rows[0][:-3] + "-1.0", *CONNECT4, "--expect", "winner", status=1)

    def test_connectx_is_a_flat_list(self):
        grid = connect4.grid(connect4.after(DRAWN[:39]))
        self.assertEqual(self.inputs(f"[{flat(grid, '120')}]", *CONNECT4), [grid])

    def test_the_stacks_may_show_who_started(self):
        cases = self.judge("..../X.../O...\n..../..../XO..\n", *SMALL, "--first", "either")
        exchanged = {"A": "B", "B": "A", "Draw": "Draw"}[small.solve(small.after("11"))[0]]
        self.assertEqual([case["value"] for case in cases], [exchanged, None])

    def test_connect_four_is_suggested_where_it_was_not_asked_for(self):
        self.write("a.txt", "44455 3\n4453 -1\n7415 2\n")
        self.write("b.txt", f"{uci('44')},win\n")
        self.write("c.txt", "|.|.|.|.|.|.|.|\n" * 5 + "|.|.|.|X|O|.|.|\n")
        for words in (("judge", "4453"), ("judge", "--file", "c.txt"),
                      ("judge", "--file", "a.txt"), ("judge", "--file", "b.txt"),
                      ("play", "--game", "6x7k4"), ("solve", "--game", "connect-4"),
                      ("enumerate", "--game", "7x6k4", "--sample", 1)):
            self.assertIn("--game connect4", " ".join(self.start(*words).communicate()[1].split()))
        self.assertNotIn("connect4", self.everyply("judge", "1 5 9 3", "1 5 5", status=1).stderr)


class Judging(judging.Case):
    def test_every_move_has_its_value_and_length(self):
        games = small.random_games(300, most=8)
        text = lines(games + ["1111"])
        cases = self.judge(text, *SMALL, "--jobs", 3, status=1)
        self.assertEqual(cases, self.judge(text, *SMALL, "--jobs", 1, status=1))
        for game, case in zip(games, cases):
            expected = []
            for column in small.moves(small.after(game)):
                value, length = small.solve(small.after(f"{game}{column}"))
                expected.append({"move": small.cells(f"{game}{column}")[-1], "value": value,
                                 "ends_in": None if value == "Draw" else length + 1})
            self.assertCountEqual(case["moves"], expected)

    def test_no_moves_gives_only_the_position(self):
        for case, game, length in ("XX./OO./...", (), 1), ("2233", SMALL, 1):
            judged, = self.json("judge", *game, case, "--no-moves")["judgements"]
            self.assertEqual([judged[key] for key in ("value", "ends_in", "moves", "best_moves")],
                             ["A", length, None, None])

    def test_scores_are_checked_exactly(self):
        games = small.random_games(40, most=7)
        for slip, status in (0, 0), (1, 1):
            cases = self.judge(lines(f"{game} {small.score(game) + slip}" for game in games),
                               *SMALL, "--expect-value", 2, "--no-moves", status=status)
            self.assertEqual([case["input"] for case in cases], list(map(small.cells, games)))
            self.assertEqual({case["label_agrees"] for case in cases}, {not slip})

    def test_small_numbers_are_values_for_the_mover_or_are_refused(self):
        games = small.random_games(20, most=5)
        rows = lines(f"{game},{max(-1, min(1, small.score(game)))}" for game in games)
        self.judge("moves,score\n" + rows, *SMALL, "--expect-value", "score")
        self.assertIn("by sign alone", self.said)
        self.assertIn("first player or for the side to move",
                      self.refusal("moves,value\n" + rows, *SMALL, "--expect-value", "value"))

    def test_a_chosen_move_is_a_column(self):
        choices = [(game, column) for game in ("22", "111", "2312") for column in range(1, 5)]
        cases = self.judge("moves,move\n" + lines(f"{game},{column}" for game, column in choices),
                           *SMALL, "--move", "move", "--no-moves", status=1)
        self.assertEqual([case["move_keeps_value"] for case in cases], [
            column in small.moves(small.after(game))
            and small.solve(small.after(f"{game}{column}"))[0] == small.solve(small.after(game))[0]
            for game, column in choices])

    def test_a_move_into_a_full_column_does_not_choose_the_base(self):
        text = "board,move\n.X../.O../.X..,1\n"
        self.assertIn("two ways", self.refusal(text, *SMALL, "--move", "move"))
        judged, = self.judge(text, *SMALL, "--move", "move", "--base", 0, status=1)
        self.assertFalse(judged["move_keeps_value"])

    def test_mistakes_change_the_value(self):
        games = small.random_games(30)
        for game, case in zip(games, self.judge(lines(games), *SMALL, "--mistakes")):
            values = [small.solve(small.after(game[:ply]))[0] for ply in range(len(game) + 1)]
            self.assertEqual(case["mistakes"], [
                {"ply": ply + 1, "move": cell, "before": values[ply], "after": values[ply + 1]}
                for ply, cell in enumerate(small.cells(game)) if values[ply] != values[ply + 1]])

    def test_only_legal_moves_are_drawn(self):
        text = self.everyply("judge", *SMALL, "2233").stdout
        self.assertIn("2233: Pending", text)
        self.assertIn("Best moves: columns 1", text)
        self.assertRegex(text, r"2 \| +\| +O +\| +O +\| +\|\n")
        self.assertRegex(text, r"3 \| +win 1 +\| +X +\| +X +\| +win 1 +\|\n")


class OtherCommands(support.Case):
    def test_solve_gives_each_column_and_stores_it(self):
        value, length = small.solve(small.after(""))
        openings = [small.solve(small.after([column]))[0] for column in range(1, 5)]
        analysis, = self.json("solve", *SMALL)["analyses"]
        self.assertEqual([analysis[key] for key in ("value", "ends_in", "positions")],
                         [value, length, None])
        self.assertEqual(analysis["openings"][-1], openings)
        self.assertEqual(self.json("report")["analyses"], [analysis])
        text = self.everyply("report", "--format", "markdown").stdout
        self.assertIn("| Value | " + " | ".join(
            name if name == "Draw" else f"{name} wins" for name in openings), text)
        self.assertNotIn("?", text)

    def test_play_takes_columns(self):
        text = self.everyply("play", *CONNECT4, "--as", "both",
                             stdin=lines("1111111") + "8\n2 3\n" + lines("2323232")).stdout
        self.assertIn("Column 1 is full.", text)
        self.assertEqual(text.count("Type a column from 1 to 7"), 2)
        self.assertTrue(text.endswith("X wins.\n"))

    def test_the_computer_wins_a_won_game(self):
        self.assertEqual(small.solve(small.after(""))[0], "A")
        for seed in range(4):
            text = self.everyply("play", *SMALL, "--as", "O", "--seed", seed,
                                 stdin="hint\n" + lines("2341"[seed:] + "1234" * 6)).stdout
            self.assertIn("Thinking...\nX plays column ", text)
            self.assertIn("Hint: play column ", text)
            self.assertTrue(text.endswith("X wins.\n"))

    def test_enumerate_lists_what_play_can_reach(self):
        rules, game = Rules(2, 4, 3), ("--game", "2x4k3:gravity")
        games = [""]
        for earlier in games:
            games += [f"{earlier}{column}" for column in rules.moves(rules.after(earlier))]
        cases = self.json("enumerate", *game)["cases"]
        self.assertCountEqual([str([case["input"], case["result"]]) for case in cases], [
            str([rules.cells(game), rules.result(rules.after(game))]) for game in games[1:]])
        cases = self.json("enumerate", *game, "--what", "positions")["cases"]
        self.assertCountEqual([(case["input"], case["value"]) for case in cases], [
            (rules.grid(position), rules.solve(position)[0])
            for position in set(map(rules.after, games))])
        for what in "sequences", "games", "positions":
            self.assertIn("--sample", self.refused("enumerate", *CONNECT4, "--what", what))

    def test_samples_are_legal_and_labelled(self):
        options = "--sample", 150, "--seed", 1, "--what"
        for case in self.json("enumerate", *CONNECT4, *options, "games")["cases"]:
            game = "".join(str(column + 1) for _, column in case["input"])
            self.assertEqual(case["input"], connect4.cells(game))
            self.assertEqual(case["result"], connect4.result(connect4.after(game)))
        for case in self.json("enumerate", *SMALL, *options, "positions")["cases"]:
            position = tuple("".join(column[::-1]).rstrip(".") for column in zip(*case["input"]))
            self.assertEqual(case["value"], small.solve(position)[0])


if __name__ == "__main__":
    support.main()
