"""The Python module on lists of moves, against plain minimax. library_test.py runs this."""
import copy
import functools
import os
import pickle
import signal
import threading
import unittest

import everyply


def every_position(rows, columns, k, gravity, misere):
    """Gives a game that leads to each position, with the Evaluation that the rules give it."""
    lines = [{(row + i * down, column + i * across) for i in range(k)}
             for row in range(rows) for column in range(columns)
             for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))]
    cells = [(row, column) for row in range(rows) for column in range(columns)]

    def legal(taken):
        return {column if gravity else row * columns + column: (row, column)
                for row, column in cells if (row, column) not in taken
                and (not gravity or row == rows - 1 or (row + 1, column) in taken)}

    @functools.cache
    def solve(own, other):
        if any(line <= other for line in lines):
            a_won = (len(other) > len(own)) != misere
            return everyply.Evaluation("A" if a_won else "B", 1 if misere else -1, 0, {}, {})
        after = {move: solve(other, own | {cell}) for move, cell in legal(own | other).items()}
        if not after:
            return everyply.Evaluation("Draw", 0, 0, {}, {})
        values = {move: -child.value for move, child in after.items()}
        lengths = {move: child.length + 1 if child.value else 0 for move, child in after.items()}
        best = max(after, key=lambda move: (values[move], -values[move] * lengths[move]))
        return everyply.Evaluation("Pending", values[best], lengths[best], values, lengths)

    ply = {(frozenset(), frozenset()): []}
    while ply:
        yield from ((moves, solve(*position)) for position, moves in ply.items())
        ply = {(other, own | {cell}): moves + [move] for (own, other), moves in ply.items()
               if solve(own, other).move_values for move, cell in legal(own | other).items()}


class ListsTest(unittest.TestCase):
    def test_every_position_of_small_games(self):
        for name, *rules in [("tictactoe", 3, 3, 3, False, False),
                             ("2x4k3:misere", 2, 4, 3, False, True),
                             ("3x4k3:gravity", 3, 4, 3, True, False),
                             ("3x3k3:gravity:misere", 3, 3, 3, True, True)]:
            games, right = zip(*every_position(*rules))
            with self.subTest(name), everyply.Solver(name) as solver:
                for game, got, expected in zip(games, solver.evaluate_many(games), right):
                    self.assertEqual(got, expected, game)
                self.assertEqual(solver.evaluate_many(games, moves=False, lengths=False)[:],
                                 [(each.result, each.value, None, {}, {}) for each in right])
                self.assertEqual(solver.why_unproved, "")

    def test_each_way_to_write_a_game(self):
        solver = everyply.Solver("4x5k4:gravity")
        games = "1212123", [0, 1, 0, 1, 0, 1, 2], [(3, 0), (3, 1), (2, 0), (2, 1), [1, 0], 1, 2]
        for evaluation in [*solver.evaluate_many(games), solver.evaluate(games[0])]:
            self.assertEqual(evaluation[:3], ("Pending", 1, 1))
        self.assertEqual(everyply.Solver("tictactoe").evaluate([[0, 0], [0, 1]])[1:3], (1, 5))
        self.assertEqual(len(solver.evaluate_many([])), 0)

    def test_bad_input_is_an_error_that_names_the_cause(self):
        for game, moves, cause in [
                ("chess", [], "unknown game"), ("coins", [], "solves boards"),
                ("3x3\0k2", [], "cannot open"),
                ("3x3", [4, 4], "move 2, cell 4, repeats"), ("3x3", [9], "off the 3x3 board"),
                ("3x3", [-1], "off the"), ("3x3", [1 << 32], "small integer"),
                ("3x3", [0.5], "small integer"), ("3x3", [(0, 3)], "not a row and a column"),
                ("3x3", [0, 3, 1, 4, 2, 5], "after A won"), ("3x3", "15", "with gravity"),
                ("3x3", {0, 1}, "a list or a string"), ("1x2k2", [0, 1, 0], "board is full"),
                ("connect4", "4444444", "full column"), ("connect4", "8", "off the 6x7"),
                ("connect4", "404", "columns from 1"), ("connect4", [(0, 3)], "lowest empty"),
                ("4x10k4:gravity", "11", "at most 9")]:
            with self.subTest(cause), self.assertRaisesRegex(everyply.Error, cause):
                everyply.Solver(game).evaluate(moves)
        with everyply.Solver("connect4") as solver:
            self.assertRaisesRegex(everyply.Error, "position 1: ", solver.evaluate_many, ["", "9"])
            self.assertRaisesRegex(everyply.Error, "one position", solver.evaluate_many, "4453")
        self.assertRaisesRegex(everyply.Error, "not open", solver.evaluate, "")

    def test_a_copy_is_a_solver_of_its_own(self):
        solver = everyply.Solver("3x3k3:misere")
        copy.copy(solver).close()
        for each in solver, pickle.loads(pickle.dumps(solver)):
            self.assertEqual(each.evaluate([0]).value, 1)

    def test_what_is_not_proved_is_none(self):
        solver = everyply.Solver("8x8k5", memory=1 << 20)
        unproved = dict.fromkeys(range(64))
        self.assertEqual(solver.evaluate([]), ("Pending", None, None, unproved, unproved))
        self.assertIn("memory", solver.why_unproved)

    def test_ctrl_c_stops_endless_work_and_leaves_the_solver_usable(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for game, won in ("8x8k5", [0, 8, 1, 9, 2, 10, 3, 11, 4]), ("7x8k4:gravity", "1212121"):
            solver = everyply.Solver(game, deep=True, memory=64 << 20)
            for _ in range(2):
                with self.assertRaises(KeyboardInterrupt):
                    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
                    solver.evaluate([])
                self.assertEqual(solver.evaluate(won).result, "A")


if __name__ == "__main__":
    unittest.main()
