"""The speed of the Python module, from an installed prefix. It needs NumPy.

Each figure is the best of five runs. A file of Connect Four games, one string of columns at the
start of each line, may be given: it is then solved once by the module and once by `judge`.
"""
import importlib
import pathlib
import random
import subprocess
import sys
import tempfile
import timeit

import numpy as np

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "cli"))
import installed  # noqa: E402
import support  # noqa: E402

COUNT = 1_000_000


def show(what, work, runs=5):
    print(f"{min(timeit.repeat(work, number=1, repeat=runs)):7.3f} s  {what}", flush=True)


def tictactoe(solver):
    """The positions are drawn evenly from all 5,478."""
    found, games = {}, [[]]
    for moves in games:
        board = tuple(1 + moves.index(cell) % 2 if cell in moves else 0 for cell in range(9))
        if found.setdefault(board, moves) is moves:
            games += [moves + [move] for move in solver.evaluate(moves).move_values]
    boards, games = zip(*random.Random(1).choices(list(found.items()), k=COUNT))
    boards = np.array(boards)
    show("a million 3x3 boards in an array, with every move", lambda: solver.evaluate_many(boards))
    show("the same as lists of moves", lambda: solver.evaluate_many(games))
    show("10,000 of those, singly", lambda: [solver.evaluate(game) for game in games[:10_000]])


def connect4(everyply, path):
    games = [line.split()[0] for line in pathlib.Path(path).read_text().splitlines()]
    judge = [support.PROGRAM, "judge", "--game", "connect4", "--no-moves", "--file", "-"]
    show(f"{len(games)} Connect Four positions, without their moves",
         lambda: everyply.Solver("connect4").evaluate_many(games, moves=False), runs=1)
    show("the same by judge", lambda: subprocess.run(
        judge, input="\n".join(games), text=True, check=True, stdout=subprocess.DEVNULL), runs=1)


def main():
    with tempfile.TemporaryDirectory() as folder:
        sys.path.insert(0, str(installed.module_folder(installed.install(folder))))
        everyply = importlib.import_module("everyply")
        tictactoe(everyply.Solver("tictactoe"))
        for path in sys.argv[1:]:
            connect4(everyply, path)


if __name__ == "__main__":
    main()
