"""The Python module on NumPy's arrays. library_test.py runs this."""
import unittest

import numpy as np

import everyply
from lists import every_position


class ArraysTest(unittest.TestCase):
    def test_every_board_of_tictactoe_in_any_layout(self):
        games, right = zip(*every_position(3, 3, 3, False, False))
        boards = np.zeros((5478, 9), int)
        for board, moves in zip(boards, games):
            board[moves[0::2]], board[moves[1::2]] = 1, -1
        expected = ([everyply.RESULTS.index(each.result) for each in right],
                    [each.value for each in right], [each.length for each in right],
                    [[each.move_values.get(cell, -np.inf) for cell in range(9)] for each in right],
                    [[each.move_lengths.get(cell, 0) for cell in range(9)] for each in right])
        solver = everyply.Solver("tictactoe")
        for given in (boards, (boards % 3).astype("uint8").reshape(-1, 3, 3),
                      np.asfortranarray(boards, "float32")):
            for got, wanted in zip(solver.evaluate_many(given), expected):
                np.testing.assert_array_equal(got, wanted)
        self.assertEqual(solver.evaluate(boards[99].reshape(3, 3)), right[99])
        self.assertEqual(solver.evaluate_many(boards, moves=False).move_values.shape, (0, 9))
        self.assertEqual(solver.evaluate_many(boards[:0]).values.shape, (0,))

    def test_a_board_that_cannot_be_is_an_error(self):
        for game, board, cause in [
                ("2x2", [1, 1, 0, 0], "mark counts"), ("2x2", [3, 0, 0, 0], "cell 0 is 3"),
                ("2x2", [257, 0, 0, 0], "not 257"), ("2x2", [0.5, 0, 0, 0], "not 0.5"),
                ("2x2", [1, 1, 2, 2], "both players"), ("2x2", [0, 1], "shape"),
                ("2x2", ["X", "", "", ""], "numbers"), ("2x3", [[0, 0]] * 3, "shape"),
                ("2x2:gravity", [1, 0, 0, 0], "empty cell below"),
                ("2x2:gravity", [1, 0, 2, 0], "no order of play")]:
            with self.subTest(cause), self.assertRaisesRegex(everyply.Error, cause):
                everyply.Solver(game).evaluate_many(np.array([board]))

    def test_what_is_not_proved_is_nan(self):
        got = everyply.Solver("8x8k5", memory=1 << 20).evaluate_many(np.zeros((1, 64)))
        self.assertTrue(np.isnan(got.values).all() and np.isnan(got.move_values).all())
        self.assertTrue((got.lengths == -1).all() and (got.move_lengths == -1).all())


if __name__ == "__main__":
    unittest.main()
