"""Agents: bots on any board, probabilities, and several in one command."""
import fractions

import support
from console_bot_test import perfect_replies
from consoles import GAME, changed, with_bot
from programs import MINIMAX, Case
from support import slow
from toolchains import needs

# A plain minimax for any small game. `act` is given the values of the moves, by their numbers.
AGENT = """import functools, json, os, sys
ROWS, COLUMNS, K, MISERE, GRAVITY = %r
LINES = [[(r + i * a) * COLUMNS + c + i * b for i in range(K)]
         for r in range(ROWS) for c in range(COLUMNS) for a, b in ((0, 1), (1, 0), (1, 1), (1, -1))
         if r + (K - 1) * a < ROWS and 0 <= c + (K - 1) * b < COLUMNS]
WIDTH = COLUMNS if GRAVITY else ROWS * COLUMNS
def moves(b):
    mark = 'XO'[b.count('X') > b.count('O')]
    return {i %% WIDTH: b[:i] + mark + b[i + 1:] for i in range(len(b)) if b[i] == ' '}
@functools.lru_cache(None)
def value(b):
    if any(b[line[0]] != ' ' and len({b[i] for i in line}) == 1 for line in LINES):
        return 1 if MISERE else -1
    return max((-value(after) for after in moves(b).values()), default=0)
def best(b):
    return max(moves(b), key=lambda move: -value(moves(b)[move]))
def uniform(b):
    legal = moves(b)
    return [(move in legal) / len(legal) for move in range(WIDTH)]
def exploring(b, rate):
    return [rate * p + (1 - rate) * (move == best(b)) for move, p in enumerate(uniform(b))]
act = eval('lambda b: ' + sys.argv[1])
for line in sys.stdin:
    print(json.dumps(act(''.join(json.loads(line)[0]))))
"""
FIRST = "min(moves(b))"

MISERE_BOT = """import functools
board = [' '] * 9
@functools.lru_cache(None)
def worth(b, i, own, other):
    b = b[:i] + own + b[i + 1:]
    if own * 3 in (b[:3], b[3:6], b[6:], b[::3], b[1::3], b[2::3], b[::4], b[2:7:2]):
        return -1
    return -max((worth(b, j, other, own) for j in range(9) if b[j] == ' '), default=0)
def ai_move(board):
    b = ''.join(board)
    return max((i for i in range(9) if b[i] == ' '), key=lambda i: worth(b, i, %r, %r))
"""


