"""Console games and pages of Connect Four, and of other boards than tic-tac-toe's."""
import support
import toolchains
from consoles import changed, option
from pages import needs_chromium

GAME = """
ROWS, COLUMNS, K = 6, 7, 4
FIRST, SIGNS = 1, '.XO'
def at(b, r, c):
    return b[c][r] if 0 <= c < COLUMNS and 0 <= r < len(b[c]) else 0
def lined(b, mark):
    return any(all(at(b, r + i * up, c + i * on) == mark for i in range(K))
               for c in range(COLUMNS) for r in range(len(b[c]))
               for up, on in ((0, 1), (1, 0), (1, 1), (-1, 1)))
def show(b):
    for r in reversed(range(ROWS)):
        print('|' + '|'.join(SIGNS[at(b, r, c)] for c in range(COLUMNS)) + '|')
def ask(b, mark):
    while True:
        text = input(f'Player {mark}, your column: ')
        c = int(text) - FIRST if text.isdigit() else -1
        if c in range(COLUMNS) and len(b[c]) < ROWS:
            return c
        print('Not there.')
b, mark = [[] for _ in range(COLUMNS)], 1
show(b)
while True:
    c = ask(b, mark)
    b[c].append(mark)
    show(b)
    if lined(b, mark):
        print(f'Player {mark} wins!')
        break
    if all(len(column) == ROWS for column in b):
        print('A draw.')
        break
    mark = 3 - mark
"""
SMALL = ("6, 7, 4", "4, 4, 3")
ROW = "'|' + '|'.join(SIGNS[at(b, r, c)] for c in range(COLUMNS)) + '|'"
SOLVER = """
def room(b):
    return [c for c in range(COLUMNS) if len(b[c]) < ROWS]
known = {}
def value(b, c, mark):
    b = [column + [mark] * (i == c) for i, column in enumerate(b)]
    if str(b) not in known:
        best = 1 if lined(b, mark) else min(len(room(b)), 1)
        for reply in [] if lined(b, mark) else room(b):
            best = best if best < 0 else min(best, -value(b, reply, 3 - mark))
        known[str(b)] = best
    return known[str(b)]
"""
WITHOUT_GRAVITY = """
b = [str(n) for n in range(1, 17)]
while True:
    for mark in 'XO':
        free = [cell for cell in b if cell.isdigit()]
        cell = free[0] if mark == 'O' else None
        while cell not in free:
            cell = input('Your move: ')
        b[b.index(cell)] = mark
        rows = [b[i:i + 4] for i in (0, 4, 8, 12)]
        print(*('|'.join(f'{cell:>2}' for cell in row) for row in rows), '', sep='\\n')
        if [mark] * 4 in rows + [b[i::4] for i in range(4)] + [b[::5], b[3:13:3]]:
            raise SystemExit(print(mark + ' wins!'))
        if len(free) == 1:
            raise SystemExit(print('A draw.'))
"""

PAGE = """<!DOCTYPE html>
<style>
#board { display: flex; } .slot { width: 50px; height: 50px; border: 1px solid; }
button { width: 52px; } .red { background: red; } .yellow { background: yellow; }
</style>
<p id="status">Red's turn</p><div id="top"></div><div id="board"></div>
<script>
const [ROWS, COLUMNS, K] = [4, 4, 3];
const discs = [];
let turn = "red", over = false;
const say = (text) => { document.getElementById("status").textContent = text; };
const lined = () => discs.some((column, c) => column.some((_, r) =>
  [[0, 1], [1, 0], [1, 1], [-1, 1]].some(([up, on]) =>
    [...Array(K).keys()].every((i) => discs[c + i * on]?.[r + i * up] === turn))));
function drop(c) {
  if (over || discs[c].length === ROWS) return;
  board.children[c].children[ROWS - discs[c].push(turn)].classList.add(turn);
  over = true;
  if (lined()) return say(turn + " wins!");
  if (discs.flat().length === ROWS * COLUMNS) return say("A draw.");
  over = false;
  turn = turn === "red" ? "yellow" : "red";
  say(turn + "'s turn");
}
for (let c = 0; c < COLUMNS; c++) {
  const column = board.appendChild(document.createElement("div"));
  column.innerHTML = '<div class="slot"></div>'.repeat(ROWS);
  column.onclick = () => drop(c);
  discs.push([]);
}
</script>
"""
CLICK = "column.onclick = () => drop(c);"
THROWS_AT_A_WIN = ('return say(turn + " wins!")', 'throw new Error("won")')


