"""What the tests of console games share: the rules, and a right game to plant faults in."""
import functools

import toolchains

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
DIGITS = "1|2|3|4|5|6|7|8|9"
GAME = f"LINES = {LINES}\n" + """
def lined(b, mark):
    return any(b[i] == b[j] == b[k] == mark for i, j, k in LINES)
def show(b):
    print('\\n-+-+-\\n'.join('|'.join(b[i:i + 3]) for i in (0, 3, 6)))
def read(mark):
    text = input(mark + ', your move (1-9): ')
    return int(text) - 1 if text.isdigit() else -1
def ask(b, mark):
    while True:
        cell = read(mark)
        if cell not in range(9):
            print('No such cell.')
        elif b[cell] != ' ':
            print('That is taken.')
        else:
            return cell
def run():
    b, mark = [' '] * 9, 'X'
    show(b)
    while True:
        cell = ask(b, mark)
        b[cell] = mark
        show(b)
        if lined(b, mark):
            print(mark + ' wins!')
            return
        if ' ' not in b:
            print('A draw.')
            return
        mark = 'XO'[mark == 'X']
run()
"""

# With gravity, the same board has a fifth as many games in its suite.
WITH_GRAVITY = ("--game", "3x3:gravity")
FALLS = ("            return cell\n",
         "            return max(i for i in range(cell, 9, 3) if b[i] == ' ')\n")


def changed(source, *edits):
    """Each edit is a text that the source has once, and what replaces it."""
    for old, new in edits:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def with_bot(reply):
    """The edits that give O to a bot, which plays the cell that an expression of `b` gives."""
    return (("cell = ask(b, mark)", f"cell = ask(b, mark) if mark == 'X' else {reply}"),)


def board_after(cells):
    """The first mover is X. A taken cell is refused."""
    board = " " * 9
    for cell in cells:
        if board[cell] == " ":
            board = board[:cell] + "XO"[board.count("X") > board.count("O")] + board[cell + 1:]
    return board


def lines_made(board):
    return [(a, b, c) for a, b, c in LINES if board[a] == board[b] == board[c] != " "]


def winner(board):
    return next((board[line[0]] for line in lines_made(board)), None)


def successors(board):
    mark = "XO"[board.count("X") > board.count("O")]
    return {cell: board[:cell] + mark + board[cell + 1:]
            for cell in range(9) if board[cell] == " " and not winner(board)}


@functools.lru_cache(None)
def reachable(board=" " * 9):
    return frozenset({board}.union(*map(reachable, successors(board).values())))


def option(row, name):
    options = row["options"]
    return options[options.index(name) + 1] if name in options else None


class Case(toolchains.Case):
    def play(self, edits, problem="game", *arguments, status=0):
        """Gives the row of GAME with these edits."""
        name = self.write("game.py", changed(GAME, *edits))
        return self.row(name, "--problem", problem, *arguments, status=status)

    def play_briefly(self, edits, status=0):
        """The same for the problem `game`, where that does not depend on tic-tac-toe's suite."""
        return self.play([FALLS, *edits], "game", *WITH_GRAVITY, status=status)

    def assert_finds(self, row, status, finding):
        """Gives the cells that the counterexample chooses."""
        self.assertEqual((row["status"], row["finding"]), (status, finding), row["reason"])
        return [3 * r + c for r, c in (row["counterexample"] or {"input": []})["input"]]

    def assert_no_fault(self, row):
        self.assert_finds(row, "unproved", "sampled")
        self.assertEqual((row["failures"], row["counterexample"]), ("0", None))