@needs("py")
class Agents(Case):
    def agents(self, acts, *options, game="3x3k3", problem="unbeatable", status=0):
        size = [int(game[0]), int(game[2]), int(game[4]), "misere" in game, "gravity" in game]
        self.write("agent.py", AGENT % size)
        commands = [word for act in acts for word in ("--exec", f'python3 agent.py "{act}"')]
        return self.rows(*commands, "--game", game, "--problem", problem, *options, status=status)

    def agent(self, act, *options, **settings):
        (row,) = self.agents([act], *options, **settings)
        return row

    def assert_finding(self, row, status, finding):
        self.assertEqual((row["status"], row["finding"]), (status, finding), row["reason"])

    def test_the_uniform_policy_has_its_published_figures(self):
        for problem in "unbeatable", "bestmove":
            x, o = self.agent("uniform(b)", problem=problem, status=1)["sides"]
            self.assertAlmostEqual(x["exploitability"], 874 / 945, 5)
            self.assertAlmostEqual(o["exploitability"], 191 / 192, 5)
            for result, odds in ("win", "737/1260"), ("draw", "8/63"), ("loss", "121/420"):
                self.assertAlmostEqual(x["against_random"][result],
                                       float(fractions.Fraction(odds)), 5)

    @slow
    def test_checkpoints_get_their_rows_in_order(self):
        rows = self.agents([f"exploring(b, {rate})" for rate in (0.5, 0.002, 0)], status=1)
        self.assertEqual([row["finding"] for row in rows], ["beaten", "beaten", None])
        early, late, last = (row["sides"][1] for row in rows)
        self.assertTrue(early["exploitability"] > late["exploitability"] > 0)
        self.assertEqual((last["exploitability"], last["keeps_value"]), (0, 1))
        self.assertAlmostEqual((1 - early["keeps_value"]) / (1 - late["keeps_value"]), 250, -1)

    @slow
    def test_a_command_that_gives_moves_passes_only_on_the_users_word(self):
        for problem in "unbeatable", "bestmove":
            row = self.agent("best(b)", problem=problem)
            self.assert_finding(row, "unproved", "chance")
            self.assertIn("--deterministic", row["reason"])
            self.assertEqual([(side["exploitability"], side["keeps_value"])
                              for side in row["sides"]], [(None, 1)] * 2)
            row = self.agent("best(b)", "--deterministic", problem=problem)
            self.assert_finding(row, "pass", None)
            self.assertIn("--deterministic", row["options"])
            self.assertEqual([side["exploitability"] for side in row["sides"]], [0, 0])

    @slow
    def test_the_bot_of_a_command_that_is_played_needs_that_word_too(self):
        self.write("game.py", changed(GAME, *with_bot(f"{perfect_replies()}[''.join(b)]")))
        _, bot = self.rows("--exec", "python3 game.py", "--problem", "game,unbeatable")
        self.assert_finding(bot, "unproved", "chance")

    @slow
    def test_the_users_word_does_not_outweigh_what_is_seen(self):
        act = "best(b) if b.strip() else os.system('echo >>calls') + os.path.getsize('calls') % 9"
        for problem in "unbeatable", "bestmove":
            row = self.agent(act, "--deterministic", problem=problem)
            self.assert_finding(row, "unproved", "chance")

    def test_bad_probabilities_are_named(self):
        faults = {"uniform(b)[1:]": "8 of them for 9 cells",
                  "[2 * p for p in uniform(b)]": "add up to 2",
                  "[-p for p in uniform(b)]": "is negative",
                  "[float('nan')] * 9": "not a number",
                  "[1 / 9] * 9": "is taken"}
        for row, phrase in zip(self.agents(faults, status=1), faults.values()):
            self.assert_finding(row, "fail", "bad_probabilities")
            self.assertIn(phrase, row["reason"])

    def test_a_command_is_let_off_a_side_only_aloud_and_never_for_its_probabilities(self):
        as_x = "exploring(b, 0) if b.count(' ') % 2 else "
        unmasked, silent = self.agents([as_x + "[1 / 9] * 9", as_x + "None"], "--deterministic",
                                       status=1)
        self.assert_finding(unmasked, "fail", "bad_probabilities")
        self.assert_finding(silent, "pass", None)
        self.assertIn("does not seem to play O", silent["reason"])

    @slow
    def test_the_rarest_mistake_is_not_rounded_away(self):
        rare, rarer = self.agents([f"exploring(b, {rate})" for rate in (1e-9, 1e-30)], "--as", "O",
                                  status=1)
        self.assertIn("however unlikely", rarer["reason"])
        self.assertAlmostEqual(1e21 * rarer["sides"][0]["exploitability"]
                               / rare["sides"][0]["exploitability"], 1, 5)

    @slow
    def test_a_function_with_unseeded_chance_has_no_exact_figures(self):
        for move, status in ("max(v, key=v.get)", 0), ("min(v)", 1):
            bot = ("import os\ndef ai_move(board):\n    v = scores(board, 'O')\n"
                   f"    return {move} if any(os.urandom(8)) else max(v)\n")
            row = self.row(self.write("a.py", MINIMAX + bot), "--problem", "unbeatable", "--as",
                           "O", status=status)
            self.assertRegex(row["reason"], "draws on chance")
            self.assertNotIn("cannot be beaten", row["reason"])
            self.assertIsNone(row["sides"][0]["exploitability"])
            self.assertIsNone(row["sides"][0]["against_random"]["win"])

    def test_a_function_that_reads_the_clock_does_not_pass(self):
        bot = ("import time\ndef ai_move(board):\n    v = scores(board, 'O')\n"
               "    return max(v, key=v.get) if time.time_ns() else min(v)\n")
        row = self.row(self.write("a.py", MINIMAX + bot), "--problem", "unbeatable", "--as", "O")
        self.assert_finding(row, "unproved", "chance")

    @slow
    def test_a_function_shows_its_side_in_misere(self):
        for own, other in "XO", "OX":
            self.write("a.py", MISERE_BOT % (own, other))
            row = self.row("a.py", "--game", "3x3k3:misere", "--problem", "unbeatable")
            self.assert_finding(row, "pass", None)
            self.assertEqual([side["side"] for side in row["sides"]], [own])

    @slow
    @needs("c")
    def test_an_array_of_floats_in_c_is_read_as_floats(self):
        self.write("a.c", "void policy(const char *b, float *p) {\n  int n = 0;\n"
                   "  for (int i = 0; i < 9; i++) n += b[i] == ' ';\n"
                   "  for (int i = 0; i < 9; i++) p[i] = (b[i] == ' ') / (float)n;\n}\n")
        row = self.row("a.c", "--problem", "unbeatable", "--as", "X", "--board", "flat", "--marks",
                       "X,O, ", "--call", "char b[9] = {board}; float p[9]; policy(b, p); p",
                       status=1)
        self.assertAlmostEqual(row["sides"][0]["exploitability"], 874 / 945, 5)

    @slow
    def test_a_bot_for_a_larger_board_is_not_blamed_for_tictactoe(self):
        self.write("a.py", "board = [[' '] * 4 for _ in range(4)]\ndef ai_move(board):\n"
                   "    return next(i for i in range(16) if board[i // 4][i % 4] == ' ')\n")
        row = self.row("a.py", "--problem", "unbeatable", status=2)
        self.assertIn("its own board has 16 cells", row["reason"])

    def test_a_pair_is_no_list_of_probabilities(self):
        row = self.agent("divmod(best(b), 3)", "--deterministic")
        self.assert_finding(row, "pass", None)

    @slow
    def test_a_perfect_bot_passes_on_any_board_and_a_poor_one_does_not(self):
        for game in "3x3k3:misere", "3x4k3:gravity":
            for problem, fault in ("unbeatable", "beaten"), ("bestmove", "wrong_answer"):
                with self.subTest(game=game, problem=problem):
                    rows = self.agents(["best(b)", FIRST], "--deterministic", game=game,
                                       problem=problem, status=1)
                    self.assertEqual([row["finding"] for row in rows], [None, fault])
                    self.assertEqual([side["exploitability"] for side in rows[0]["sides"]], [0, 0])

    def test_a_side_that_is_lost_fails_only_for_a_game_that_it_could_have_saved(self):
        perfect, poor = self.agents(["best(b)", FIRST], "--deterministic", "--as", "O",
                                    game="3x4k3:gravity", status=1)
        self.assert_finding(perfect, "pass", None)
        self.assertIn("losing is no fault by itself", perfect["reason"])
        self.assertGreater(perfect["sides"][0]["against_random"]["loss"], 0)
        self.assert_finding(poor, "fail", "beaten")

    def test_a_large_tree_is_played_and_never_passes(self):
        # On one row, a bot that always moves beside the last X allows no three of them.
        blocks = ("next((i ^ 1 for i in range(len(b)) if b[i] == 'X' and b[i ^ 1] == ' '),"
                  " b.index(' '))")
        self.write("agent.py", AGENT % [1, 30, 3, False, False])
        rows = self.rows("--exec", f'python3 agent.py "{blocks}"', "--game", "1x30k3", "--as", "O",
                         "--problem", "unbeatable", "--deterministic", "--seed", 1)
        self.assert_finding(rows[0], "unproved", "sampled")
        self.assertIsNone(rows[0]["sides"][0]["exploitability"])

    @slow
    def test_functions_may_give_probabilities_and_a_board_of_numbers_is_none(self):
        uniform = ("def ai_policy(board, player):\n"
                   "    return [(cell == ' ') / board.count(' ') for cell in board]\n")
        row = self.row(self.write("a.py", MINIMAX + uniform), "--problem", "unbeatable", status=1)
        self.assertAlmostEqual(row["sides"][0]["exploitability"], 874 / 945, 5)
        board = ("def ai_move(board):\n    v = scores([' XO'[cell] for cell in board], 'X')\n"
                 "    return [1 if i == max(v, key=v.get) else board[i] for i in range(9)]\n")
        row = self.row(self.write("b.py", MINIMAX + board), "--problem", "unbeatable", "--board",
                       "flat", "--marks", "1,2,0", "--call", "ai_move({board})", "--as", "X")
        self.assert_finding(row, "pass", None)

    def test_a_function_that_drops_its_mark_on_a_board_with_row_0_at_the_bottom(self):
        self.write("game.py", "HUMAN, AI = 1, 2\nboard = [[0] * 4 for _ in range(3)]\n"
                   "def computer_move(board):\n"
                   "    column = board[-1].index(0)\n"
                   "    next(row for row in board if not row[column])[column] = AI\n")
        row = self.row("game.py", "--game", "3x4k3:gravity", "--problem", "unbeatable", status=1)
        self.assert_finding(row, "fail", "beaten")
        self.assertEqual(row["counterexample"]["input"][1][1], 0)

    def test_options_with_nothing_to_apply_to_are_refused(self):
        for options, phrase in ((["--answers", "1,2,0,-1"], "--answers is for"),
                                (["--deterministic"], "--deterministic is for"),
                                (["--exec", "a", "--exec", "a", "--problem", "bestmove"], "twice")):
            self.assertIn(phrase, self.everyply("verify", *options, status=2).stderr)


if __name__ == "__main__":
    support.main()
