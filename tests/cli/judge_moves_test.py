"""Whose turn it is, and the checks of chosen moves, of games' moves and of value labels.

The expected values come from `value`, a minimax that knows nothing of who started.
"""
import csv
import functools
import io
import itertools
import random

import judging
import support
from judging import OTHER, result_of


@functools.lru_cache(None)
def value(board, mover):
    if result_of(board) != "Pending":
        return result_of(board)
    values = {value(judging.after(board, cell, mover), OTHER[mover])
              for cell in range(9) if board[cell] == "."}
    return next(v for v in (("A", "Draw", "B") if mover == "X" else ("B", "Draw", "A"))
                if v in values)


@functools.lru_cache(None)
def positions():
    """Every board, with its mover, that play reaches when either side starts."""
    found, ply = [], {("." * 9, "X"), ("." * 9, "O")}
    while ply:
        found += sorted(ply)
        ply = {(judging.after(board, cell, mover), OTHER[mover]) for board, mover in ply
               for cell in range(9) if board[cell] == "." and result_of(board) == "Pending"}
    return found


class Turns(judging.Case):
    def values(self, content, *options, status=0):
        return [case["value"] for case in self.judge(content, *options, status=status)]

    def test_every_position_of_either_starter(self):
        text = "board,to_move\n" + "".join(f"{b},{mover}\n" for b, mover in positions())
        self.assertEqual([(case["result"], case["value"]) for case in self.judge(text)],
                         [(result_of(b), value(b, mover)) for b, mover in positions()])
        self.assertIn("Column to_move says who is to move", self.said)

    def test_every_board_is_valid_just_if_play_reaches_it(self):
        boards = ["".join(cells) for cells in itertools.product("XO.", repeat=9)]
        reached = {board for board, _ in positions()}
        out = self.everyply("judge", "--file", self.write("cases", "\n".join(boards)),
                            "--first", "either", status=1).stdout
        results = [line.split()[1] for line in out.splitlines()[1:1 + len(boards)]]
        self.assertEqual({b for b, result in zip(boards, results) if result != "Invalid"}, reached)

    def test_arguments(self):
        for options, case, expected in (
                (["--turn", "O"], "XX./OO./...", ("Pending", "B", 1)),
                (["--first", "O"], "XX./OO./...", ("Pending", "B", 1)),
                (["--turn", "x"], "XX./OO./...", ("Pending", "A", 1)),
                (["--first", "either"], "XX./OO./...", ("Pending", None, None)),
                (["--first", "either"], "OO./X../...", ("Pending", "B", 4)),
                (["--turn", "X"], "XXX/OO./...", ("A", "A", None)),
                (["--first", "O"], "0 3 1 4 2", ("B", "B", None)),
                (["--first", "O", "--game", "3x3:misere"], "0 3 1 4 2", ("A", "A", None))):
            (got,) = self.json("judge", case, *options)["judgements"]
            self.assertEqual((got["result"], got["value"], got["ends_in"]), expected, options)
        self.assertIn("gives B (O)", self.everyply("judge", "XX./OO./...", "--turn", "O").stdout)
        self.assertIn("after B won",
                      self.everyply("judge", "0 3 1 4 2 5", "--first", "O", status=1).stdout)

    def test_the_assumption_is_stated(self):
        self.assertEqual(self.values("O........\nX........\n", status=1), [None, "Draw"])
        self.assertIn("X is taken to have started; see --first and --turn. 1 board is legal only "
                      "if O started", self.said)
        self.judge("board,player\nXX.OO....,O\n")
        self.assertIn("Column player is not used; --turn", self.said)

    def test_sides_as_numbers(self):
        for row in "1 1 0 -1 -1 0 0 0 0,-1", "110220000,2", "XX.OO....,2":
            self.assertEqual(self.values(f"board,who\n{row}\n", "--turn", "who"), ["B"], row)
        self.assertEqual(self.values("XX.OO....,O\n", "--turn", "last"), ["B"])

    def test_a_turn_that_is_missing_or_impossible(self):
        cases = self.judge("board,next\nXX.OO....,\nX........,X\nX........,\n", status=1)
        self.assertEqual([(case["result"], case["value"]) for case in cases],
                         [("Pending", None), ("Invalid", None), ("Pending", "Draw")])
        self.assertIn("--turn", cases[0]["reason"])
        self.assertEqual(cases[1]["reason"], "X cannot be to move with 1 X and 0 O")

    def test_a_column_named_turn_that_is_something_else(self):
        for rows in ("XX.OO....,5\nX........,2\n", "XX.OO....,0\nX........,1\n",
                     "XX.OO....,2\nX........,1\n", "XX.OO....,O\n" + "X........,X\n" * 4):
            self.assertEqual(self.values("board,turn\n" + rows)[:2], ["A", "Draw"], rows)
            self.assertIn("Column turn is not used", self.said)

    def test_refusals(self):
        self.assertIn("X or O", self.refusal("board,n\nXX.OO....,5\n", "--turn", "n"))
        self.assertIn("X or O", self.refused("judge", "X........", "--turn", "next"))
        self.assertIn("--first", self.refused("judge", "0 4", "--turn", "O"))
        self.assertIn("who has won", self.refused("judge", "0 3 1 4 2", "--first", "either"))
        self.assertIn("for boards", self.refused("judge", "--game", "coins", "2,7", "--first", "O"))


