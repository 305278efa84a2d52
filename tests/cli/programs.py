"""What the tests of ordinary programs share: the rules, and a check of the printed options."""
import functools
import json
import os
import re
import shlex
import subprocess
import sys

import support
import toolchains

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
HEAD = f"LINES = {LINES}\n"
WINNER = HEAD + """
def winner(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != ' ':
            return board[a]
board = [' '] * 9
MARKS = 'X', 'O'
"""
MINIMAX = WINNER + """
import functools
@functools.lru_cache(None)
def score(cells, mark):
    if winner(cells):
        return -1
    return max((-score(cells[:i] + mark + cells[i + 1:], 'XO'[mark == 'X'])
                for i in range(9) if cells[i] == ' '), default=0)
def scores(board, mark):
    cells = ''.join(board)
    return {i: -score(cells[:i] + mark + cells[i + 1:], 'XO'[mark == 'X'])
            for i in range(9) if cells[i] == ' '}
"""


def won(board, lines=LINES):
    return next((board[a] for a, b, c in lines if board[a] == board[b] == board[c] != " "), None)


def after(board, cell):
    return board[:cell] + "XO"[board.count("X") > board.count("O")] + board[cell + 1:]


def free(board):
    return [] if won(board) else [cell for cell in range(9) if board[cell] == " "]


@functools.lru_cache(None)
def reachable(board=" " * 9):
    return frozenset({board}.union(*(reachable(after(board, cell)) for cell in free(board))))


def layout_of(row):
    return row["options"][row["options"].index("--board") + 1]


class Case(toolchains.Case):
    repeated = set()  # the kinds of verdict that have been repeated, which is done once

    def setUp(self):
        """Programs get this interpreter. A version manager's script can cost more than they do."""
        super().setUp()
        self.environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable),
                                                    self.environment["PATH"]])

    def rows(self, *arguments, **options):
        rows = super().rows(*arguments, **options)
        if support.SLOW:
            self.assert_repeats(rows)
        return rows

    def assert_repeats(self, rows):
        """Each verdict on a function must be the same by the command that is printed for it."""
        called = [row for row in rows if "--call" in (row["options"] or ())]
        kinds = {(os.path.splitext(row["strategy"])[1], row["problem"], row["status"],
                  layout_of(row), *(word for word in row["options"] if word.startswith("--")))
                 for row in called if row["status"] != "skipped" and row["checks"] < 30000}
        if kinds <= self.repeated:
            return
        self.repeated |= kinds
        printed = re.findall(r"^ *everyply (verify (?:.*\\\n)*.*)", self.everyply("report").stdout,
                             re.M)
        printed = [command for command in printed if "--call" in command]
        self.assertEqual(len(printed), len(called))
        for row, command in zip(called, printed):
            if row["status"] != "skipped":
                again = self.shell(command)
                for key in "problem", "status", "finding", "cases", "failures", "counterexample":
                    self.assertEqual(again[key], row[key], command)

    def shell(self, command):
        result = subprocess.run(
            f"{shlex.quote(str(support.PROGRAM))} {command} --no-store --format json", shell=True,
            cwd=self.folder, env=self.environment, capture_output=True, text=True, timeout=600)
        (row,) = json.loads(result.stdout)["verifications"]
        return row

    def assert_unknown(self, row, answers):
        """The answers are codes, and the row suggests these for them."""
        self.assertEqual((row["status"], row["finding"]), ("unproved", "unknown_answers"),
                         row["reason"])
        self.assertIn(f"--answers '{answers}'", row["reason"])
