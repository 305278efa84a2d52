"""everyply play."""
import re
import signal
import subprocess

import support


def every_cell(rows, columns):
    """Enough input for any game, since a taken cell is only asked for again."""
    return "".join(f"{row + 1} {column + 1}\n" for row in range(rows) for column in range(columns))


class Play(support.Case):
    def play(self, stdin, *options):
        text = self.everyply("play", *options, stdin=stdin).stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        return text

    def test_two_people_play_to_a_win_or_a_draw(self):
        won = self.play("1 1\n2,1\n(1, 2)\n2 2\r\n1 3", "--as", "both")
        self.assertIn("1 | X | X | X |", won)
        self.assertTrue(won.endswith("X wins.\n"))
        drawn = self.play("1 1\n1 2\n1 3\n2 1\n2 2\n3 1\n2 3\n3 3\n3 2\n", "--as", "both")
        self.assertTrue(drawn.endswith("It is a draw.\n"))

    def test_a_line_loses_in_misere(self):
        text = self.play("1 1\n2 1\n1 2\n2 2\n1 3\n", "--as", "both", "--game", "3x3:misere")
        self.assertTrue(text.endswith("X has made a line, so O wins.\n"))

    def test_a_bad_answer_asks_the_same_player_again(self):
        bad = ["2 2", "0 1", "1 4", "", "1", "1 2 3", "-1 1", "one two", "9" * 5000 + " 1", "\033c"]
        text = self.play("2 2\n" + "\n".join(bad) + "\n", "--as", "both")
        self.assertEqual(text.count("O to move"), len(bad) + 1)
        self.assertEqual(text.count("X to move"), 1)
        self.assertEqual(text.count("already taken"), 1)
        self.assertEqual(text.count("off the board"), 2)

    def test_end_of_input_or_quit_ends_the_game(self):
        for stdin in "", "2 2\n", "quit\n1 1\n":
            self.assertTrue(self.play(stdin).endswith("left unfinished.\n"))

    def test_a_hint_gives_the_only_move_that_holds(self):
        text = self.play("1 1\nhint\n", "--as", "both")
        self.assertIn("2 | lose | draw | lose |", text)
        self.assertIn("Hint: play 2 2. With perfect play it is a draw.", text)
        self.assertIn("X wins in 5 moves", self.play("hint\n", "--game", "4x4k3"))

    def test_a_hint_on_a_wide_board_fits_the_page(self):
        text = self.play("1 1\n1 11\n1 2\n1 9\nhint\n", "--game", "1x11k3", "--as", "both")
        self.assertIn("1 |  X   |  X   | win  |", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)

    def test_the_computer_wins_a_won_game_at_once(self):
        text = self.play(every_cell(4, 4), "--game", "4x4k3", "--as", "O")
        self.assertEqual(text.count("X plays"), 3)
        self.assertTrue(text.endswith("X wins.\n"))

    def test_a_seed_replays_the_computer(self):
        def moves(seed):
            return tuple(re.findall("X plays .*",
                                    self.play(every_cell(3, 3), "--as", "O", "--seed", seed)))
        self.assertEqual(moves(1), moves(1))
        self.assertGreater(len({moves(seed) for seed in range(8)}), 1)

    def test_guessing_is_announced_and_so_is_its_end(self):
        text = self.play("hint\n" + every_cell(5, 6), "--game", "5x6k5", "--memory", "20M")
        text = " ".join(text.split())
        self.assertIn("only a guess", text)
        self.assertRegex(text, "Perfect play is out of reach.*the computer plays perfectly")

    def test_5x5k4_is_played_perfectly_from_the_first_move(self):
        text = self.play("3 3\n", "--game", "5x5k4")
        self.assertRegex(text, "O plays [24] [24]")  # Every other reply to the centre loses.
        self.assertNotIn("guess", text)

    def test_coins_are_refused(self):
        self.assertIn("only boards", self.refused("play", "--game", "coins"))

    def test_ctrl_c_at_the_prompt(self):
        process = self.start("play", stdin=subprocess.PIPE)
        shown = ""
        while not shown.endswith("to move: "):
            shown += process.stdout.read(1) or self.fail("no prompt")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(timeout=5), 130)


if __name__ == "__main__":
    support.main()
