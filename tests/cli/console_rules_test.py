"""Console games for two players: what is a fault by the rules, and what is not."""
import support
from consoles import GAME, Case, board_after, lines_made, winner
from toolchains import needs

TAKEN = "print('That is taken.')"


@needs("py")
class Faults(Case):
    def fault(self, finding, *edits):
        return self.assert_finds(self.play(edits, status=1), "fail", finding)

    def brief_fault(self, finding, *edits):
        return self.assert_finds(self.play_briefly(edits, status=1), "fail", finding)

    @support.slow
    def test_a_missed_line(self):
        cells = self.fault("missed_end", (", (2, 4, 6)]", "]"))
        self.assertEqual((len(cells), lines_made(board_after(cells))), (5, [(2, 4, 6)]))

    @support.slow
    def test_a_false_win(self):
        board = board_after(self.fault("early_end", ("(2, 4, 6)]", "(2, 4, 6), (2, 3, 4)]")))
        self.assertEqual((winner(board), board[2:5]), (None, "XXX"))

    @support.slow
    def test_a_win_on_the_ninth_move_is_called_a_draw(self):
        board = board_after(
            self.fault("wrong_result", ("if lined(b, mark):", "if ' ' in b and lined(b, mark):")))
        self.assertEqual((winner(board), board.count(" ")), ("X", 0))

    def test_a_draw_is_not_announced(self):
        board = board_after(self.brief_fault("wrong_result", ("print('A draw.')", "pass")))
        self.assertEqual((winner(board), board.count(" ")), (None, 0))

    @support.slow
    def test_a_full_board_does_not_end_the_game(self):
        board = board_after(self.brief_fault("missed_end", ("if ' ' not in b:", "if False:")))
        self.assertEqual((winner(board), board.count(" ")), (None, 0))

    @support.slow
    def test_a_taken_cell_is_overwritten(self):
        first, second = self.fault("overwritten_cell", (TAKEN, "return cell"))
        self.assertEqual(first, second)

    @support.slow
    def test_a_taken_cell_costs_the_turn(self):
        first, second, third = self.fault("lost_turn", (TAKEN, "return " + TAKEN),
                                          ("b[cell] = mark", "if cell is not None: b[cell] = mark"))
        self.assertEqual((first == second, first == third), (True, False))

    @support.slow
    def test_a_lost_turn_is_not_hidden_by_losing_another(self):
        self.brief_fault("lost_turn", (TAKEN, "return None"),
                         ("print('No such cell.')", "return None"),
                         ("b[cell] = mark", "if cell is not None: b[cell] = mark"))

    def test_play_goes_on_after_a_win(self):
        row = self.play([("wins!')\n            return", "wins!')")], status=1)
        cells = self.assert_finds(row, "fail", "missed_end")
        self.assertEqual((len(cells), winner(board_after(cells))), (5, "X"))
        self.assertNotIn("all are wins", row["reason"])

    def test_the_wrong_winner_is_named(self):
        cells = self.brief_fault("wrong_result",
                                 ("mark + ' wins!'", "'XO'[mark == 'X'] + ' wins!'"))
        self.assertEqual((len(cells), winner(board_after(cells))), (5, "X"))

    @support.slow
    def test_the_loser_is_named_in_french_or_the_winner_is_said_to_lose(self):
        for words in "'Le joueur ' + 'XO'[mark == 'X'] + ' a gagné !'", "mark + ' loses'":
            self.brief_fault("wrong_result", ("mark + ' wins!'", words))

    @support.slow
    def test_a_win_on_the_ninth_move_is_also_called_a_draw(self):
        cells = self.brief_fault("wrong_result", ("wins!')\n            return",
                                                  "wins!')\n            if ' ' in b: return"))
        self.assertEqual((len(cells), winner(board_after(cells))), (9, "X"))

    @support.slow
    def test_a_crash(self):
        row = self.play([(TAKEN, "print(complaint)")], status=1)
        first, second = self.assert_finds(row, "error", "crash")
        self.assertEqual(first, second)

    @support.slow
    def test_a_hang(self):
        row = self.play([("print(mark + ' wins!')", "while True: pass")], "game", "--timeout", 1,
                        status=1)
        self.assertTrue(winner(board_after(self.assert_finds(row, "error", "limit"))))


