"""Perfect play in tic-tac-toe, Connect Four and their kin, from libeveryply.

>>> Solver("tictactoe").evaluate([0, 1]).value
1
"""
from __future__ import annotations

import ctypes
import math
import os
import threading
from array import array
from concurrent import futures
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Callable, NamedTuple, Sequence, Union, overload

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["RESULTS", "Arrays", "Error", "Evaluation", "Moves", "Solver"]

RESULTS = ("Pending", "A", "B", "Draw")

# Cells from 0 (with gravity, columns), (row, column) pairs, or a string of columns from 1.
Moves = Union[Sequence[int], Sequence[Sequence[int]], str]


class Error(ValueError):
    """A game or a position was refused, or could not be solved."""


class Evaluation(NamedTuple):
    """A value is 1, 0 or -1 for the side to move. None is not proved, or was not asked for."""
    result: str
    value: int | None
    length: int | None
    move_values: dict[int, int | None]
    move_lengths: dict[int, int | None]


class Arrays(NamedTuple):
    """A row for each board, or none if not asked for. NaN and a length of -1 are not proved."""
    results: NDArray[np.int8]  # indices into RESULTS
    values: NDArray[np.float32]
    lengths: NDArray[np.int8]
    move_values: NDArray[np.float32]  # -inf for a move that is not legal
    move_lengths: NDArray[np.int8]


_ShouldStop = ctypes.CFUNCTYPE(c_bool, c_void_p)
_MESSAGE_SIZE = 1024


class _Options(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("threads", c_uint), ("deep", c_bool), ("memory", c_uint64)]


class _Solver(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("rows", c_int), ("columns", c_int), ("k", c_int),
                ("width", c_int), ("gravity", c_bool)]


class _Batch(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("count", c_size_t),
                *((name, c_void_p) for name in ("boards", "plies", "moves", *Arrays._fields)),
                ("should_stop", _ShouldStop), ("context", c_void_p)]


# This is a relative link to the library, so it holds wherever the prefix is moved.
_library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "libeveryply.so.1"))
_library.everyply_open.argtypes = [c_char_p, POINTER(_Options), c_char_p]
_library.everyply_open.restype = c_void_p
_library.everyply_evaluate.argtypes = [c_void_p, POINTER(_Batch), c_char_p]
_library.everyply_evaluate.restype = c_bool
_library.everyply_close.argtypes = [c_void_p]
_library.everyply_close.restype = None


def _interruptibly(work: Callable[[Any], None]) -> None:
    """Python handles signals only in its main thread, and not while that is in the library. So
    another thread does the work, which is given a `should_stop`."""
    stop = threading.Event()
    with futures.ThreadPoolExecutor(1) as pool:
        try:
            future = pool.submit(work, _ShouldStop(lambda context: stop.is_set()))
            while futures.wait([future], timeout=0.1).not_done:
                pass
        finally:
            stop.set()
    future.result()


class _Evaluations(Sequence[Evaluation]):
    """Makes each Evaluation when it is read, since making a million would take seconds."""

    def __init__(self, answers: list[array[Any]], width: int) -> None:
        self._answers, self._width = answers, width

    def __len__(self) -> int:
        return len(self._answers[0])

    def __getitem__(self, index: int | slice) -> Any:
        i = range(len(self))[index]
        if isinstance(i, range):
            return [self[each] for each in i]
        results, values, lengths, move_values, move_lengths = self._answers
        row = slice(i * self._width, (i + 1) * self._width)
        legal = {move: None if math.isnan(value) else int(value)
                 for move, value in enumerate(move_values[row]) if value != -math.inf}
        return Evaluation(RESULTS[results[i]], None if math.isnan(values[i]) else int(values[i]),
                          lengths[i] if lengths and lengths[i] >= 0 else None, legal,
                          {move: length if length >= 0 else None
                           for move, length in enumerate(move_lengths[row]) if move in legal})