class Case(toolchains.Case):
    def verdict(self, name, source, edits, game, status):
        """Gives the row of the problem `game`, and the columns of its counterexample."""
        row = self.row(self.write(name, changed(source, *edits)), "--game", game, "--problem",
                       "game", status=status)
        return row, [column for _, column in (row["counterexample"] or {"input": []})["input"]]


class Consoles(Case):
    def play(self, *edits, game="4x4k3:gravity", status=1):
        size = () if game == "connect4" else (SMALL,)
        return self.verdict("game.py", GAME, size + edits, game, status)

    @support.slow
    def test_every_line_is_won_by_each_side(self):
        row, _ = self.play(game="connect4", status=0)
        self.assertEqual((row["status"], option(row, "--cells")), ("unproved", "1|2|3|4|5|6|7"))
        self.assertIn("by 69 of the 69 lines and the second by 69", row["reason"])

    @support.slow
    def test_drawings_and_notations(self):
        crash = ("print(f'Player {mark} wins!')", "raise ValueError")  # It ends the suite early.
        numpy = ("(' [', '[[')[r == ROWS - 1] + ' '.join(f'{at(b, r, c)}.' for c in range(COLUMNS))"
                 " + (']', ']]')[r == 0]")
        for cells, *edits in (
                ("0|1|2|3", ("= 1, '.XO'", "= 0, '.XO'"), (ROW, numpy)),
                ("1|2|3|4", ("reversed(range(ROWS))", "range(ROWS)")),
                ("1|2|3|4", ("'.XO'", "('  ', '\\U0001f534', '\\U0001f7e1')"),
                 (ROW, ROW + " + '\\n' + '+--' * COLUMNS + '+'")),
                ("1|2|3|4", ("'.XO'", "[f'\\033[{n}mo\\033[0m' for n in (0, 31, 33)]")),
                ("1|2|3|4", (ROW, f"({ROW} + '\\n') * 2 + '-' * 9"), ("'.XO'", "' XO'")),
                ("a|b|c|d", ("int(text) - FIRST if text.isdigit()", "ord(text) - 97 if text"))):
            with self.subTest(edits):
                row, columns = self.play(crash, *edits)
                self.assertEqual((row["finding"], option(row, "--cells")), ("crash", cells))
                self.assertEqual(len(columns), 5)

    @support.slow
    def test_a_line_that_wraps_around(self):
        row, columns = self.play(("at(b, r + i * up, c + i * on)",
                                  "at(b, r + i * up, (c + i * on) % COLUMNS)"))
        self.assertEqual((row["finding"], len(columns)), ("early_end", 5))
        self.assertLessEqual({0, 3}, set(columns[::2]))

    @support.slow
    def test_a_line_that_is_too_long(self):
        row, columns = self.play((
            "all(at(b, r + i * up, c + i * on) == mark for i in range(K))",
            "all((at(b, r + i * up, c + i * on) == mark) == (0 <= i < K)"
            " for i in range(-1, K + 1))"))
        self.assertEqual((row["finding"], len(columns)), ("missed_end", 7))

    @support.slow
    def test_a_full_column_that_costs_the_turn(self):
        row, columns = self.play(("        print('Not there.')", "        return None"),
                                 ("    b[c].append(mark)", "    c is None or b[c].append(mark)"))
        self.assertEqual((row["finding"], columns[:5]), ("lost_turn", [0] * 5))
        self.assertIn("a full column", row["reason"])

    @support.slow
    def test_the_keys_of_a_long_game_are_wrapped(self):
        row, columns = self.play(("def ask(b, mark):\n", "def ask(b, mark):\n"
                                  "    assert sum(map(len, b)) < 41\n"), game="connect4")
        keys = row["reason"].partition("Enter:\n")[2].partition("\nits last screen")[0]
        self.assertEqual(keys.split(), [str(column + 1) for column in columns])
        self.assertLessEqual(max(map(len, keys.splitlines())), 76)

    def test_the_last_screen_does_not_begin_within_a_board(self):
        row, _ = self.play(("def show(b):", "def show(b):\n    print('Now:')"),
                           (ROW, ROW + " + '\\n' + '+-' * COLUMNS + '+'"),
                           ("print(f'Player {mark} wins!')", "1 / 0"))
        rows = [line for line in row["reason"].splitlines() if line.startswith("  |")]
        self.assertIn(len(rows), (4, 8), row["reason"])

    @support.slow
    def test_a_board_of_another_size_is_not_blamed(self):
        for size in ("5, 4, 3", "4, 5, 3", "3, 4, 3"):
            with self.subTest(size):
                name = self.write("game.py", changed(GAME, ("6, 7, 4", size)))
                row = self.row(name, "--game", "4x4k3:gravity", "--cells", "1|2|3|4", status=2)
                self.assertEqual(row["finding"], "no_way_in")

    def test_without_gravity_it_is_told(self):
        name = self.write("game.py", changed(GAME, ("your column", "column (1-7)")))
        row = self.row(name, "--cells", "1|2|3|4|5|6|7|8|9", status=2)
        self.assertEqual(row["status"], "skipped")
        self.assertIn("--game connect4", row["reason"])


