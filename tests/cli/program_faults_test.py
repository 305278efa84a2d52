"""Small programs that are right in an awkward way, or have one fault each, in programs/."""
import shutil

import support
from programs import Case
from support import slow
from toolchains import PROGRAMS

FOLDER = support.ROOT / "tests" / "cli" / "programs"
STATUSES = {"pass": 0, "unproved": 0, "fail": 1, "error": 1, "skipped": 2}
WIN_CHECKS = {
    "pass": "table_by_loop.py table_by_call.js TableInMain.java early_draw.py score_pair.py "
            "exported_class.js future.py slots.py tla.mjs old.c c20.cpp windows_colours.cpp "
            "named_numbers.py",
    "unproved": "always_player_1.py draw_is_win.py utility_sign.py",
    "fail": "inverted.py ignores_player.py words_swapped.py noughts.py over_flag.py "
            "erases_a_mark.py rows_only.py enum_marks.py Flaky.java",
    "error": "no_compile.c crashes_on_load.py crash.py out_of_bounds.cpp"}


class Programs(Case):
    def verdicts(self, name, *options, status):
        extension = name.rsplit(".", 1)[1].replace("mjs", "js").replace("js", "ts")
        if not shutil.which(PROGRAMS[extension]):
            self.skipTest(f"{PROGRAMS[extension]} is not installed")
        return self.rows(self.write(name, (FOLDER / name).read_text()), *options,
                         status=STATUSES[status])

    def verdict(self, name, problem, status, *options):
        (row,) = self.verdicts(name, "--problem", problem, *options, status=status)
        self.assertEqual(row["status"], status, row["reason"])
        return row

    def check_win_checks(self, in_python):
        for status, names in WIN_CHECKS.items():
            for name in names.split():
                if name.endswith(".py") == in_python:
                    with self.subTest(name):
                        self.verdict(name, "winner", status)

    def test_win_checks_in_python(self):
        self.check_win_checks(True)

    @slow
    def test_win_checks_in_other_languages(self):
        self.check_win_checks(False)

    @slow
    def test_a_check_that_is_wrong_by_chance_fails_though_luck_favours_other_marks(self):
        self.verdict("Flaky.java", "winner", "fail", "--seed", 3152588859)

    def test_a_check_that_is_right_only_if_o_starts_says_so(self):
        self.assertIn("O starts", self.verdict("o_starts.py", "winner", "pass")["reason"])
        self.verdict("o_starts.py", "winner", "fail", "--first", "X")

    @slow
    def test_bots(self):
        for name, status, phrase in (("blocks_first.py", "pass", "cannot be beaten as O"),
                                     ("bot_side_param.py", "fail", "can be beaten as X"),
                                     ("bot_no_undo.py", "fail", "leaves the board")):
            self.assertIn(phrase, self.verdict(name, "unbeatable", status)["reason"])
        self.verdict("srand.c", "unbeatable", "fail", "--entry", "computerMove")

    @slow
    def test_a_crash_and_a_lost_game_each_get_their_own_board(self):
        row = self.verdict("crash_after_loss.py", "unbeatable", "error")
        crashed = "".join(row["counterexample"]["input"])
        self.assertNotIn(".", [crashed[corner] for corner in (0, 2, 6, 8)])
        self.assertRegex(row["reason"], r"can also be beaten.*(\n( +[XO.]){3}){3}$")

    def test_a_bot_that_is_not_checked_is_named(self):
        check, bot = self.verdicts("named_numbers.py", status="skipped")
        self.assertEqual((check["failures"], bot["problem"], bot["status"]),
                         ("0", "unbeatable", "skipped"))

    @slow
    def test_a_bot_on_a_larger_board_is_checked(self):
        row = self.verdict("bot_4x4.py", "unbeatable", "fail", "--game", "4x4k4")
        self.assertEqual((row["finding"], len(row["counterexample"]["input"])), ("beaten", 7))


if __name__ == "__main__":
    support.main()
