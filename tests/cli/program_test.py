"""Win checks of ordinary programs in Python. Expected counts come from the rules in programs.py."""
import fractions

import support
from programs import HEAD, LINES, WINNER, Case, after, free, reachable, won
from support import slow

EXAMPLE = support.ROOT / "examples" / "programs" / "tictactoe.py"


def example_function(name):
    names = {}
    exec(EXAMPLE.read_text().split("\nboard =")[0], names)
    return names[name]


class WinChecks(Case):
    def check(self, source, *arguments, status=0):
        return self.row(self.write("game.py", source), *arguments, status=status)

    @slow
    def test_the_example_loads_without_playing_and_both_faults_are_found(self):
        check, bot, *played = self.rows(EXAMPLE, status=1)
        self.assertEqual([(row["problem"], row["status"]) for row in played],
                         [("game", "fail"), ("input", "error"), ("unbeatable", "fail")])
        winner = example_function("winner")
        wrong = sum(winner(board) != won(board) for board in reachable())
        self.assertEqual((check["problem"], check["entry"], check["cases"], check["failures"]),
                         ("winner", "winner", "5478", str(wrong)))
        self.assertIn("empty", check["reason"])

        choose = example_function("computer_move")
        board = " " * 9
        for ply, (row, column) in enumerate(bot["counterexample"]["input"]):
            self.assertTrue(ply % 2 == 0 or choose(board) == 3 * row + column)
            board = after(board, 3 * row + column)
        self.assertEqual((bot["problem"], won(board), board.count(" ")), ("unbeatable", "X", 2))

        def chance(board, mark):
            if not free(board):
                return fractions.Fraction(won(board) == mark)
            cells = free(board) if board.count(" ") % 2 else [choose(board)]
            return sum(chance(after(board, cell), mark) for cell in cells) / len(cells)
        for result, mark in ("win", "O"), ("draw", None), ("loss", "X"):
            self.assertAlmostEqual(bot["sides"][0]["against_random"][result],
                                   float(chance(" " * 9, mark)), 5)

    @slow
    def test_shapes(self):
        shapes = {
            "a global, and the player": HEAD + "board = ['-'] * 9\ndef has_won(mark):\n"
            "    return any(all(board[i] == mark for i in line) for line in LINES)\n",
            "numbers in a field": HEAD + "class Game:\n    def __init__(self):\n"
            "        self.grid = [[0] * 3 for _ in range(3)]\n    def game_state(self):\n"
            "        sums = [sum(self.grid[i // 3][i % 3] for i in line) for line in LINES]\n"
            "        return 1 if 3 in sums else -1 if -3 in sums else 0\n",
            "a dictionary": WINNER.replace("[' '] * 9", "dict.fromkeys('abcdefghi', ' ')").replace(
                "in LINES:", "in (['abcdefghi'[i] for i in line] for line in LINES):"),
            "a board that is local to the game": WINNER.replace("!= ' '", "in MARKS").replace(
                "board = [' '] * 9", "def play():\n    board = list('123456789')\n    input()\n"
                "play()"),
            "a counter of moves": HEAD + "board = [' '] * 9\nmoves = 0\ndef play():\n"
            "    global moves\n    moves += 1\ndef game_over():\n    return moves == 9 or any(\n"
            "        board[a] == board[b] == board[c] != ' ' for a, b, c in LINES)\n",
            "a table that is built after a question": "name = input()\nLINES = []\n"
            f"for line in {LINES}:\n    LINES.append(line)\n" + WINNER[len(HEAD):],
            "a game that plays by itself for ever": WINNER + "if __name__ == '__main__':\n"
            "    while True:\n        pass\n",
            "a bit mask": f"MASKS = {[sum(1 << i for i in line) for line in LINES]}\n"
            "def is_win(bits):\n    return any(bits & mask == mask for mask in MASKS)\n",
            "a global in a comprehension": HEAD + "T = [' '] * 9\ndef check_end():\n"
            "    full = all(cell != ' ' for cell in T)\n"
            "    return full or any(T[a] == T[b] == T[c] != ' ' for a, b, c in LINES)\n",
            "a result left in a variable": HEAD + "board = [' '] * 9\nwinner = None\n"
            "def check_win():\n    global winner\n    for a, b, c in LINES:\n"
            "        if board[a] == board[b] == board[c] != ' ':\n            winner = board[a]\n",
            "buttons": HEAD + "import tkinter\nbuttons = [tkinter.Button() for _ in range(9)]\n"
            "def check_win():\n    return any(buttons[a]['text'] == buttons[b]['text'] ==\n"
            "               buttons[c]['text'] != '' for a, b, c in LINES)\n",
            "an enum": "import enum\nclass Cell(enum.Enum):\n    EMPTY = 0\n    X = 1\n    O = 2\n"
            + WINNER.replace("' '", "Cell.EMPTY"),
            "constants in a tuple": "EMPTY, CROSS, RING = 7, 8, 9\n"
            + WINNER.replace("' '", "EMPTY"),
            "a sentence": WINNER.replace("return board[a]", "return f'Player {board[a]} wins!'"),
            "words for marks": HEAD + "def has_won(t):\n"
            "    return any(all(t[i] == 'cross' for i in line) or\n"
            "               all(t[i] == 'ring' for i in line) for line in LINES)\n",
            "numbered cells from 1": HEAD + "import no_such_package\n"
            "board = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9']\ndef check_win(board):\n"
            "    return any(board[a + 1] == board[b + 1] == board[c + 1] for a, b, c in LINES)\n"}
        for shape, source in shapes.items():
            with self.subTest(shape):
                self.assert_passes(self.check(source, "--problem", "winner"), 5478)

    def test_a_table_that_comes_after_the_game_is_not_there_for_it(self):
        game = WINNER[len(HEAD):] + "def play():\n    while %s:\n        pass\n%s\n"
        for loop, start in (("input() and not winner(board)", "play()"),
                            ("not winner(board)", "input()\nplay()")):
            with self.subTest(loop):
                source = game % (loop, start)
                self.assert_skipped(self.check(source + HEAD, "--problem", "winner", status=2),
                                    "LINES")
        row = self.check(f"LINES = {LINES[:6]}\n" + game % ("input() or winner(board)", "play()")
                         + f"LINES += {LINES[6:]}\n", "--problem", "winner", status=1)
        self.assertIn("on a diagonal", row["reason"])
        self.assert_passes(self.check(
            f"LINES = {LINES[:6]}\n" + game % ("input() or winner(board)", "pass")
            + "def greet():\n    winner = input()\n    return winner\ngreet()\n"
            + f"LINES += {LINES[6:]}\n", "--problem", "winner"), 5478)

    def test_a_space_for_no_winner_fails_where_it_is_tested(self):
        source = self.answering("mark", "' '") + "def show():\n    if %s:\n        print('won')\n"
        self.assert_passes(self.check(source % "(winner(board)) != ' '"), 5478)
        self.assert_passes(self.check(source % "winner(board) and winner(board) != ' '"), 5478)
        row = self.check(source % "winner(board)", status=1)
        self.assertEqual(int(row["failures"]), sum(bool(free(board)) for board in reachable()))

    def test_a_mistyped_line_is_named(self):
        typed = [(0, 4, 5) if line == (0, 4, 8) else line for line in LINES]
        row = self.check(WINNER.replace(str(LINES), str(typed)), status=1)
        wrong = sum(won(board, typed) != won(board) for board in reachable())
        self.assertEqual(row["failures"], str(wrong))
        self.assertIn("[0,0] [1,1] [1,2] for a line", row["reason"])
        self.assert_repeats([row])

    def test_the_empty_mark_is_no_winner(self):
        row = self.check(WINNER.replace(" != ' ':", ":"), status=1)
        winner = example_function("winner")
        self.assertEqual(int(row["failures"]),
                         sum(winner(board) != won(board) for board in reachable()))

    def test_the_losers_mark_is_wrong(self):
        row = self.check(WINNER.replace("return board[a]", "return 'XO'[board[a] == 'X']"),
                         status=1)
        self.assertEqual(row["failures"], str(626 + 316))

    def answering(self, answer, otherwise="None"):
        """A win check whose answer to a win is an expression of `mark` and the line's number."""
        return HEAD + ("board = [' '] * 9\nMARKS = 'X', 'O'\ndef winner(board):\n"
                       "    for line, (a, b, c) in enumerate(LINES):\n"
                       "        mark = board[a]\n        if mark == board[b] == board[c] != ' ':\n"
                       f"            return {answer}\n    return {otherwise}\n")

    def test_the_winner_is_found_among_other_data(self):
        for answer, names in (("mark, LINES[line]", True), ("True, mark, line * 7", True),
                              ("{'winner': mark, 'over': True, 'score': line}", True),
                              ("[{'x': i % 3, 'y': i // 3} for i in LINES[line]]", False),
                              ("True, board", False)):
            with self.subTest(answer):
                row = self.check(self.answering(answer))
                self.assert_passes(row, 5478)
                self.assertEqual("names the winner" in row["reason"], names)

    def test_one_line_with_the_wrong_name_or_none_fails(self):
        last_line = [board for board in reachable() if won(board) and not won(board, LINES[:7])]
        for answer, losers in (("mark if line < 7 else 'oops'", "XO"),
                               ("1 + (mark == 'O') if line < 7 else 3", "XO"),
                               ("f'Player {1 + (mark == chr(79) or line == 7)}', line", "X")):
            with self.subTest(answer):
                self.assertEqual(int(self.check(self.answering(answer), status=1)["failures"]),
                                 sum(won(board) in losers for board in last_line))

    def test_codes_are_unproved_until_their_meaning_is_given(self):
        draw = "0 if ' ' not in board else -1"
        for answer, otherwise, answers in (
                ("1 + (mark == 'O')", draw, "1,2,0,-1"), ("1", draw, "1,1,0,-1"),
                ("mark + ' loses'", "None", "X loses,O loses,null,null"),
                ("mark", "'Tie'", "X,O,Tie,Tie"), ("int(mark == 'O')", "None", "0,1,null,null"),
                ("mark + ' wins, \"thanks\" for playing'", "None",
                 "X wins thanks for playing,O wins thanks for playing,null,null"),
                ("mark", "'Not finished'", "X,O,Not finished,Not finished"),
                ("True", "' ' not in board", "true,true,true,false")):
            with self.subTest(answer):
                source = self.answering(answer, otherwise)
                self.assert_unknown(self.check(source), answers)
                self.assert_passes(self.check(source, "--answers", answers), 5478)
        row = self.check(self.answering("1 + (mark == 'O')", draw), "--answers", "2,1,0,-1",
                         status=1)
        self.assertEqual(row["failures"], str(626 + 316))

    def test_answers_must_tell_a_win_from_a_game_that_goes_on(self):
        self.write("game.py", WINNER)
        for answers in "1,2,0", "1,2,0,1", "1,2,0,-1|1", "1,2,0,-1,3":
            self.assertIn("takes", self.refused("verify", "game.py", "--answers", answers))

    def test_a_kata_with_no_board_of_its_own(self):
        source = HEAD + ("def is_solved(board):\n    cells = board[0] + board[1] + board[2]\n"
                         "    for a, b, c in LINES:\n"
                         "        if cells[a] == cells[b] == cells[c] != 0:\n"
                         "            return cells[a]\n    return -1 if 0 in cells else 0\n")
        self.assert_unknown(self.check(source), "1,2,0,-1")
        self.assert_passes(self.check(source, "--answers", "1,2,0,-1"), 5478)

    def test_the_empty_line_fault_in_a_course_file(self):
        row = self.check(HEAD + (
            "X, O = 'X', 'O'\nEMPTY = None\ndef initial_state():\n"
            "    return [[EMPTY] * 3 for _ in range(3)]\ndef winner(board):\n"
            "    cells = board[0] + board[1] + board[2]\n    for a, b, c in LINES:\n"
            "        if cells[a] == cells[b] == cells[c]:\n            return cells[a]\n"),
            status=1)
        first_line = {board: next((board[a] for a, b, c in LINES
                                   if board[a] == board[b] == board[c]), " ")
                      for board in reachable()}
        self.assertEqual(int(row["failures"]),
                         sum(mark != (won(board) or " ") for board, mark in first_line.items()))

    def test_a_check_that_stops_after_one_line_or_forgets_a_side_fails(self):
        for source, is_missed in (
                (WINNER.replace("in LINES:", "in LINES[:1]:"),
                 lambda board: not won(board, LINES[:1])),
                (WINNER.replace("!= ' '", "== 'X'"), lambda board: won(board) == "O")):
            row = self.check(source, status=1)
            self.assertEqual(int(row["failures"]),
                             sum(is_missed(board) for board in reachable() if won(board)))
        self.assertIn("wins for O", row["reason"])

    def test_cells_in_an_order_of_its_own_are_no_fault(self):
        ring = [tuple((0, 1, 2, 7, 8, 3, 6, 5, 4)[cell] for cell in line) for line in LINES]
        self.assert_skipped(self.check(WINNER.replace(str(LINES), str(ring)), status=2))

    def test_chance_that_cannot_be_seeded_is_never_a_pass(self):
        source = "import os\n" + WINNER + "def shuffle():\n    return os.urandom(1)\n"
        self.assert_passes(self.check(source), 5478)
        row = self.check(source.replace("    for a", "    shuffle()\n    for a"))
        self.assertEqual((row["status"], row["finding"]), ("unproved", "chance"))

    def test_a_count_of_its_own_calls_is_never_a_pass(self):
        source = "seen = 0\n" + WINNER.replace("    for a", (
            "    global seen\n%s    seen += 1\n    if seen == 9:\n        return None\n    for a"))
        self.assertEqual(self.check(source % "")["status"], "unproved")
        self.assert_passes(self.check(source % "    seen = 0\n"), 5478)

    def test_numbers_for_marks_must_be_the_winners(self):
        source = self.answering("board[0] or mark", "0").replace("' '", "0")
        row = self.check(source, "--marks", "1,2,0", status=1)
        self.assertEqual(int(row["failures"]),
                         sum(won(board) not in (None, board[0]) and board[0] != " "
                             for board in reachable()))

    def test_a_game_that_can_still_be_won_is_no_tie(self):
        def can_be_won(board):
            return won(board) or any(can_be_won(after(board, cell)) for cell in free(board))
        row = self.check(self.answering("mark", "'Tie' if board.count(' ') < 3 else None"),
                         status=1)
        self.assertEqual(int(row["failures"]), sum(
            board.count(" ") < 3 and bool(free(board) and can_be_won(board))
            for board in reachable()))
        self.assert_passes(self.check(self.answering("mark", "'No winner yet'")), 5478)

    def test_a_function_that_calls_most_games_won_is_counted_rightly(self):
        row = self.check(self.answering("mark", "'X' if board.count(' ') < 6 else None"),
                         "--board", "flat", "--marks", "X,O, ", "--call", "winner({board})",
                         status=1)
        self.assertEqual(int(row["failures"]),
                         sum(not won(board) and board.count(" ") < 6 for board in reachable()))

    def test_the_keys_of_a_dictionary_are_not_its_empty_cells(self):
        row = self.check(HEAD + f"board = {dict.fromkeys(range(9), ' ')}\ndef check_win():\n"
                         "    for a, b, c in LINES:\n        if board[a] == board[b] == board[c]:\n"
                         "            return board[a] != ' '\n    return False\n", status=1)
        self.assertIn("empty", row["reason"])

    def test_the_last_move_in_other_orders_and_shapes(self):
        for parameters, cell in ("x, y", "3 * y + x"), ("pos", "3 * pos[0] + pos[1]"):
            self.assert_passes(self.check(
                HEAD + f"board = [' '] * 9\ndef check_win({parameters}):\n"
                "    return any(board[a] == board[b] == board[c]\n"
                f"               for a, b, c in LINES if {cell} in (a, b, c))\n"), 5477)

    @slow
    def test_a_right_function_does_not_hide_a_wrong_one(self):
        only_x = ("def %s(board):\n"
                  "    return any(all(board[i] == 'X' for i in line) for line in LINES)\n")
        never_over = ("def terminal(board):\n    return board[0] == 0\n"
                      "def choose(board, depth):\n    return terminal(board)\n")
        for other in only_x % "check_board", never_over:
            right, wrong = self.rows(self.write("game.py", WINNER + other), status=2)
            self.assert_passes(right, 5478)
            self.assert_skipped(wrong)
        for name in "x_wins", "announce_winner":
            self.assert_passes(self.check(WINNER + only_x % name), 5478)
        row = self.check(WINNER + only_x % "check_board", "--board", "flat", "--marks", "X,O, ",
                         "--call", "check_board({board})", status=1)
        self.assertEqual(int(row["failures"]), sum(won(board) == "O" for board in reachable()))

    def test_a_helper_for_some_lines_is_not_failed(self):
        source = WINNER.replace("winner(board)", "check_some(board, LINES=LINES[:6])") + (
            "def winner(board):\n    return check_some(board, LINES)\n")
        self.assertEqual(self.check(source)["entry"], "winner")

    @slow
    def test_a_player_is_asked_about_even_if_it_has_lost_or_has_a_default(self):
        source = HEAD + ("board = [' '] * 9\nMARKS = 'X', 'O'\ndef has_won(board, player='X'):\n"
                         "    for line in LINES:\n        if len({board[i] for i in line}) == 1:\n"
                         "            if board[line[0]] != ' ':\n                return %s\n")
        self.assert_passes(self.check(source % "board[line[0]] == player"), 5478)
        self.assertEqual(self.check(source % "line", status=1)["failures"], str(626 + 316))
        row = self.check(source % "board[line[0]] == player or false", status=1)
        self.assertEqual(row["status"], "error")

    @slow
    def test_a_program_is_not_blamed_for_its_surroundings(self):
        for line in ("import os; os.environ['NO_SUCH_NAME']", "import sys; sys.argv[1]",
                     "import pathlib; pathlib.Path(__file__).parents[1]", "int(open(0).read())"):
            with self.subTest(line):
                self.assert_passes(self.check(f"{line}\n{WINNER}", "--problem", "winner"), 5478)

    def test_an_unknown_empty_cell_is_doubt_which_marks_settles(self):
        source = HEAD + ("def check_win(board):\n"
                         "    return any(board[a] == board[b] == board[c] for a, b, c in LINES)\n")
        self.assert_skipped(self.check(source, status=2), "--marks")
        self.assert_passes(self.check(source, "--marks", "X,O,{cell}"), 5478)
        self.assertEqual(self.check(source, "--marks", "X,O, ", status=1)["status"], "fail")

    def test_a_call_reads_a_result_left_in_a_variable(self):
        source = WINNER + "def look():\n    global result\n    result = winner(board)\n"
        self.assert_passes(self.check(source, "--board", "flat", "--marks", "X,O, ",
                                      "--call", "board = {board}; look(); result"), 5478)

    def test_a_leetcode_solution_does_not_pass_by_its_helper(self):
        source = WINNER + "class Solution:\n    def tictactoe(self, moves, n): return 'A'\n"
        self.assert_skipped(self.check(source, status=2), "another form")

    @slow
    def test_larger_boards(self):
        source = ("board = [['.'] * 4] * 4\ndef has_won(board, mark):\n"
                  "    at = {(r, c) for r, row in enumerate(board) for c in range(len(row))\n"
                  "          if board[r][c] == mark}\n"
                  "    return any(all((r + i * dr, c + i * dc) in at for i in range(4))\n"
                  "               for r, c in at for dr, dc in %s)\n")
        ways = [(0, 1), (1, 0), (1, 1), (1, -1)]
        self.assertEqual(self.check(source % ways, "--game", "4x5k4")["status"], "unproved")
        self.assertEqual(self.check(source % ways[:3], "--game", "4x5k4", status=1)["status"],
                         "fail")

    @slow
    def test_leetcode_348(self):
        self.assert_passes(self.check(HEAD + (
            "class TicTacToe:\n    def __init__(self, n):\n        self.cells = [0] * (n * n)\n"
            "    def move(self, row, col, player):\n        c = self.cells\n"
            "        c[3 * row + col] = player\n        for i, j, k in LINES:\n"
            "            if c[i] == c[j] == c[k] == player:\n                return player\n"
            "        return 0\n")), 549945)

    @slow
    def test_bench_times_win_checks_beside_one_another(self):
        names = [self.write(name, WINNER) for name in ("a.py", "b.py")]
        timings = self.json("bench", "--quick", *names)["timings"]
        self.assertEqual({timing["strategy"] for timing in timings}, {"a.py:winner", "b.py:winner"})


if __name__ == "__main__":
    support.main()
