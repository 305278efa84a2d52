"""Win checks, strategies and plugins in games where marks fall. Expected values come from the
rules below, which share nothing with everyply."""
import functools
import sys
from typing import Any, Dict, FrozenSet, List, Tuple

import support
from programs import Case
from toolchains import needs

Board = Tuple[str, ...]  # a string for each column, from the bottom
SMALL = "3x4k3:gravity"
WAYS = (0, 1), (1, 0), (1, 1), (1, -1)


def has_line(board: Board, mark: str, k: int) -> bool:
    own = {(c, r) for c, column in enumerate(board) for r, at in enumerate(column) if at == mark}
    return any(all((c + i * a, r + i * b) in own for i in range(k))
               for c, r in own for a, b in WAYS)


@functools.lru_cache(maxsize=None)
def reachable(board: Board = ("",) * 4, rows: int = 3, k: int = 3) -> FrozenSet[Board]:
    ply = len("".join(board))
    if has_line(board, "OX"[ply % 2], k):
        return frozenset({board})
    return frozenset({board}).union(*(
        reachable(board[:c] + (column + "XO"[ply % 2],) + board[c + 1:], rows, k)
        for c, column in enumerate(board) if len(column) < rows))


def columns_of(rows: List[str]) -> Board:
    return tuple("".join(column).rstrip(". ") for column in zip(*reversed(rows)))


# It looks only downward from the last disc, so it is right in just one order of the rows.
LAST_DISC = """
ROWS, COLS, K = {rows}, {columns}, {k}
board = {blank}
def at(board, height, col):
    return {cell} if 0 <= height < ROWS and 0 <= col < COLS else 0
def run(board, height, col, up, across):
    same = at(board, height + up, col + across) == at(board, height, col)
    return 1 + run(board, height + up, col + across, up, across) if same else 0
def check_win(board, {move}):
    height = {height}
    return run(board, height, col, -1, 0) >= K - 1 or any(
        run(board, height, col, up, 1) + run(board, height, col, -up, -1) >= K - 1
        for up in (-1, 0, 1))
"""
GRID = "[[0] * COLS for _ in range(ROWS)]"
COLUMNS = "[[0] * ROWS for _ in range(COLS)]"
TOP_DISC = "max(h for h in range(ROWS) if at(board, h, col))"
LAYOUTS = {
    "grid": (GRID, "board[ROWS - 1 - height][col]", "row, col", "ROWS - 1 - row"),
    "grid-up": (GRID, "board[height][col]", "row, col", "row"),
    "columns": (COLUMNS, "board[col][ROWS - 1 - height]", "col", TOP_DISC),
    "columns-up": (COLUMNS, "board[col][height]", "col, row", "row"),
    "flat-columns-up": ("[0] * ROWS * COLS", "board[col * ROWS + height]", "col",
                        f"(col := col - 1) * 0 + {TOP_DISC}"),  # Its columns count from 1.
    "stacks": ("[[] for _ in range(COLS)]", "(board[col] + [0] * ROWS)[height]", "col",
               "len(board[col]) - 1"),
}

# It looks at every line but those for which `{missed}` holds, and knows a draw by the top row.
EVERY_LINE = """
board = [[' '] * 7 for _ in range(6)]
LINES = [[(r + i * a, c + i * b) for i in range(4)] for r in range(6) for c in range(7)
         for a, b in ((0, 1), (1, 0), (1, 1), (1, -1)) if r + 3 * a < 6 and 0 <= c + 3 * b < 7]
def winner(board):
    for line in LINES:
        (r, c), (s, d), (t, e), (u, f) = line
        if ' ' != board[r][c] == board[s][d] == board[t][e] == board[u][f] and not ({missed}):
            return board[r][c]
    return None if ' ' in {top} else 'draw'
MARKS = 'X', 'O'
"""


def last_disc(layout: str, rows: int = 3, columns: int = 4, k: int = 3) -> str:
    parts = dict(zip(("blank", "cell", "move", "height"), LAYOUTS[layout]))
    return LAST_DISC.format(rows=rows, columns=columns, k=k, **parts)


def layout_of(row: Dict[str, Any]) -> str:
    return row["options"][row["options"].index("--board") + 1]


