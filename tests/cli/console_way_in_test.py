"""Finding how a console game is played, and being told. The games miss the left column, so a
verdict shows that the cells were understood."""
import shlex

import support
from consoles import DIGITS, GAME, LINES, Case, board_after, lines_made, option
from toolchains import needs

MISSED_LINE = (", (0, 3, 6)", "")
READ = GAME[GAME.index("    text = input("):GAME.index("def ask(")]
PASSWORD = ("\nrun()", "\nif input('> ') == 'open sesame':\n    run()")
WIN_CHECK = (f"LINES = {LINES}\ndef check_winner(board):\n    for a, b, c in LINES:\n"
             "        if board[a] == board[b] == board[c] != ' ':\n            return board[a]\n")
SHELL_GAME = """a=. b=. c=. d=. e=. f=. g=. h=. i=. mark=X next=O
while printf '%s|%s|%s\\n' $a $b $c $d $e $f $g $h $i; do
    case "$a$b$c $d$e$f $g$h$i $b$e$h $c$f$i $a$e$i $c$e$g" in
    *$next$next$next*) echo "$next wins!"; exit ;;
    *.*) printf '%s, your move (1-9): ' $mark ;;
    *) echo 'A draw.'; exit ;;
    esac
    read -r cell || exit
    case $cell in [1-9]) ;; *) continue ;; esac
    set -- - a b c d e f g h i
    shift "$cell"
    eval "[ \\$$1 = . ] && $1=$mark mark=$next next=$mark"
done
"""


@needs("py")
class WayIn(Case):
    def assert_misses_the_line(self, row):
        cells = self.assert_finds(row, "fail", "missed_end")
        self.assertEqual((len(cells), lines_made(board_after(cells))), (5, [(0, 3, 6)]))

    @support.slow
    def test_a_keypads_order(self):
        row = self.play([MISSED_LINE, ("in (0, 3, 6))", "in (6, 3, 0))")], status=1)
        self.assert_misses_the_line(row)
        self.assertEqual(option(row, "--cells"), "7|8|9|4|5|6|1|2|3")

    @support.slow
    def test_a_menu_and_names_and_then_a_row_and_a_column_at_two_prompts(self):
        row = self.play([MISSED_LINE, (READ, """\
    row, column = input(NAMES[mark] + ', row (0-2): '), input('Column (0-2): ')
    return 3 * int(row) + int(column) if {row, column} <= set('012') else -1
"""), ("\nrun()", """
if input('1. Quit\\n2. New game\\nYour choice: ') == '2':
    NAMES = {mark: input(f'Name of player {mark}: ') for mark in 'XO'}
    run()""")], status=1)
        self.assert_misses_the_line(row)
        self.assertRegex(option(row, "--before"), r"^2;[^;]*;[^;]*;$")
        self.assertEqual(option(row, "--cells"), "0;0|0;1|0;2|1;0|1;1|1;2|2;0|2;1|2;2")
        self.assertEqual(self.row("game.py", *row["options"], "--jobs", 1, status=1), row)

    @support.slow
    def test_a_command(self):
        command = "sh " + shlex.quote(str(self.folder / self.write("game.sh", SHELL_GAME)))
        row = self.row("--exec", command, "--problem", "game", status=1)
        self.assert_misses_the_line(row)
        self.assertEqual((option(row, "--exec"), option(row, "--cells")), (command, DIGITS))

    def assert_chooses(self, question, answer):
        row = self.play([("\nrun()", f"\ninput({question!r})\nrun()")], "input")
        self.assertEqual(option(row, "--before"), answer + ";", question)

    def test_the_hardest_level_is_chosen_by_its_letter(self):
        self.assert_chooses("(E)asy, (H)ard or (M)edium? ", "H")

    @support.slow
    def test_the_hardest_level_is_chosen_however_it_is_offered(self):
        self.assert_chooses("Easy or hard (e/h)? ", "h")
        self.assert_chooses("a) easy\nb) hard\nc) medium\nWhich? ", "b")
        self.assert_chooses("1. Impossible\n2. Hard\n3. Easy\nLevel: ", "1")
        self.assert_chooses("1. Easy\n2. Hard\n3. Unbeatable\nYour choice: ", "3")
        self.assert_chooses("Play on easy (y/n)? ", "n")

    @support.slow
    def test_no_way_in_is_no_verdict_until_it_is_given(self):
        self.assert_finds(self.play([PASSWORD], "input", status=2), "skipped", "no_way_in")
        self.assert_finds(self.play([PASSWORD], "input", "--before", "open sesame;"), "pass", None)

    def test_cells_that_do_not_work_are_no_verdict(self):
        row = self.play([], "game", "--cells", "a|b|c|d|e|f|g|h|i", status=2)
        self.assert_finds(row, "skipped", "no_way_in")

    @support.slow
    def test_no_way_in_keeps_the_exit_status_of_a_function_that_was_checked(self):
        self.write("repo/rules.py", WIN_CHECK)
        self.write("repo/main.py", "import rules\nprint('Hello,', input('> '))\n")
        self.assertEqual([(row["problem"], row["status"], row["finding"])
                          for row in self.rows("repo")],
                         [("winner", "pass", None), ("game", "skipped", "no_way_in")])

    def test_a_list_that_is_not_of_nine_cells_is_refused(self):
        self.write("game.py", GAME)
        for cells in "1|2|3", DIGITS + "|10", DIGITS + "|", "1|2|3|4||6|7|8|9", 99 * "0" + DIGITS:
            self.assertIn("--cells", self.refused("verify", "game.py", "--cells", cells))


if __name__ == "__main__":
    support.main()
