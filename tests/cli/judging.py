"""What the tests of `judge` share."""
import json

import support

DATA = support.ROOT / "tests" / "data"
OTHER = {"X": "O", "O": "X"}
LINES = [slice(*line) for line in ((0, 3), (3, 6), (6, 9), (0, 9, 3), (1, 9, 3), (2, 9, 3),
                                   (0, 9, 4), (2, 7, 2))]


def form(name):
    return (DATA / "forms" / name).read_text()


def result_of(board):
    """The result of a tic-tac-toe board, which is a string such as "XO.X..O.."."""
    runs = [board[line] for line in LINES]
    return "A" if "XXX" in runs else "B" if "OOO" in runs else "Pending" if "." in board else "Draw"


def after(board, cell, mark):
    return board[:cell] + mark + board[cell + 1:]


def board_of(game, mover="X"):
    board = "." * 9
    for cell in game:
        board, mover = after(board, cell, mover), OTHER[mover]
    return board


def random_game(chance, first="X"):
    """The cells of a legal game of at least one move, which need not be finished."""
    cells = chance.sample(range(9), chance.randint(1, 9))
    return next((cells[:n] for n in range(len(cells))
                 if result_of(board_of(cells[:n], first)) != "Pending"), cells)


class Case(support.Case):
    def judge(self, content, *options, status=0):
        """Judges a file with this content. Keeps standard error, unfolded, in self.said."""
        result = self.everyply("judge", "--file", self.write("cases", content), *options,
                               "--format", "json", status=status)
        self.said = " ".join(result.stderr.split())
        return json.loads(result.stdout)["judgements"]

    def inputs(self, content, *options, status=0):
        """The cases as they were understood, with None for one that is invalid."""
        return [None if case["result"] == "Invalid" else case["input"]
                for case in self.judge(content, *options, status=status)]

    def results(self, content, *options, status=0):
        return [case["result"] for case in self.judge(content, *options, status=status)]

    def refusal(self, content, *options):
        return self.refused("judge", "--file", self.write("cases", content), *options)