class Solver:
    """An open game, such as "tictactoe", "connect4" or "4x4k4:misere". It remembers what it has
    solved. `memory` is in bytes; 0 means all that is available, for `threads` too."""

    def __init__(self, game: str, *, threads: int = 0, memory: int = 0, deep: bool = False) -> None:
        self._lock, self._handle, self._free = threading.Lock(), c_void_p(), _library.everyply_close
        if "\0" in game or not (0 <= threads < 1 << 32 and 0 <= memory < 1 << 64):
            raise Error(f"cannot open {game!r} with {threads} threads and {memory} bytes")
        self._reopen = partial(Solver, game, threads=threads, memory=memory, deep=deep)
        options = _Options(ctypes.sizeof(_Options), threads, deep, memory)
        message = ctypes.create_string_buffer(_MESSAGE_SIZE)
        self._handle.value = _library.everyply_open(game.encode(), options, message)
        if not self._handle:
            raise Error(message.value.decode(errors="replace"))
        opened = ctypes.cast(self._handle, POINTER(_Solver)).contents
        self.rows: int = opened.rows
        self.columns: int = opened.columns
        self.width: int = opened.width  # the number of cells or, with gravity, of columns
        self.gravity: bool = opened.gravity
        self.why_unproved = ""  # empty if the last call proved all that it gave

    def close(self) -> None:
        with self._lock:
            handle, self._handle.value = self._handle.value, None
            self._free(handle)

    def __del__(self) -> None:
        if hasattr(self, "_lock"):  # A call with wrong arguments never reaches __init__.
            self.close()

    def __reduce__(self) -> tuple[Callable[[], Solver], tuple[()]]:
        """A copy opens the game afresh, since one that shared the handle would close it."""
        return self._reopen, ()

    def __enter__(self) -> Solver:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def evaluate(self, position: Moves | NDArray[Any], *, moves: bool = True,
                 lengths: bool = True) -> Evaluation:
        """Solves a list of moves, or a board as an array. Asking for less is quicker."""
        if hasattr(position, "__array__"):
            answers = self._solve_boards(position.__array__()[None], moves, lengths)
        else:
            answers = self._solve_games([position], moves, lengths)
        evaluation: Evaluation = _Evaluations(answers, self.width)[0]
        return evaluation

    @overload
    def evaluate_many(self, positions: NDArray[Any], *, moves: bool = ...,
                      lengths: bool = ...) -> Arrays: ...

    @overload
    def evaluate_many(self, positions: Sequence[Moves], *, moves: bool = ...,
                      lengths: bool = ...) -> Sequence[Evaluation]: ...

    def evaluate_many(self, positions: Any, *, moves: bool = True,
                      lengths: bool = True) -> Arrays | Sequence[Evaluation]:
        """Solves lists of moves, or an array of boards, for which it gives arrays."""
        if isinstance(positions, str):
            raise Error("a string is one position; give it to evaluate, or put it in a list")
        if not hasattr(positions, "__array__"):
            return _Evaluations(self._solve_games(list(positions), moves, lengths), self.width)
        import numpy
        answers = [numpy.asarray(each)
                   for each in self._solve_boards(positions.__array__(), moves, lengths)]
        return Arrays._make(answers[:3] + [each.reshape(-1, self.width) for each in answers[3:]])

    def _solve_boards(self, boards: NDArray[Any], moves: bool, lengths: bool) -> list[array[Any]]:
        shapes = (self.rows, self.columns), (self.rows * self.columns,)
        if boards.shape[1:] not in shapes or boards.dtype.kind not in "iuf":
            raise Error(f"a board is numbers in the shape {shapes[0]} or {shapes[1]}, "
                        f"not {boards.dtype} in the shape {boards.shape[1:]}")
        cells = boards.astype("int8")
        if (cells != boards).any():
            raise Error(f"a cell is 0, 1 for X, or 2 or -1 for O, not {boards[cells != boards][0]}")
        return self._solve(len(cells), [array("b", cells.tobytes()), None, None], moves, lengths)

    def _solve_games(self, games: list[Any], moves: bool, lengths: bool) -> list[array[Any]]:
        for kind in set(map(type, games)):
            if not issubclass(kind, (list, tuple, range, str)):
                raise Error(f"moves are a list or a string, and boards one array, not {kind}")
        try:
            try:
                played = array("i", list(chain.from_iterable(games)))
            except TypeError:
                played = array("i", list(chain.from_iterable(map(self._numbers, games))))
        except (TypeError, OverflowError) as cause:
            raise Error(f"a move is a small integer, or a row and a column: {cause}") from None
        plies = array("i", list(map(len, games)))
        return self._solve(len(games), [None, plies, played], moves, lengths)

    def _numbers(self, game: Any) -> list[int]:
        """Gives each move of a game as the library numbers it."""
        if isinstance(game, str):
            if game and not (self.gravity and self.columns <= 9 and not game.strip("123456789")):
                raise Error(f"{game!r}: a string is columns from 1, with gravity and at most 9")
            return [int(column) - 1 for column in game]
        numbers: list[int] = []
        for move in game:
            if not hasattr(move, "__index__"):
                if len(move) != 2 or not (0 <= move[0] < self.rows and 0 <= move[1] < self.columns):
                    raise Error(f"{move!r} is not a row and a column of the board")
                if self.gravity and move[0] != self.rows - 1 - numbers.count(move[1]):
                    raise Error(f"{move!r} is not the lowest empty cell of its column")
                move = move[1] if self.gravity else move[0] * self.columns + move[1]
            numbers.append(move)
        return numbers

    def _solve(self, count: int, source: list[Any], moves: bool, lengths: bool) -> list[array[Any]]:
        sizes = 1, 1, bool(lengths), self.width * bool(moves), self.width * bool(moves and lengths)
        answers = [array(code, [0]) * (count * size) for code, size in zip("bfbfb", sizes)]

        def work(should_stop: Any) -> None:
            pointers = [each.buffer_info()[0] if each else None for each in source + answers]
            batch = _Batch(ctypes.sizeof(_Batch), count, *pointers, should_stop)
            message = ctypes.create_string_buffer(_MESSAGE_SIZE)
            with self._lock:
                if not _library.everyply_evaluate(self._handle, batch, message):
                    raise Error(message.value.decode())
                self.why_unproved = message.value.decode()

        # Small boards take a microsecond or so each, which is far less than starting a thread.
        is_quick = self.rows * self.columns <= 9 and count <= 100_000
        if is_quick or threading.current_thread() is not threading.main_thread():
            work(_ShouldStop(0))
        else:
            _interruptibly(work)
        return answers
