"""Bots of ordinary programs in Python."""
import support
from programs import MINIMAX, WINNER, Case, free, reachable
from support import slow
from toolchains import python_coins


class Bots(Case):
    def bot(self, source, *arguments, status=0):
        return self.row(self.write("game.py", MINIMAX + source), "--problem", "unbeatable",
                        *arguments, status=status)

    def test_a_bot_is_judged_on_the_side_that_it_plays(self):
        row = self.bot("def computer_move(board):\n    values = scores(board, 'O')\n"
                       "    board[max(values, key=values.get)] = 'O'\n")
        self.assertEqual((row["status"], row["reason"].split("\n")[0]),
                         ("pass", "it cannot be beaten as O"))
        self.assertIn("does not seem to play X", row["reason"])

    @slow
    def test_a_search_that_plays_x(self):
        source = ("def computer_move(board):\n    values = scores(board, 'X')\n"
                  "    return %s max(values, key=values.get)\n")
        self.assertIn("cannot be beaten as X\n", self.bot(source % "")["reason"])
        careless = source % "board.index(' ') if board.count(' ') == 8 else"
        self.assert_skipped(self.bot(careless, status=2), "--first")
        row = self.bot(careless, "--as", "X", "--first", "O", status=1)
        self.assertIn("can be beaten as X", row["reason"])

    @slow
    def test_an_o_that_blocks_before_it_wins_is_not_failed_as_x(self):
        source = ("def computer_move(board):\n    v = scores(board, 'O')\n"
                  "    blocks = [i for i in v if winner(board[:i] + ['X'] + board[i + 1:])]\n"
                  "    return blocks[0] if %s else max(v, key=v.get)\n")
        careful = self.bot(source % "blocks and v[blocks[0]] >= 0")
        self.assertIn("cannot be beaten as O\n", careful["reason"])
        careless = self.bot(source % "(blocks := blocks + list(v))", status=1)
        self.assertIn("can be beaten", careless["reason"])

    def test_sides_are_applied_or_said_not_to_be(self):
        name = self.write("best.py", MINIMAX + "def bestMove(rows):\n"
                          "    v = scores(''.join(rows), 'O')\n    return max(v, key=v.get)\n")
        self.assert_passes(self.row(name, "--as", "O"),
                           sum(board.count(" ") % 2 == 0 for board in reachable() if free(board)))
        name = self.write("coins.py", python_coins())
        self.assertIn("were not applied", self.row(name, "--first", "O")["reason"])

    @slow
    def test_a_bot_is_not_failed_for_marks_that_it_does_not_know(self):
        search = MINIMAX.split("import functools")[1].replace("winner(", "line_in(") + (
            "def computer_move(board):\n"
            "    v = scores([{%s: 'X', %s: 'O', 0: ' '}.get(c, '?') for c in board], 'O')\n"
            "    return max(v, key=v.get)\n")
        head = WINNER.replace("winner", "line_in").replace("[' '] * 9", "[0] * 9").replace(
            "!= ' '", "in 'XO'") + "import functools\nSHOWN = ' ', 'X', 'O'\n"
        for first, marks, status in (("", (1, 2), "pass"), ("", (3, 5), "skipped"),
                                     ("HUMAN = 3\nCOMP = 5\n", ("HUMAN", "COMP"), "pass")):
            row = self.row(self.write("game.py", first + head + search % marks),
                           status=2 * (status == "skipped"))
            self.assertEqual(row["status"], status, row["reason"])

    @slow
    def test_a_bot_that_reads_the_games_own_list_is_not_failed(self):
        self.assert_skipped(self.bot(
            "taken = []\ndef place(cell):\n    taken.append(cell)\ndef computer_move(board):\n"
            "    v = scores(board, 'O')\n    return max(v, key=v.get) if taken else min(v)\n",
            status=2), "`taken`")

    @slow
    def test_constants_under_the_main_guard(self):
        rows = self.rows(self.write("game.py", MINIMAX + (
            "def best_move(board):\n    v = scores(board[:8] + [board[8]], COMPUTER)\n"
            "    return max(v, key=v.get)\n"
            "if __name__ == '__main__':\n    COMPUTER = 'O'\n    move = int(input())\n")))
        self.assertEqual([row["status"] for row in rows if row["entry"]], ["pass", "pass"])

    @slow
    def test_a_bot_that_works_out_its_side_is_judged_on_both(self):
        source = ("def player(board):\n    return 'XO'[board.count('X') > board.count('O')]\n"
                  "def best_cell(board):\n    mark = player(board)\n    v = scores(board, mark)\n"
                  "    return (max if mark == 'O' else min)(v, key=v.get)\n")
        self.assertIn("beaten as X\n", self.bot(source, status=1)["reason"])

    def test_a_bot_that_works_out_its_side_inline_does_not_pass_on_its_better_one(self):
        source = ("def best_cell(board):\n    mark = 'XO'[board.count('X') > board.count('O')]\n"
                  "    v = scores(board, mark)\n"
                  "    return max(v, key=v.get) if mark == 'O' else %s\n")
        for as_x in "None", "min(v, key=v.get)":
            row = self.bot(source % as_x)
            self.assertEqual((row["status"], row["finding"]), ("unproved", "sampled"))
            self.assertIn("--as", row["reason"])
        self.assertIn("beaten as X\n", self.bot(source % as_x, "--as", "both", status=1)["reason"])

    def test_a_move_that_is_no_index_of_the_board_is_unproved(self):
        source = ("def best_cell(board):\n    v = scores(%s, 'O')\n    cell = max(v, key=v.get)\n"
                  "    return %s\n")
        for move in "cell % 3, cell // 3", "cell + 1":
            row = self.bot(source % ("board", move))
            self.assertEqual((row["status"], row["finding"]), ("unproved", "unknown_answers"))
        row = self.row("game.py", "--problem", "unbeatable", "--call", "best_cell({board}) - 1")
        self.assertEqual(row["status"], "pass")
        keyed = "board = dict.fromkeys(range(1, 10), ' ')\n" + source % ("board.values()", move)
        self.assertEqual(self.bot(keyed)["status"], "pass")

    @slow
    def test_a_bot_that_blocks_before_it_wins_is_told_so(self):
        source = ("def ai_move(board%s):\n    free = [i for i in (4, 0, 2, 6, 8, 1, 3, 5, 7) "
                  "if board[i] == ' ']\n    return next((i for mark in %s for i in free\n"
                  "                 if winner(board[:i] + [mark] + board[i + 1:])), free[0])\n")
        for parts in ("", "'XO'"), (", player", "('XO'[player == 'X'], player)"):
            self.assert_skipped(self.bot(source % parts, status=2), "blocks before it wins")

    @slow
    def test_a_search_for_the_wrong_mark_fails(self):
        row = self.bot("def ai_move(board):\n    v = scores(board, 'O')\n"
                       "    board[max(v, key=v.get)] = 'X'\n", status=1)
        self.assertEqual(row["status"], "fail")

    @slow
    def test_a_bot_that_always_starts_is_not_failed_for_going_second(self):
        source = ("def ai_move(board):\n    v = scores(board, 'O')\n"
                  "    return max(v, key=v.get) if 'O' in board else 0\n")
        self.assert_skipped(self.bot(source, status=2), "--first")
        self.assertEqual(self.bot(source, "--first", "O")["status"], "pass")

    @slow
    def test_every_bot_gets_a_row(self):
        for source, status in (
                ("def ai_move(board):\n    return 4\n", "skipped"),
                ("def ai_move(board):\n    return int(input())\n", "skipped"),
                ("def ai_move(board):\n    open = board.index(' ')\n    return open\n", "fail"),
                ("def place(i):\n    board[i if board[i] == ' ' else int(input())] = 'O'\n"
                 "    if winner(board):\n        exit()\n"
                 "def ai_move():\n    place(board.index(' '))\n", "fail")):
            self.write("game.py", WINNER + source)
            _, row = self.rows("game.py", status=1 if status == "fail" else 2)
            self.assertEqual((row["entry"], row["status"]), ("ai_move", status), source)

    @slow
    def test_a_bot_is_told_the_mark_that_it_asks_for(self):
        search = "    v = scores(board, %s)\n    return max(v, key=v.get)\n"
        for source in ("class Bot:\n  def __init__(self, letter):\n    self.letter = letter\n"
                       "  def get_move(self, board):\n" + search % "self.letter",
                       "def ai_move(board, human, ai):\n" + search % "ai"):
            self.assertIn("cannot be beaten as X or O", self.bot(source)["reason"])
        row = self.bot("def ai_move(board, player):\n" + search % "'XO'[player == 'X']", status=2)
        self.assert_skipped(row, "{opponent}")

    @slow
    def test_a_constant_named_player_is_left_alone(self):
        row = self.bot("player, ai = 'X', 'O'\ndef best_cell(board):\n"
                       "    v = scores(board, 'XO'[player != ai])\n    return max(v, key=v.get)\n")
        self.assertIn("cannot be beaten as O\n", row["reason"])

    @slow
    def test_best_move_is_called_in_the_form_that_it_understands(self):
        flat = ("def best_move(board):\n    if len(board) != 9:\n        return -1\n"
                "    values = scores(board, 'O')\n    return max(values, key=values.get)\n")
        rows = self.rows(self.write("flat.py", MINIMAX + flat))
        self.assertEqual((rows[-1]["problem"], rows[-1]["status"]), ("unbeatable", "pass"))
        crashes = ("def best_move(board):\n    ''.join(board).index('X')\n"
                   "    values = scores(board, 'O')\n    return max(values, key=values.get)\n")
        row = self.row(self.write("rows.py", MINIMAX + crashes), status=1)
        self.assertEqual((row["problem"], row["status"]), ("bestmove", "error"))

    def test_a_lone_win_check_is_not_failed_as_a_bot(self):
        row = self.row(self.write("game.py", WINNER), "--problem", "unbeatable", status=2)
        self.assertEqual(row["status"], "skipped")

    @slow
    def test_a_pair_for_either_side(self):
        source = ("def minimax(board, player):\n    values = scores(board, player)\n"
                  "    return divmod(max(values, key=values.get), 3)\n")
        self.assertIn("cannot be beaten as X or O", self.bot(source)["reason"])
        self.assert_passes(self.row("game.py", "--problem", "bestmove"), 4520)

    @slow
    def test_chance_is_never_a_pass(self):
        row = self.bot("import random\ndef computer_move(board):\n    v = scores(board, 'O')\n"
                       "    return random.choice([i for i in v if v[i] == max(v.values())])\n")
        self.assertEqual(row["status"], "unproved")
        row = self.bot("from random import random as luck\ndef computer_move(board):\n"
                       "    v = scores(board, 'O')\n"
                       "    return (min if luck() < 1e-9 else max)(v, key=v.get)\n")
        self.assertEqual(row["status"], "unproved")

    def test_a_bot_that_counts_its_own_moves_is_never_a_pass(self):
        row = self.bot("calls = 0\ndef computer_move(board):\n    global calls\n    calls += 1\n"
                       "    v = scores(board, 'O')\n"
                       "    return (min if calls > 1 else max)(v, key=v.get)\n")
        self.assertEqual(row["status"], "unproved")

    @slow
    def test_the_cells_of_an_untouched_board_are_no_move(self):
        self.write("game.py", "def set_ai_strategy(strategy):\n    print(strategy)\n")
        row = self.row("game.py", "--entry", "set_ai_strategy", "--problem", "unbeatable", status=2)
        self.assert_skipped(row, "not legal moves")

    def test_an_illegal_move_fails(self):
        row = self.bot("def computer_move(board):\n    values = scores(board, 'O')\n"
                       "    return 4 if len(values) > 6 else max(values, key=values.get)\n",
                       status=1)
        self.assertEqual(row["counterexample"]["input"], [[1, 1]])
        self.assertNotIn("that it loses", self.everyply("verify", "game.py", status=1).stdout)

    def test_a_leetcode_bot_that_gives_up_wins_can_still_be_unbeatable(self):
        name = self.write("draws.py", MINIMAX + (
            "def bestMove(rows):\n    cells = ''.join(rows)\n"
            "    values = scores(cells, 'XO'[cells.count('X') > cells.count('O')])\n"
            "    return max(values, key=lambda cell: min(0, values[cell]))\n"))
        self.assertIn("cannot be beaten", self.row(name, status=1)["reason"])
        row = self.row(name, "--problem", "unbeatable")
        self.assertEqual(row["status"], "pass")
        self.assertIn("as X or O", row["reason"])
        self.assertIn("gives up a forced win", row["reason"])

    def test_commands(self):
        self.write("agent.py", WINNER + "import json, sys\nfor line in sys.stdin:\n"
                   "    cells = ''.join(json.loads(line)[0])\n"
                   "    print(winner(cells) if sys.argv[1:] else cells.index(' '))\n")
        self.assert_passes(self.row("--exec", "python3 agent.py w", "--problem", "winner"), 5478)
        row = self.row("--exec", "python3 agent.py", "--problem", "unbeatable", "--as", "O",
                       status=1)
        self.assertEqual(len(row["counterexample"]["input"]), 5)
        self.write("one.py", "import sys\nfor line in sys.stdin:\n"
                   "    print(''.join(eval(line)[0]).index(' ') + 1)\n")
        row = self.row("--exec", "python3 one.py", "--problem", "unbeatable", status=1)
        self.assertIn("no legal move", row["reason"])


if __name__ == "__main__":
    support.main()
