"""Cases given as arguments: their notations, verdicts and faults."""
import csv
import io

import judging
import support

BOARD = ["XO.", "X..", "O.."]


class Verdicts(judging.Case):
    def one(self, *arguments, status=0):
        document = self.json("judge", *arguments, status=status)
        self.assertEqual(document["format"], 1)
        (case,) = document["judgements"]
        return case

    def reason(self, *arguments):
        case = self.one(*arguments, status=1)
        self.assertEqual((case["result"], case["value"]), ("Invalid", None))
        return case["reason"]

    def test_published_move_lists(self):
        for moves, result in (("[[0,0],[1,0],[0,1],[1,1],[0,2]]", "A"),
                              ("[[0,0],[0,1],[1,1],[0,2],[2,2]]", "A"),
                              ("[[0,0],[1,1],[0,1],[0,2],[1,0],[2,0]]", "B"),
                              ("[[0,0],[1,0],[0,1]]", "Pending"), ("012346587", "Draw")):
            self.assertEqual(self.one(moves)["result"], result, moves)

    def test_a_supposed_draw_goes_on_after_the_win(self):
        self.assertEqual(self.reason("[[0,0],[1,1],[0,1],[0,2],[1,0],[2,0],[2,1],[1,2],[2,2]]"),
                         "move 7, [2,1], comes after B won at move 6")

    def test_published_pairs(self):
        pairs = {"2,7": "Alice", "1,4": "Alice", "100,100": "Alice", "4,11": "Bob", "10,3": "Bob"}
        cases = self.json("judge", "--game", "coins", *pairs)["judgements"]
        self.assertEqual([case["result"] for case in cases], list(pairs.values()))
        self.assertEqual((cases[0]["grundy"], cases[0]["winning_takes"]), (1, [[1, 4]]))

    def test_the_largest_pair(self):
        most = 2**63 - 1  # the game lasts most // 4 turns, which is odd
        case = self.one("--game", "coins", f"{most},{most}")
        self.assertEqual((case["input"], case["result"]), ([most, most], "Alice"))
        self.assertIn("above 2^63 - 1", self.reason("--game", "coins", f"{most + 1},1"))

    def test_the_move_at_fault_is_named_as_written(self):
        self.assertEqual(self.reason("[[0,0],[0,3]]"), "move 2, [0,3], is off the 3x3 board")
        self.assertEqual(self.reason("[[1,1],[3,3]]"), "move 2, [3,3], is off the 3x3 board")
        self.assertEqual(self.reason("[[0,-1]]"), "move 1, [0,-1], is off the 3x3 board")
        self.assertEqual(self.reason("0 4 0"), "move 3, cell 0, repeats the cell of move 1")
        self.assertEqual(self.reason("a1 d1"), "move 2, d1, is off the 3x3 board")
        self.assertIn("after the board is full", self.reason("0123465870"))

    def test_impossible_boards(self):
        self.assertEqual(self.reason("OOO/.../XXX"), "both players have a line")
        self.assertEqual(self.reason("XXX/OO./O.."), "O moved after X had a line")
        self.assertEqual(self.reason("XX./.../..."), "impossible mark counts: 2 X and 0 O")
        self.assertEqual(self.one("XXX/OOX/OOX")["result"], "A")

    def test_games_in_every_notation(self):
        for text in ("[[0,0],[1,2]]", "moves = [[0, 0], [1, 2]]", "Input: moves = [[0,0],[1,2]]",
                     "[(0,0), (1,2)]", "(0,0) (1,2)", "0,0 1,2", "0 0; 1 2", "0 5", "0,5", "05",
                     "[0, 5]", "0-5", "0 -> 5", "0,5,?,?", "0.0,5.0", "a1 c2", "A1,C2", "a1c2",
                     "[\u00a0[0,0],\uff3b1\uff0c2\uff3d]"):
            self.assertEqual(self.one(text)["input"], [[0, 0], [1, 2]], text)
        self.assertEqual(self.one("--base", 1, "[[1,1],[2,3]]")["input"], [[0, 0], [1, 2]])

    def test_boards_in_every_notation(self):
        for text in ("XO.X..O..", "xo_x__o__", "XO-/X--/O--", "xobxbbobb", "XOeXeeOee", "XO X  O  ",
                     '["XO ","X  ","O  "]', "['XO.', 'X..', 'O..']", "XO.|X..|O..", "XO. X.. O..",
                     '[["X","O",""],["X",null,""],["O"," ","_"]]', "x,o,,x,,,o,,", "XO.\nX..\nO..",
                     "X O . X . . O . .", "1 -1 0 1 0 0 -1 0 0", "120100200",
                     "[[1,2,0],[1,0,0],[2,0,0]]", "1,0,-1,1,-1,-1,0,-1,-1"):
            self.assertEqual(self.one(text)["input"], BOARD, text)
        self.assertEqual(self.one("--marks", "A,B,*", "AB*A**B**")["input"], BOARD)

    def test_pairs_in_every_notation(self):
        for words in (["2 7"], ["2,7"], ["[2,7]"], ["(2, 7)"], ["x = 2, y = 7"], ["y=7 x=2"],
                      ["2", "7"]):
            self.assertEqual(self.one("--game", "coins", *words)["input"], [2, 7], words)

    def test_near_misses_are_not_read_as_something_else(self):
        for text in ("[[0,0],[1,1]", "[[0,0],[1]]", "[[0,0,1,1]]", "[[0,0],[]]", "[[0,0],1,1]",
                     "1,0 4 8", "0,,4", "0,?,4", "0 4 foo", "0 4.5", "a1 4", "XO.X..O.",
                     "XO.X..O. ", "XO.X..O...", "XO/.X../O..", "X0.X..O..", "", "0 " * 200):
            self.assertTrue(self.reason(text), text)
        for text in "1,000", "2.5 7", "-2 7", "2 7 9", "2", "x=2 x=7":
            self.assertTrue(self.reason("--game", "coins", text), text)

    def test_value_and_best_moves(self):
        case = self.one("[[0,0]]")  # only the centre answers a corner
        self.assertEqual((case["value"], case["best_moves"]), ("Draw", [[1, 1]]))
        case = self.one("XX./OO./...")
        self.assertEqual((case["value"], case["best_moves"], case["ends_in"]), ("A", [[0, 2]], 1))
        self.assertEqual(self.one("--game", "tictactoe:misere", "[]")["best_moves"], [[1, 1]])

    def test_every_move_is_valued_on_the_board(self):
        out = self.everyply("judge", "XX./OO./...").stdout
        rows = [[cell.strip() for cell in line.split("|")[1:-1]]
                for line in out.splitlines() if "|" in line]
        self.assertEqual(rows, [["X", "X", "win 1"], ["O", "O", "draw"], ["loss 2"] * 3])
        self.assertIn("A, who wins in 1 move with perfect play\n", out)

    def test_larger_boards(self):
        self.assertEqual(self.one("--game", "4x4", "0 1 5 2 10 3 15")["result"], "A")
        self.assertEqual(self.one("--game", "3x4k3", "XXX./OO../....")["result"], "A")
        self.assertEqual(self.one("--game", "3x2k2", "[[0,0],[2,1],[1,0]]")["result"], "A")

    @support.slow
    def test_too_large_to_solve_is_no_error(self):
        case = self.one("--game", "8x8k5", "[[3,3]]")
        self.assertEqual((case["result"], case["value"], case["best_moves"]),
                         ("Pending", None, None))
        self.assertIn(case["reason"].split()[-1],
                      self.everyply("judge", "--game", "8x8k5", "[[3,3]]").stdout)

    def test_csv(self):
        out = self.everyply("judge", "[[0,0]]", "=SUM(A1)", "--format", "csv", status=1).stdout
        good, bad = csv.DictReader(io.StringIO(out))
        self.assertEqual((good["input"], good["best_moves"]), ("[[0,0]]", "[[1,1]]"))
        self.assertEqual((bad["line"], bad["input"], bad["result"]), ("2", "'=SUM(A1)", "Invalid"))

    def test_control_codes_do_not_reach_the_terminal(self):
        for form in "text", "csv", "json":
            out = self.everyply("judge", "\033[2Jx", "--format", form, status=1).stdout
            self.assertNotIn("\033", out)

    def test_usage(self):
        self.assertIn("needs a case", self.refused("judge"))
        self.assertIn("not both", self.refused("judge", "0", "--file", "-"))
        self.assertIn("--file", self.refused("judge", "0", "--expect", "class"))
        self.assertIn("three different marks", self.refused("judge", "0", "--marks", "1,1,0"))


if __name__ == "__main__":
    support.main()
