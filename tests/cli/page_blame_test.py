"""A page is blamed for its score, its silence and its broken bot, and not for its clock or for what
it could not be given."""
import consoles
import support
from pages import DRAW, FALLS, THROWS_AT_A_WIN, WON, needs_chromium, page

LOCKS = page(FALLS, ("if (over || marks[i]) return;", "if (marks[i]) return;"),
             (WON, WON + 'board.classList.add("pe-none");'),
             html='<link rel="stylesheet" href="SHEET">')
READS_ABOVE = page(FALLS, THROWS_AT_A_WIN, ('"</b> won"', '"</b> won " + secret'),
                   html='<a href="../index.html">Home</a>',
                   script='let secret; fetch("../secret.txt").then((reply) => reply.text())'
                          '.then((text) => { secret = text; });')

PROGRESS = {
    "width": 'bar.style.width = 10 * made + "%";',
    "colour": 'bar.style.background = `rgb(${20 * made}, 0, 0)`;',
    "canvas": 'bar.getContext("2d").fillText(made + " of 9", 9, 9);',
}

# Each of these is run at the start and after each move.
CLOCKS = {
    "loses": """clearTimeout(window.limit);
        window.limit = setTimeout(() => { if (!over) say("Too slow!"); over = true; }, 3000);""",
    "passes": """let left = 2;
        clearInterval(window.limit);
        window.limit = setInterval(() => { if (!--left) turn = "XO".replace(turn, ""); }, 1000);""",
    "moves": """clearTimeout(window.limit);
        window.limit = setTimeout(() => move(marks.lastIndexOf("")), 3500);""",
    "whole_game": """window.began = window.began || Date.now();
        if (Date.now() - began > 6000) { say("Time is up."); over = true; }""",
}


def timed(clock, *edits):
    return page(FALLS, ('say(turn + " to move");', 'say(turn + " to move"); wind();'), *edits,
                script=f"function wind() {{ {CLOCKS[clock]} }} wind();")


@needs_chromium
class Blame(consoles.Case):
    def verdicts(self, *paths, status):
        rows = self.json("verify", *paths, "--problem", "game,unbeatable", *consoles.WITH_GRAVITY,
                         "--jobs", 1, status=status)
        return [(row["problem"], row["status"], row["reason"]) for row in rows["verifications"]]

    @support.slow
    def test_a_point_for_the_loser(self):
        self.write("a.html", page(
            FALLS,
            (WON, 'document.getElementById(turn === "X" ? "o" : "x").textContent++;'),
            html='<p>X: <span id="x">0</span></p><p>O: <span id="o">0</span></p>'))
        ((_, status, reason),) = self.verdicts("a.html", status=1)
        self.assertEqual(status, "fail")
        self.assertIn("scored for the other side", reason)

    @support.slow
    def test_the_last_step_of_a_progress_bar_announces_no_draw(self):
        for name, step in PROGRESS.items():
            self.write(f"class/{name}.html", page(
                FALLS, (DRAW, DRAW + "const made = marks.filter(Boolean).length;" + step),
                ('say("A draw.");', ""), html='<canvas id="bar" height="20"></canvas>'))
        verdicts = self.verdicts("class", status=1)
        self.assertEqual([(status, reason.partition("\n")[0]) for _, status, reason in verdicts],
                         len(PROGRESS) * [("fail", "a draw is not announced")])

    @support.slow
    def test_a_limit_on_time_is_no_fault(self):
        for name in CLOCKS:
            self.write(f"class/{name}.html", timed(name))
        self.assertEqual([verdict[:2] for verdict in self.verdicts("class", status=0)],
                         len(CLOCKS) * [("game", "unproved")])

    @support.slow
    def test_a_bot_is_waited_for_under_a_limit_and_a_limit_hides_no_fault(self):
        reply = """{
            if (turn !== "X") return;
            move(i);
            setTimeout(() => turn === "O" && move(marks.lastIndexOf("")), 700);
          }"""
        self.write("bot.html", timed("loses", ("{ move(i); }", reply)))
        self.write("missed.html", timed("loses", (", [0, 3, 6]", "")))
        game, _, missed = self.verdicts("bot.html", "missed.html", status=1)
        self.assertEqual((game[1], missed[1]), ("unproved", "fail"), game[2])
        self.assertRegex(missed[2], "^the game goes on after X has won")

    @support.slow
    def test_a_game_for_two_does_not_hide_a_bot_that_throws(self):
        self.write("a.html", page(
            FALLS,
            ("{ move(i); }", "{ move(i); if (alone) think(); }"), script="let alone = false;",
            html='<button onclick="alone = true">Play the computer</button>'))
        game, bot = self.verdicts("a.html", status=1)
        self.assertEqual((game[:2], bot[:2]), (("game", "unproved"), ("unbeatable", "error")))
        self.assertIn("think is not defined", bot[2])

    @support.slow
    def test_a_board_that_a_style_sheet_locks(self):
        self.write("far/index.html", LOCKS.replace("SHEET", "https://cdn.invalid/frame.css"))
        self.write("near/index.html", LOCKS.replace("SHEET", "Styles/Frame.css"))
        self.write("near/styles/frame.css", ".pe-none { pointer-events: none; }")
        far, near = self.verdicts("far", "near", status=2)
        self.assertEqual((far[1], near[1]), ("skipped", "unproved"))
        self.assertIn("cdn.invalid/frame.css", far[2])

    @support.slow
    def test_a_page_alone_cannot_read_the_folder_above(self):
        self.write("secret.txt", "private")
        self.write("site/a.html", READS_ABOVE)
        ((_, _, reason),) = self.verdicts("site/a.html", status=2)
        self.assertIn("secret.txt", reason)
        self.assertNotIn("private", reason)


if __name__ == "__main__":
    support.main()