class Bots(Case):
    def bot(self, size, reply, game, status, *edits):
        source = changed(GAME, ("6, 7, 4", size), ("b, mark = [[]", SOLVER + "b, mark = [[]"),
                         ("c = ask(b, mark)", f"c = ask(b, mark) if mark == 1 else {reply}"),
                         *edits)
        name = self.write("game.py", source)
        rows = self.rows(name, "--game", game, "--seed", "1", status=status)
        played = {row["problem"]: row for row in rows if option(row, "--cells")}
        self.assertEqual(played["game"]["status"], "unproved")
        return played["unbeatable"]

    def test_a_loss_in_a_drawn_game_fails(self):
        starts = ("range(COLUMNS)], 1", "range(COLUMNS)], 2")
        hails = ("Player {mark} wins!", "Player {mark}, you win!")
        row = self.bot("4, 4, 4", "room(b)[0]", "4x4k4:gravity", 1, starts, hails)
        self.assertEqual(row["finding"], "beaten")
        self.assertRegex(row["reason"], r"it plays first, and move \d+ loses")

    @support.slow
    def test_a_perfect_bot_is_not_blamed_for_a_lost_game(self):
        best = "max(room(b), key=lambda c: value(b, c, 2))"
        row = self.bot("3, 4, 3", best, "3x4k3:gravity", 0)
        self.assertEqual(row["status"], "unproved")
        self.assertRegex(row["reason"], r"it lost \d+ of")

    @support.slow
    def test_a_board_without_gravity_whose_cells_have_two_digits(self):
        rows = self.rows(self.write("game.py", WITHOUT_GRAVITY), "--game", "4x4", status=1)
        self.assertEqual({row["problem"]: row["status"] for row in rows if option(row, "--cells")},
                         {"game": "unproved", "input": "pass", "unbeatable": "fail"})


@needs_chromium
class Pages(Case):
    def play(self, *edits, game="4x4k3:gravity", status=1):
        return self.verdict("index.html", PAGE, edits, game, status)

    @support.slow
    def test_a_right_page_built_by_columns(self):
        row, _ = self.play(status=0)
        self.assertEqual((row["status"], option(row, "--cells")), ("unproved", ".slot"))

    @support.slow
    def test_other_places_to_click(self):
        buttons = ('Object.assign(document.getElementById("top").appendChild('
                   'document.createElement("button")), { innerText: c, onclick: () => drop(c) });')
        own_cell = ("column.onclick = ({ target }) => "
                    "target === column.children[ROWS - 1 - discs[c].length] && drop(c);")
        for click in (buttons, own_cell):
            with self.subTest(click):
                row, columns = self.play((CLICK, click), THROWS_AT_A_WIN)
                self.assertEqual((row["finding"], len(columns)), ("crash", 5))

    @support.slow
    def test_a_taller_board_is_not_blamed(self):
        row, _ = self.play(("[4, 4, 3]", "[5, 4, 3]"), status=2)
        self.assertIn("one more row", row["reason"])

    @support.slow
    def test_without_gravity_it_is_told(self):
        row, _ = self.play(("[4, 4, 3]", "[6, 7, 4]"), game="6x7k4", status=2)
        self.assertEqual(row["status"], "skipped")
        self.assertIn("--game connect4", row["reason"])


if __name__ == "__main__":
    support.main()
