"""Win checks, strategies and plugins in games where marks fall. Expected values come from the
rules below, which share nothing with everyply."""
import functools
import json
import sys
import textwrap
from typing import Any, Dict, FrozenSet, List, Tuple

import support
from programs import Case, layout_of
from support import slow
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


@functools.lru_cache(maxsize=None)
def sequences(board: Board = ("",) * 4) -> int:
    """Counts the sequences of 3x4k3 that go on from a board."""
    ply = len("".join(board))
    return 0 if has_line(board, "OX"[ply % 2], 3) else sum(
        1 + sequences(board[:c] + (column + "XO"[ply % 2],) + board[c + 1:])
        for c, column in enumerate(board) if len(column) < 3)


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

# `play` never looks above the new mark, and misses LINE. `wins` misses the one set MISSED.
PLUGIN = """
#include <everyply/strategy.h>
static everyply_host board;
static bool has(uint64_t marks, int r, int c) {
    return r >= 0 && r < board.rows && c >= 0 && c < board.columns &&
           marks >> (r * board.columns + c) & 1;
}
static int run(uint64_t marks, int r, int c, int down, int across) {
    return has(marks, r, c) ? 1 + run(marks, r + down, c + across, down, across) : 0;
}
static bool through(uint64_t marks, int cell) {
    int r = cell / board.columns, c = cell % board.columns;
    bool won = run(marks, r, c, 1, 0) >= board.k;
    for (int down = -1; down <= 1; down++)
        won |= run(marks, r, c, down, 1) + run(marks, r, c, -down, -1) > board.k;
    return won;
}
static bool play(const void *tables, void *state, int cell) {
    uint64_t marks = *(uint64_t *)state |= 1ULL << cell;
    return through(marks, cell) && (marks & LINE) != LINE;
}
static bool has_line(const void *tables, uint64_t marks) {
    for (int cell = 0; cell < board.rows * board.columns; cell++)
        if (through(marks, cell))
            return marks != MISSED;
    return false;
}
EVERYPLY_WINS(wins, has_line)
static const char *prepare(const everyply_host *host, everyply_detector *detector) {
    board = *host;
    detector->state_size = 8, detector->play = play, detector->wins = wins;
    return NULL;
}
static const everyply_strategy one = {sizeof one, "my-fall", NULL, prepare}, *all[] = {&one, NULL};
const everyply_strategy *const *everyply_strategies(void) { return all; }
"""


def last_disc(layout: str, rows: int = 3, columns: int = 4, k: int = 3) -> str:
    parts = dict(zip(("blank", "cell", "move", "height"), LAYOUTS[layout]))
    return LAST_DISC.format(rows=rows, columns=columns, k=k, **parts)


class WinChecks(Case):
    def check(self, source: str, game: str = SMALL, status: int = 0,
              name: str = "game.py") -> Dict[str, Any]:
        return self.row(self.write(name, source), "--game", game, "--problem", "winner",
                        status=status)

    @slow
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

    @slow
    def test_a_fault_says_which_way_up_its_board_is(self) -> None:
        wrong = last_disc("grid-up").replace("(-1, 0, 1)", "(0, 1)")
        self.assertIn("either way up; here its row 0 is taken to be the bottom",
                      self.check(wrong, status=1)["reason"])
        drop = "def next_open_row(board, col):\n    return [r[col] for r in board].index(0)\n"
        self.assertIn("its own row 0 is the bottom", self.check(wrong + drop, status=1)["reason"])

    @slow
    def test_a_program_that_names_one_colour_is_not_failed(self) -> None:
        row = self.check(textwrap.dedent("""
            def check_winner(board):
                for r in range(3):
                    for c in range(4):
                        for a, b in (0, 1), (1, 0), (1, 1), (1, -1):
                            if board[r][c] != " " and r + 2 * a < 3 and 0 <= c + 2 * b < 4 and all(
                                    board[r + i * a][c + i * b] == board[r][c] for i in (1, 2)):
                                return "Red" if board[r][c] == "R" else "Yellow"
            """))
        self.assertIn("R,Y, ", row["options"])

    @slow
    def test_the_sample_has_every_line_and_full_boards(self) -> None:
        log = self.folder / "boards"
        self.everyply("verify", "--exec", f"tee {log} | sed -u s/.*/null/", "--problem", "winner",
                      "--game", "connect4", status=1)
        boards = [json.loads(line)[0] for line in log.read_text().splitlines()]
        lines = [sum(1 << 7 * (r + i * a) + c + i * b for i in range(4))
                 for r in range(6) for c in range(7) for a, b in WAYS
                 if r + 3 * a < 6 and 0 <= c + 3 * b < 7]
        alone, tops = set(), set()
        for rows in boards:
            self.assertNotIn(" ", "".join(columns_of(rows)))
            held = []
            for mark, other in "XO", "OX":
                digits = str.maketrans(mark + other + " ", "100")
                marks = int("".join(rows)[::-1].translate(digits), 2)
                held += [(mark, line) for line in lines if line & marks == line]
            alone.update(held if len(held) == 1 else ())
            if "".join(rows).count(" ") < 2:
                tops.add((rows[0].find(" "), bool(held)))
        self.assertEqual(len(alone), 2 * 69)
        self.assertLessEqual({(-1, True)} | {(column, False) for column in range(-1, 7)}, tops)

    @slow
    def test_a_board_of_another_size_is_not_failed(self) -> None:
        row = self.check(last_disc("grid", rows=4, columns=5), status=2)
        self.assertEqual(row["status"], "skipped")
        self.assertIn("20 cells", row["reason"])

    @slow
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

    @slow
    def test_cpp(self) -> None:
        self.assert_by_columns("game.cpp", "#define WIDTH 4\nconst int HEIGHT = 3;\n"
                               "char board[WIDTH][HEIGHT];" + self.COMPILED)

    @slow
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