class WinChecks(Case):
    def check(self, source: str, game: str = SMALL, status: int = 0,
              name: str = "game.py") -> Dict[str, Any]:
        return self.row(self.write(name, source), "--game", game, "--problem", "winner",
                        status=status)

    def test_each_layout_is_found_and_asked_only_what_play_reaches(self) -> None:
        for layout in LAYOUTS:
            with self.subTest(layout):
                row = self.check(last_disc(layout))
                self.assertEqual((row["status"], layout_of(row), int(row["cases"])),
                                 ("pass", layout, len(reachable()) - 1), row["reason"])

    def test_a_square_board_may_be_kept_by_columns(self) -> None:
        row = self.check(last_disc("columns-up", columns=3), "3x3:gravity")
        self.assertEqual((row["status"], layout_of(row)), ("pass", "columns-up"))

    def test_a_check_that_looks_against_the_programs_own_fall_fails(self) -> None:
        for drop in ("def next_open_row(board, col):\n"
                     "    return max(r for r in range(ROWS) if not board[r][col])\n",
                     "def drop(board, col, piece):\n"
                     "    board[max(r for r in range(ROWS) if not board[r][col])][col] = piece\n"):
            row = self.check(last_disc("grid-up") + drop, status=1)
            self.assertEqual((row["status"], layout_of(row)), ("fail", "grid"))
            self.assertIn(columns_of(row["counterexample"]["input"]), reachable())

    def test_faults_that_random_play_seldom_reaches_are_found(self) -> None:
        drop = "def open_row(board, col):\n    return ''.join(r[col] for r in board).rindex(' ')\n"
        for missed, top in (("line[0] == (0, 0) and line[3] == (0, 3) and board[0][0] == 'O'",
                             "board[0]"), ("False", "board[0][1:]")):
            source = self.write("game.py", EVERY_LINE.format(missed=missed, top=top) + drop)
            (row,) = self.json("verify", source, "--game", "connect4", "--problem", "winner",
                               "--first", "X", status=1)["verifications"]
            self.assertEqual(row["finding"], "wrong_answer")
            self.assertNotIn(".", "".join(columns_of(row["counterexample"]["input"])))

    def test_a_board_of_another_size_is_not_failed(self) -> None:
        row = self.check(last_disc("grid", rows=4, columns=5), status=2)
        self.assertEqual(row["status"], "skipped")
        self.assertIn("20 cells", row["reason"])

    def test_connect_four_is_not_failed_for_want_of_gravity(self) -> None:
        for game in "3x3", "6x7k4":
            row = self.check(last_disc("grid", 6, 7, 4), game, status=2)
            self.assertEqual(row["status"], "skipped")
            self.assertIn("--game connect4", row["reason"])

    def test_a_command_gets_legal_boards_from_the_top(self) -> None:
        script = self.write("check.py", "import json, sys\nfor line in sys.stdin:\n"
                            "    print('X' if 'XXX' in json.loads(line)[0][2] else 'null')\n")
        row = self.row("--exec", f"{sys.executable} {script}", "--problem", "winner", "--game",
                       SMALL, status=1)
        wrong = [board for board in reachable() if has_line(board, "O", 3) or (
            has_line(board, "X", 3) and "XXX" not in "".join(c[:1] or "." for c in board))]
        self.assertEqual((int(row["cases"]), int(row["failures"])), (len(reachable()), len(wrong)))

    COMPILED = """
        int won(char mark) {
            for (int c = 0; c < WIDTH; c++) for (int r = 0; r < HEIGHT && board[c][r] > 'A'; r++)
                for (int way = 0; way < 4; way++) {
                    int a = way > 0 ? 1 : 0, b = way > 0 ? way - 2 : 1, n = 0;
                    while (n < 3 && c + n * a < WIDTH && r + n * b >= 0 && r + n * b < HEIGHT
                           && board[c + n * a][r + n * b] == mark) n++;
                    if (n == 3) return 1;
                }
            return 0;
        }
        char other(char mark) { return mark == 'R' ? 'Y' : 'R'; }
        """

    def assert_by_columns(self, name: str, source: str, layout: str = "columns-up") -> None:
        row = self.check(source, name=name)
        self.assertEqual((row["status"], layout_of(row)), ("pass", layout), row["reason"])

    def test_cpp(self) -> None:
        self.assert_by_columns("game.cpp", "#define WIDTH 4\nconst int HEIGHT = 3;\n"
                               "char board[WIDTH][HEIGHT];" + self.COMPILED)

    @needs("java")
    def test_java(self) -> None:
        self.assert_by_columns("Game.java", "class Game { static final int WIDTH = 4, HEIGHT = 3;\n"
                               "char[][] board = new char[WIDTH][HEIGHT];" + self.COMPILED + "}")

    @needs("js")
    def test_javascript(self) -> None:
        self.assert_by_columns("game.js", """
            const newBoard = () => [[], [], [], []];
            function hasWon(board, player) {
              return board.some((column, c) => column.some((_, r) =>
                [[0, 1], [1, 0], [1, 1], [1, -1]].some(([a, b]) =>
                  [0, 1, 2].every((i) => board[c + i * a]?.[r + i * b] === player))));
            }""", "stacks")


if __name__ == "__main__":
    support.main()