class ChosenMoves(judging.Case):
    def keeps(self, content, *options, status=0):
        return [case["move_keeps_value"] for case in self.judge(content, *options, status=status)]

    def test_random_moves(self):
        choose = random.Random(1).choice
        rows = [(board, mover, choose([cell for cell in range(9) if board[cell] == "."]))
                for board, mover in positions()[::7] if result_of(board) == "Pending"]
        changes = [(mover, value(board, mover), value(judging.after(board, cell, mover),
                                                      OTHER[mover])) for board, mover, cell in rows]
        text = "board,turn,m\n" + "".join(f"{b},{mover},{cell + 1}\n" for b, mover, cell in rows)
        self.assertEqual(self.keeps(text, "--move", "m", status=1),
                         [before == after for _, before, after in changes])
        for side, win, loss in ("X", "A", "B"), ("O", "B", "A"):
            own = [(before, after) for mover, before, after in changes if mover == side]
            losing = sum(after == loss != before for before, after in own)
            given_up = sum(before == win != after for before, after in own)
            self.assertIn(f"({side}): {len(own):,} moves checked, {losing:,} losing, "
                          f"{given_up:,} wins given up", self.said)
        self.assertEqual(self.said.count("turns a win into a loss"), 5)

    def test_the_mover_is_one(self):
        cases = self.judge(judging.form("mover-is-one.csv"), "--turn", "X", "--marks", "1,-1,0",
                           "--move", "action")
        self.assertEqual([(case["value"], case["move_keeps_value"]) for case in cases],
                         [("Draw", True)] * 5)

    def test_notations(self):
        for text, column in (('board,m\nX........,"[1, 1]"\n', "m"),
                             ("board,m\nX........,b2\n", "m"),
                             ("board,r,c\nX........,1,1\n", "r,c"), ("X........ 4\n", "last"),
                             ("1,0,0,0,0,0,0,0,0,4\n", "10"), ('{"X........": 4}', "value")):
            self.assertEqual(self.keeps(text, "--move", column, "--base", 0), [True], text)

    def test_illegal_missing_and_needless_moves(self):
        text = "board,m\nX........,4\nX........,0\nX........,\nXXXOO....,-1\n.........,0\n"
        self.assertEqual(self.keeps(text, "--move", "m", status=1), [True, False, None, None, True])
        self.assertIn("Illegal moves: line 3. Missing moves: line 4.", self.said)

    def test_a_base_that_decides_the_verdict_is_not_guessed(self):
        self.assertIn("--base 1", self.refusal("board,m\nX........,4\n", "--move", "m"))
        self.assertEqual(self.keeps("board,m\nX........,8\n", "--move", "m", status=1), [False])
        self.assertIn("single moves", self.refusal("board,m\nX........,ok\n", "--move", "m"))


class Mistakes(judging.Case):
    def test_random_games(self):
        chance = random.Random(2)
        for first in "XO":
            games = [judging.random_game(chance, first) for _ in range(200)]
            text = "".join(f"{game}\n" for game in games)
            cases = self.judge(text, "--mistakes", "--first", first)
            for game, case in zip(games, cases):
                values = [value(judging.board_of(game[:ply], first), (first, OTHER[first])[ply % 2])
                          for ply in range(len(game) + 1)]
                self.assertEqual(case["mistakes"], [
                    {"ply": ply + 1, "move": list(divmod(cell, 3)), "before": values[ply],
                     "after": values[ply + 1]}
                    for ply, cell in enumerate(game) if values[ply] != values[ply + 1]])
            self.assertEqual(len(cases), len(games))

    def test_text_and_csv(self):
        self.assertIn("Move 2: O's [0,1] turns a draw into a loss.",
                      self.everyply("judge", "0 1", "--mistakes").stdout)
        out = self.everyply("judge", "0 4", "0 0", "--mistakes", "--format", "csv", status=1).stdout
        self.assertEqual([row["mistakes"] for row in csv.DictReader(io.StringIO(out))], ["[]", ""])

    @support.slow
    def test_moves_that_cannot_be_solved_are_not_called_right(self):
        (case,) = self.judge("0 63\n", "--game", "8x8k5", "--mistakes")
        self.assertIsNone(case["mistakes"])
        self.assertIn("Not checked: 2 moves", self.said)

    def test_boards_have_none(self):
        self.assertIn("--move", self.refused("judge", "X........", "--mistakes"))


class ValueLabels(judging.Case):
    def test_labels(self):
        text = judging.form("value-labels.csv").rstrip() + "\nXO.......,Draw\nXO.......,win\n"
        cases = self.judge(text, "--expect-value", "value", status=1)
        self.assertEqual([case["label_agrees"] for case in cases], [True, True, False, False])
        self.assertIn("Value labels: 2 right, 1 wrong. Wrong value labels: line 4.", self.said)
        self.assertIn("no labels", self.refusal("board,v\nX........,0\n", "--expect-value", "v"))


if __name__ == "__main__":
    support.main()