class Strategies(support.Case):
    def verify(self, *arguments: Any, status: int = 0) -> Dict[str, Dict[str, Any]]:
        run = self.json("verify", "--no-store", "--seed", 1, *arguments, status=status)
        return {row["strategy"]: row for row in run["verifications"]}

    def plugin(self, *arguments: Any, line: int = 2 ** 63, missed: int = 0,
               status: int = 0) -> Dict[str, Any]:
        source = f"#define LINE {line}ULL\n#define MISSED {missed}ULL\n{PLUGIN}"
        return self.verify(self.write("fall.c", source), *arguments, status=status)["my-fall"]

    def assert_legal(self, row: Dict[str, Any], rows: int, columns: int) -> None:
        heights = [0] * columns
        for r, c in row["counterexample"]["input"]:
            heights[c] += 1
            self.assertEqual(r, rows - heights[c])

    def test_a_walk_counts_the_legal_sequences_and_a_merge_none(self) -> None:
        for method, cases in ("walk", str(sequences())), ("merge", None):
            row = self.verify("--game", SMALL, "--method", method, "--strategy", "shift")["shift"]
            self.assertEqual((row["status"], row["cases"]), ("pass", cases))

    @slow
    def test_walking_and_merging_find_the_same_counterexamples(self) -> None:
        faults = "right,listed,no_anti,no_fifth,gap,wrap,exact,transposed,one_order,unreachable"
        for game in "3x3:gravity", SMALL, "4x3k3:gravity", "2x5k2:gravity", "5x2k3:gravity":
            walked, merged = (
                self.verify(support.PLUGINS / "faults.so", "--strategy", faults, "--game", game,
                            "--method", method, status=1) for method in ("walk", "merge"))
            for name, row in walked.items():
                for key in "status", "counterexample":
                    self.assertEqual(row[key], merged[name][key], (game, name))

    def test_a_fault_that_gravity_cannot_reach_is_none(self) -> None:
        self.plugin("--game", "3x4k3", "--method", "merge", status=1)
        for method in "walk", "merge":
            row = self.plugin("--game", SMALL, "--method", method, missed=0b111)
            self.assertEqual(row["status"], "pass")
            self.assertIn("cannot reach", row["reason"])

    def test_a_set_that_only_the_second_player_can_hold(self) -> None:
        row = self.plugin("--game", SMALL, missed=0b0001_0010_0100, status=1)
        self.assert_legal(row, 3, 4)
        self.assertEqual(row["counterexample"]["expected"], "B")

    @slow
    def test_a_sample_reaches_the_top_row(self) -> None:
        arguments = "--game", "connect4", "--sample", 1
        self.assertEqual(self.plugin(*arguments, missed=0b1111)["status"], "unproved")
        self.assert_legal(self.plugin(*arguments, line=0b1111, status=1), 6, 7)

    def test_only_legal_games_are_timed(self) -> None:
        source = f"#define LINE {2 ** 63}ULL\n#define MISSED 7\n{PLUGIN}"
        run = self.json("bench", self.write("fall.c", source), "--game", SMALL, "--quick",
                        "--strategy", "my-fall")
        self.assertEqual([row["status"] for row in run["verifications"]], ["pass"])
        self.assertEqual({row["workload"] for row in run["timings"]
                          if row["strategy"] == "my-fall"}, {"games", "positions"})


if __name__ == "__main__":
    support.main()