@needs("py")
class NoFaults(Case):
    def test_a_right_game_with_no_options(self):
        rows = {row["problem"]: row for row in self.rows(self.write("game.py", GAME))}
        self.assertNotIn("unbeatable", rows)
        self.assert_no_fault(rows["game"])
        self.assert_finds(rows["input"], "pass", None)
        self.assertEqual(rows["game"]["options"],
                         ["--problem", "game", "--cells", "1|2|3|4|5|6|7|8|9"])

    def test_o_starts_and_the_winner_is_not_named_and_the_screen_is_cleared_after_a_sleep(self):
        self.assert_no_fault(self.play_briefly([
            ("* 9, 'X'", "* 9, 'O'"), ("mark + ' wins!'", "'Three in a row!'"),
            ("def show(b):", "import time\ndef show(b):\n    time.sleep(30)\n"
             "    print('\\033[2J\\033[H', end='')")]))

    @support.slow
    def test_a_draw_is_called_once_no_line_is_possible_and_another_game_is_offered(self):
        self.assert_no_fault(self.play([
            ("' ' not in b:", "all({'X', 'O'} <= {b[i] for i in line} for line in LINES):"),
            ("\nrun()", "\nrun()\nwhile input('Play again? (y/n) ') == 'y':\n    run()")]))

    @support.slow
    def test_another_game_starts_by_itself_below_a_table_of_scores(self):
        self.assert_no_fault(self.play_briefly([
            ("\nrun()", "\nwhile True:\n    run()\n    print('X  O  Tie\\n1  1  1')")]))

    @support.slow
    def test_the_result_stands_beside_the_board_or_follows_a_pause(self):
        self.assert_no_fault(self.play_briefly([
            ("print(mark + ' wins!')", "print('\\033[3A\\033[9C' + mark + ' wins!\\n\\n')")]))
        self.assert_no_fault(self.play_briefly([
            ("        if lined(b, mark):", "        if lined(b, mark) or ' ' not in b:\n"
             "            input('Press Enter to see the result')\n        if lined(b, mark):")]))

    def test_control_sequences_that_libvterm_cannot_take(self):
        self.assert_no_fault(self.play_briefly([
            ("\nrun()", "\nprint('\\033[9b\\033[' + '1;' * 40 + 'm')\nrun()")]))

    def test_it_waits_for_enter_after_a_refusal(self):
        self.assert_no_fault(self.play_briefly([(TAKEN, "input('That is taken.')")]))

    @support.slow
    def test_the_winning_line_is_redrawn(self):
        self.assert_no_fault(self.play_briefly([(
            "        show(b)\n        if lined",
            "        show(['*' if c == mark and lined(b, mark) else c for c in b])\n"
            "        if lined")]))

    def test_saved_scores_reach_neither_the_next_game_nor_the_users_folder(self):
        self.assert_no_fault(self.play_briefly([
            ("\nrun()", "\nimport os\nassert not os.path.exists('scores.txt')\nrun()"),
            ("print(mark + ' wins!')", "print(mark + ' wins!')\n"
             "            with open('scores.txt', 'a') as scores: scores.write(mark)")]))
        self.assertFalse((self.folder / "scores.txt").exists())


@needs("py")
class BadInput(Case):
    def test_a_letter_crashes_it(self):
        row = self.play([(" if text.isdigit() else -1", "")], "input", status=1)
        self.assert_finds(row, "error", "crash")

    @support.slow
    def test_the_second_letter_crashes_it(self):
        trusts = ("print('No such cell.')", "return int(input('Again: ')) - 1")
        self.assert_finds(self.play([trusts], "input", status=1), "error", "crash")

    @support.slow
    def test_faults(self):
        for name, edits in {
            "0 is the last cell": [("else -1", "else 9"), ("not in range(9)", "> 8")],
            "-1 is a cell": [("text.isdigit() else -1", "text[-1:].isdigit() else 9"),
                             ("not in range(9)", "> 8 or cell == -1")],
            "it ends the game": [("print('No such cell.')", "raise SystemExit")],
            "it costs the turn": [("print('No such cell.')", "return None"),
                                  ("b[cell] = mark", "if cell is not None: b[cell] = mark")],
        }.items():
            with self.subTest(name):
                self.assert_finds(self.play(edits, "input", status=1), "fail", "bad_input")

    @support.slow
    def test_zero_may_be_the_way_to_quit(self):
        quits = ("    return int(", "    if text == '0': raise SystemExit\n    return int(")
        self.assert_finds(self.play([quits], "input"), "pass", None)


if __name__ == "__main__":
    support.main()
