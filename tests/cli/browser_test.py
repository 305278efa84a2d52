"""The HTML report in a real browser."""
import math
import shlex
import unittest

import browser
import stored
import support

CELLS = ".explorer .board button"
LAPTOP = {"width": 1280, "height": 720, "scheme": "light"}
PHONE = {"width": 375, "height": 667, "scheme": "dark"}
BOARDS = ["3x4k3", "4x4k4", "5x5k4", "6x7k4", "7x7k5", "8x8k5"]


@unittest.skipUnless(browser.CHROMIUM, "needs the package chromium")
class Report(stored.Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = browser.Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.complaints, [])

    def open(self, **options):
        self.report("html", "--output", "report.html")
        self.browser.open(self.folder / "report.html", **options)

    def screens(self):
        """Opens the report on each screen, and afterwards checks that nothing is cut off."""
        self.report("html", "--output", "report.html")
        for screen in LAPTOP, PHONE:
            self.browser.open(self.folder / "report.html", **screen)
            yield screen
            self.browser.each("details",
                              "e => { e.open = true; e.dispatchEvent(new Event('toggle')) }")
            self.assertEqual(set(self.browser.each(
                "html, .scroll, pre",
                "e => e.scrollWidth > e.clientWidth && e.textContent.slice(0, 80)"
            )), {False}, screen)

    def test_the_first_screen_has_the_answers(self):
        self.add_boards(BOARDS)
        for rank, strategy in enumerate(("bitmask", "prime", "magic"), 1):
            self.set_time(strategy, rank, rank)
        for screen in self.screens():
            agree, fastest, magic = self.browser.texts(".glance dd")
            self.assertEqual(agree, "Yes, on every case.")
            self.assertRegex(fastest, r"^\w+ on games of tictactoe")
            self.assertEqual(magic, "On games of tictactoe, it is not faster. "
                                    "On positions of tictactoe, it is not faster.")
            self.assertLess(self.browser.boxes(".glance")[0]["bottom"], screen["height"])

    def test_a_teacher_sees_who_passed_and_why_the_others_did_not(self):
        names = self.make_class()
        for screen in self.screens():
            self.assertEqual(self.browser.texts(".glance dd"),
                             ["None of the 40 submissions passed; 10 had no fault in the part "
                              "that was checked; 30 failed."])
            self.assertEqual(self.browser.texts(".roster a"), names)
            self.assertEqual(self.browser.texts(".roster .status"),
                             10 * (["partial", "pass"] + 3 * ["fail", "pass", "fail"]))
            self.assertLess(self.browser.boxes(".roster .status")[4]["bottom"], screen["height"])
            self.assertEqual(len(self.browser.boxes(".note.fail .board")), 30)
            self.browser.click(".roster a", 1, across=0.1, down=0.2)
            self.assertIn(names[1], self.browser.texts(":target h3")[0])
            self.assertEqual(self.browser.texts(":target .line"), ["X1", "X3", "X5"])
            self.assertLess(self.browser.boxes(":target .board")[0]["bottom"], screen["height"])
            self.assertEqual(self.browser.texts(":target .blamed"), ["O2?"])
            self.assertEqual(self.browser.texts(":target pre"), [])  # Options wait to be asked for.
            self.browser.click(":target summary", across=0.1)
            command, = self.browser.each(":target pre", "e => e.innerText")
            self.assertEqual(shlex.split(command.replace("\\\n", ""))[3:], stored.OPTIONS)

    def test_on_a_phone_each_status_of_a_class_has_its_problem(self):
        self.make_class()
        for problem in "game", "input", "bestmove":
            self.copy_rows("verification", "id = (SELECT max(id) FROM verification)",
                           problem=problem)
        self.open(**PHONE)
        self.assertEqual(
            self.browser.each(".roster .stacked tr:nth-child(2) td:nth-child(n + 3)",
                              "e => getComputedStyle(e, '::before').content + e.textContent"),
            ['"winner: "pass'])

    def test_a_board_keeps_its_spaces(self):
        board = '["O  ","   ","   "]'
        self.query("UPDATE verification SET status = 'fail', actual = ?1, input = '[[0,0]]',"
                   " reason = 'wrong' || char(10) || '  ' || ?1 WHERE strategy = 'prime'",
                   board)
        self.open()
        self.assertEqual(self.browser.each(".note", "e => e.innerText")[0].count(board), 2)

    def test_each_line_of_a_chart_has_its_own_name_and_its_values(self):
        long = 3 * "a_long_folder/" + "solution.py"
        self.query("UPDATE timing SET strategy = ? WHERE strategy = 'prime'", long)
        for added, count in (BOARDS[:3], 4), (BOARDS[3:], 7):
            self.add_boards(added)
            self.query("UPDATE timing SET ns = 100 + length(strategy)")
            boards = ["tictactoe", *BOARDS][:count]
            for _ in self.screens():
                panels = self.browser.each(".growth figure", """e => [
                    e.firstChild.textContent, e.querySelectorAll('.own').length,
                    [...e.querySelectorAll('circle')].map((point) => point.textContent)]""")
                self.assertIn([long, 1, [f"{long}, {board}: 153 ns" for board in boards]], panels)
                self.assertEqual(self.browser.texts(".growth .stop"), len(panels) * boards[::-1])
                ends = [box["right"] for box in self.browser.boxes(".growth .stop")[:count]]
                self.assertGreater(min(a - b for a, b in zip(ends, ends[1:])), 12)
                self.assertIn([long, *count * ["153"]], self.browser.each(
                    ".growth tr", "e => [...e.cells].map((cell) => cell.textContent)"))

    def test_any_pair_can_be_chosen_by_touch_or_by_keyboard(self):
        def readout():
            return self.browser.texts(".coin-map .readout")[0]

        for _ in self.screens():
            self.browser.evaluate("document.querySelector('.square > svg').focus()")
            self.browser.press("ArrowLeft", *3 * ["ArrowUp"], "ArrowRight")
            self.assertEqual(readout(), "(2,4): Alice wins by taking (1,4).")
            self.browser.hover(".square > svg")
            self.browser.tap(".picker button", 2)
            self.assertEqual(readout(), "(2,3): Bob wins.")
            self.browser.evaluate("document.querySelector('.picker input').select()")
            self.browser.press("9", "7")
            self.assertEqual(readout(), "(97,3): Bob wins.")
            for typed in "0", "150", "2.5":
                self.browser.evaluate("document.querySelector('.picker input').select()")
                self.browser.press(*typed, "Enter")
                self.assertEqual(readout(), "Give x and y as whole numbers from 1 to 100.")
            self.assertEqual(len(self.browser.texts(".corner td, .corner th")), 13 * 17)
            for box in self.browser.boxes(".picker button, .explorer button"):
                self.assertGreaterEqual(min(box["width"], box["height"]), 44)

    def test_any_move_can_be_chosen_by_touch_or_by_keyboard(self):
        for _ in self.screens():
            self.browser.tap(CELLS, 0)
            self.browser.press("ArrowLeft", "ArrowDown", "Enter", "ArrowUp", "ArrowRight", "Enter")
            self.assertEqual(self.browser.texts(CELLS), [*"XX", "A wins", "O", *5 * ["A wins"]])
            self.assertEqual(self.browser.texts(".explorer .best"), [])  # Every move loses.
            self.browser.press("ArrowDown", "Enter", "ArrowUp", "ArrowRight", "Enter")
            self.assertEqual(self.browser.texts(".explorer .line"), [*"XXX"])
            self.browser.evaluate("document.querySelector('.reset').focus()")
            self.browser.press("Enter")
            self.assertEqual(self.browser.texts(CELLS), 9 * ["Draw"])
            self.assertEqual(self.browser.texts(":focus"), ["Start again"])

    def test_the_contents_lead_to_each_section(self):
        self.add_boards(BOARDS[:1])
        self.open(**PHONE)
        self.assertEqual(self.browser.texts("nav a"), self.browser.texts("h2"))
        self.browser.click("nav a", 2)
        self.assertEqual(self.browser.texts(":target"), ["How the cost grows with the board"])

    def test_a_game_can_be_clicked_through(self):
        self.open()
        self.assertEqual(self.browser.texts(CELLS), 9 * ["Draw"])
        self.browser.click(CELLS, 0)
        self.assertEqual(self.browser.texts(CELLS), ["X", *3 * ["A wins"], "Draw", *4 * ["A wins"]])
        self.assertEqual(self.browser.texts(".explorer .best"), ["Draw"])
        for cell in 0, 3, 1, 4, 2, 5:  # the first is taken, and the last comes after the end
            self.browser.click(CELLS, cell)
        self.assertEqual(self.browser.texts(CELLS), [*"XXXOO", "", "", "", ""])
        self.assertEqual(self.browser.texts(".explorer .readout"), ["The game is over: A wins."])
        self.browser.click(".undo")
        self.assertEqual(self.browser.texts(CELLS)[:3], ["X", "X", "A wins"])
        self.browser.click(".reset")
        self.assertEqual(self.browser.texts(CELLS), 9 * ["Draw"])

    def test_openings_keep_their_shape_on_a_phone(self):
        self.everyply("solve", "--game", "2x7k4:gravity")
        for _ in self.screens():
            cells = self.browser.boxes(".openings .value")
            self.assertEqual([box["top"] for box in cells], 7 * [cells[0]["top"]])
            self.assertLess(self.browser.boxes(".openings th")[0]["height"], 30)

    def test_each_board_has_its_own_game(self):
        self.everyply("solve", "--game", "2x3k3", "--game", "3x3:misere")
        self.open()
        self.browser.click(CELLS, 5)
        self.assertEqual(self.browser.texts(CELLS),
                         [*5 * ["Draw"], "X", *4 * ["B wins"], "Draw", *4 * ["B wins"]])

    def pair(self, x, y, side):
        self.browser.click(".square > svg", across=(x - 0.5) / side, down=1 - (y - 0.5) / side)
        return self.browser.texts(".coin-map .readout")[0]

    def test_the_coin_map_explains_a_pair(self):
        self.open()
        self.assertEqual(self.pair(2, 7, 100), "(2,7): Alice wins by taking (1,4).")
        self.assertEqual(self.pair(4, 11, 100), "(4,11): Bob wins.")
        self.everyply("solve", "--game", "coins:1,1000=2,3,7", "--max", 10)
        self.open()
        self.assertEqual(self.pair(7, 1, 10),
                         "(7,1): Alice wins by taking (2,0) or (7,0). The Grundy value is 1.")

    def test_all_but_the_clickable_board_shows_without_scripts(self):
        self.open()
        headings = self.browser.texts("h3")
        headings.remove("Play it through")
        self.open(scripts=False)
        self.assertEqual(self.browser.texts("h3"), headings)
        self.assertEqual(self.browser.texts(".openings .value"), 9 * ["Draw"])

    def test_a_dot_is_where_the_axis_says(self):
        self.query("UPDATE timing SET (ns, ns_low, ns_high) = (SELECT t, t, t FROM"
                   " (SELECT iif(strategy = 'floor', 0.1, 20) AS t)) WHERE game = 'tictactoe'")
        self.open()
        centres = self.browser.evaluate("""
            const chart = document.querySelector('.speed-chart');
            const centre = (e) => {
                const box = e.getBoundingClientRect();
                return box.x + box.width / 2;
            };
            ({dots: [...chart.querySelectorAll('.plot [href="#shuffled"]')].map(centre),
              floor: centre(chart.querySelector('.plot .floor')),
              ...Object.fromEntries([...chart.querySelectorAll('.axis text')].map(
                  (text) => [text.textContent, centre(text)]))})""")
        self.assertAlmostEqual(centres["dots"][0], centres["20"], delta=1)
        self.assertAlmostEqual(centres["dots"][-1], centres["0.1"], delta=1)
        self.assertAlmostEqual(centres["floor"], centres["0.1"], delta=1)
        self.assertAlmostEqual((centres["20"] - centres["0.1"]) / (centres["1"] - centres["0.1"]),
                               math.log10(200), delta=0.02)

    def test_long_names_and_huge_counts_fit_a_phone(self):
        self.make_hostile()
        self.query("UPDATE timing SET strategy = ? WHERE strategy = 'magic'", 30 * "folder/")
        self.query("UPDATE ply SET sequences_a = ? WHERE ply = 9", str(10 ** 25))
        self.repeat_run(40)
        self.query("UPDATE analysis SET run = 41")
        self.open(width=320)
        self.assertEqual(self.browser.texts("img"), [])
        self.assertLessEqual(self.browser.evaluate(
            "document.querySelectorAll('details').forEach((e) => { e.open = true; });"
            "document.documentElement.scrollWidth"), 320)

    def test_large_counts_and_wide_boards_need_no_scrolling_on_a_laptop(self):
        self.everyply("solve", "--game", "1x9k3", "--game", "4x5k4")
        self.open(width=1366)
        self.assertEqual(self.browser.evaluate(
            "[document.documentElement, ...document.querySelectorAll('.scroll')]"
            ".filter((e) => e.checkVisibility() && e.scrollWidth > e.clientWidth).length"), 0)
        self.assertEqual(self.browser.texts(".counts summary"), ["The exact counts"])

    def luminance(self, selector, colour):
        """As WCAG 2 defines it."""
        channels = self.browser.evaluate(
            f"getComputedStyle(document.querySelector('{selector}')).{colour}.match(/\\d+/g)")
        return sum(weight * ((int(channel) / 255 + 0.055) / 1.055) ** 2.4
                   for weight, channel in zip((0.2126, 0.7152, 0.0722), channels))

    def test_it_follows_the_colour_scheme_and_even_zeros_can_be_read(self):
        for scheme in "light", "dark":
            self.open(scheme=scheme)
            paper = self.luminance(".counts", "backgroundColor") + 0.05
            for selector in "body", ".zero":
                ink = self.luminance(selector, "color") + 0.05
                self.assertGreater(paper / ink if scheme == "light" else ink / paper, 4.5)


if __name__ == "__main__":
    support.main()
