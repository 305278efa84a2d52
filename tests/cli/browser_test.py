"""The HTML report in a real browser."""
import math
import unittest

import browser
import stored
import support

CELLS = ".explorer .board button"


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
        self.assertEqual(self.browser.texts(".openings td"), 9 * ["Draw"])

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

    def test_it_follows_the_colour_scheme(self):
        for scheme in "light", "dark":
            self.open(scheme=scheme)
            paper, ink = self.browser.evaluate(
                "['backgroundColor', 'color'].map((name) =>"
                " Number(getComputedStyle(document.body)[name].match(/\\d+/)))")
            self.assertGreater(paper - ink if scheme == "light" else ink - paper, 180)


if __name__ == "__main__":
    support.main()
