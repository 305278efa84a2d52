"""Console games against a bot."""
import functools

import support
from consoles import GAME, Case, board_after, changed, option, successors, winner, with_bot
from toolchains import needs

FIRST_FREE = "b.index(' ')"
MENU = ("\nrun()", "\nMODE = input('1. Two players\\n2. Against the computer\\nYour choice: ')\n"
        "if MODE in ('1', '2'):\n    run()")


@functools.lru_cache(None)
def value(board):
    """To the side that is to move."""
    return max((-value(after) for after in successors(board).values()),
               default=-bool(winner(board)))


def perfect_replies(board=" " * 9):
    """O's reply on each board that X can bring about. A table keeps the game quick to start."""
    replies = {}
    for asked in successors(board).values():
        if options := successors(asked):
            replies[asked] = min(options, key=lambda cell: value(options[cell]))
            replies.update(perfect_replies(options[replies[asked]]))
    return replies


@needs("py")
class Bots(Case):
    def both(self, edits, *arguments, status):
        """Gives the rows of `game` and of `unbeatable`."""
        rows = self.rows(self.write("game.py", changed(GAME, *edits)), "--problem",
                         "game,unbeatable", *arguments, status=status)
        self.assertEqual([row["problem"] for row in rows], ["game", "unbeatable"])
        return rows

    def assert_first_free_is_beaten(self, row):
        cells = self.assert_finds(row, "fail", "beaten")
        self.assertEqual((len(cells), winner(board_after(cells))), (5, "X"))
        for ply in 1, 3:
            self.assertEqual(cells[ply], board_after(cells[:ply]).index(" "))

    @support.slow
    def test_a_perfect_bot(self):
        game, bot = self.both(with_bot(f"{perfect_replies()}[''.join(b)]"), status=0)
        self.assert_no_fault(game)
        self.assert_finds(bot, "pass", None)

    @support.slow
    def test_a_menu_with_both_modes_has_both_checked(self):
        overwrites = ("elif b[cell] != ' ':", "elif b[cell] != ' ' and MODE == '2':")
        reply = f"ask(b, mark) if MODE == '1' else {FIRST_FREE}"
        game, bot = self.both([MENU, *with_bot(reply), overwrites], status=1)
        self.assert_finds(game, "fail", "overwritten_cell")
        self.assert_first_free_is_beaten(bot)
        self.assertEqual((option(game, "--before"), option(bot, "--before")), ("1;", "2;"))

    @support.slow
    def test_a_bot_that_uses_chance_is_beaten_again_by_its_options(self):
        edits = with_bot("random.choice([i for i in range(9) if b[i] == ' '])")
        game, bot = self.both([("def lined", "import random\ndef lined"), *edits], "--seed", 7,
                              status=1)
        self.assert_no_fault(game)
        self.assertEqual(winner(board_after(self.assert_finds(bot, "fail", "beaten"))), "X")
        self.assertEqual(option(bot, "--seed"), "7")
        self.assertEqual(self.row("game.py", *bot["options"], status=1), bot)

    @support.slow
    def test_a_bot_moves_twice(self):
        twice = ("b[cell] = mark", "b[cell] = mark\n"
                 "        if mark == 'O' and b.count('O') == 3: b[b.index(' ')] = mark")
        self.assert_finds(self.play([*with_bot(FIRST_FREE), twice], status=1), "fail",
                          "illegal_move")

    def test_a_bot_overwrites_a_cell(self):
        row = self.play(with_bot(f"b.index('X') if b.count('X') == 3 else {FIRST_FREE}"), status=1)
        self.assertEqual(len(self.assert_finds(row, "fail", "illegal_move")), 5)


if __name__ == "__main__":
    support.main()
