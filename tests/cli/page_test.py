"""Playing web pages: the verdicts on right and faulty ones, and the ways in."""
import base64
import json
import re

import consoles
import support
from consoles import WITH_GRAVITY, board_after, option, winner
from pages import DRAW, FALLS, THROWS_AT_A_WIN, WON, needs_chromium, page

NAMES_AND_A_MODAL = dict(
    style=""".x::before { content: "\\2715"; } .o::before { content: "\\25EF"; }
        .cell:hover::after { content: "X"; }
        #menu, #modal { position: fixed; inset: 0; background: white; }
        #modal { opacity: 0; pointer-events: none; transition: opacity 2s; }
        #modal.open { opacity: 1; pointer-events: auto; }""",
    html="""<div id="modal"><h1>X wins!</h1></div>
        <form id="menu"><input id="one" required><input id="two" required><button>Start</button>
        </form>""",
    script="""
        if (localStorage.played) throw new Error("an earlier game was remembered");
        localStorage.played = true;
        menu.onsubmit = (event) => { event.preventDefault(); menu.remove(); };
        async function announce(text) {
          new Audio("missing.mp3").play();
          try { new Worker("confetti.js"); } catch {}
          for (const ms of [300, 700, 1000, 1000, 1000]) {
            await new Promise((wake) => setTimeout(wake, ms));
          }
          modal.firstChild.textContent = text;
          modal.className = "open";
        }""")

MARKS_THE_LAST = """cells().forEach((cell) => cell.classList.remove("lastX", "lastO"));
    cells()[i].classList.add(turn.toLowerCase(), "last" + turn);"""
LIMITS_THE_TURN = """let left = 50;
    clearInterval(window.limit);
    window.limit = setInterval(() => { if (!--left) turn = turn === "X" ? "O" : "X"; }, 100);"""
LEAVES = 'over = false; if (turn === "X") close(); else location = "https://elsewhere.invalid/";'
VANISH = 'if (made.push(i) > 6) cells()[made[0]].textContent = marks[made.shift()] = "";'
QUESTIONS = {
    "prompt('1 = easy, 2 = impossible', 1)": "2",
    "prompt('Easy, hard or medium?')": "hard",
    "prompt('(E)asy, (H)ard or (M)edium?', 'E')": "H",
    "prompt('Easy or hard? (e/h)')": "h",
    "prompt('Level: a) easy b) hard c) medium')": "b",
    "confirm('OK for easy, Cancel for hard')": "false",
    "confirm('Easy or hard? Hard (OK), easy (Cancel)')": "true",
    "confirm('Play on easy?')": "false",
    "confirm('Hard mode? Cancel for easy.')": "true",
    "confirm('Ready?')": "true",
}
SHAPE = "<svg xmlns='http://www.w3.org/2000/svg' width='50' height='50'>{}</svg>"


def with_bot(reply='move(marks.indexOf(""));', won='throw Error("at level " + level);', **parts):
    return page(("{ move(i); }", f'{{ if (turn === "X") move(i); if (turn === "O") {reply} }}'),
                (WON, won), **parts)


def with_dial(html, shows):
    return with_bot(html=html, script=f"""let level = 0;
        dial.onclick = () => {{
          level = (level + 1) % 3;
          {shows}.textContent = "Level: " + ["Easy", "Medium", "Impossible"][level];
        }};""")


@needs_chromium
class Rules(consoles.Case):
    def test_a_right_page_with_a_form_a_limit_on_each_turn_and_a_late_modal(self):
        self.write("site/index.html", page(
            FALLS, (DRAW, MARKS_THE_LAST), ('say(turn + " to move");', LIMITS_THE_TURN),
            (WON, 'announce(turn + " wins!");'), ('say("A draw.");', 'announce("A draw.");'),
            **NAMES_AND_A_MODAL))
        row = self.row("site", *WITH_GRAVITY)
        self.assert_no_fault(row)
        self.assertEqual([option(row, name) for name in ("--source", "--before", "--cells")],
                         ["index.html", "#one=Ann;#two=Bob;Start", ".cell"])

    @support.slow
    def test_a_right_page_whose_endings_are_a_highlight_and_an_alert(self):
        self.write("cross.svg", SHAPE.format("<path d='M0 0L50 50M50 0L0 50' stroke='red'/>"))
        self.write("nought.svg", SHAPE.format("<circle cx='25' cy='25' r='20'/>"))
        self.write("game.html", page(
            FALLS,
            (DRAW, 'cells()[i].innerHTML = `<img src=${turn === "X" ? "cross" : "nought"}.svg>`;'),
            (WON, 'lineOf(turn).forEach((i) => { cells()[i].style.background = "gold"; });'
             + LEAVES),
            ('say("A draw.");', 'alert("Nobody won"); location.reload();')))
        self.assert_no_fault(self.row("game.html", *WITH_GRAVITY))

    @support.slow
    def test_faults_are_shown_with_their_clicks_and_a_screenshot(self):
        self.write("index.html", page(
            ("if (over || marks[i]) return;", "if (marks[i] === turn) return;"),
            (WON, WON + "setTimeout(() => location.reload(), 2000);"),
            ("if (lineOf(turn)) return", "if (lineOf(turn) && marks.includes('')) return")))
        row = self.row("index.html", status=1)
        first, again = self.assert_finds(row, "fail", "overwritten_cell")
        self.assertEqual(first, again)
        self.assertIn(f"row by row:\n  {first + 1} {first + 1}\n", row["reason"])
        self.assertIn("also, the game goes on after X has won", row["reason"])
        self.assertIn("also, a win for X is called a draw", row["reason"])
        report = self.everyply("report", "--format", "html").stdout
        (picture,) = re.findall(r'src="data:image/webp;base64,([^"]*)"', report)
        self.assertEqual(base64.b64decode(picture)[8:12], b"WEBP")

    @support.slow
    def test_the_hardest_bot_of_a_menu_is_followed(self):
        self.write("index.html", page(
            ("function clicked(i) { move(i); }", """function clicked(i) {
                if (turn !== "X") return;
                move(i);
                const cell = level.value === "h" ? marks.indexOf("") : marks.lastIndexOf("");
                if (turn === "O") setTimeout(move, 3000, cell);
              }"""),
            html='<select id="level"><option>Easy<option value="h">Impossible</select>'))
        game, bot = self.rows("index.html", status=1)
        self.assert_no_fault(game)
        cells = self.assert_finds(bot, "fail", "beaten")
        self.assertEqual((len(cells), winner(board_after(cells))), (5, "X"))
        for ply in 1, 3:
            self.assertEqual(cells[ply], board_after(cells[:ply]).index(" "))
        self.assertEqual(option(bot, "--before"), "#level=h")


@needs_chromium
class Ways(consoles.Case):
    def assert_reached_a_win(self, row):
        cells = self.assert_finds(row, "error", "crash")
        self.assertEqual((len(cells), winner(board_after(cells))), (5, "X"))
        self.assertIn("Error: <b>X</b> won", row["reason"])

    @support.slow
    def test_a_class_of_pages(self):
        manifest = json.dumps({"scripts": {"build": "vite"}, "devDependencies": {"vite": "8"}})
        markup, script = page(THROWS_AT_A_WIN).replace("</script>", "").split("<script>")
        files = {
            "colours.html": page(THROWS_AT_A_WIN, (
                DRAW, 'cells()[i].style.background = turn === "X" ? "red" : "blue";')),
            "redrawn.html": page(THROWS_AT_A_WIN, (DRAW, """board.innerHTML = marks.map(
                (mark) => `<input type=button class=cell value="${mark}">`).join("");""")),
            "linked/index.html": '<a href="pages/play.html">Play</a>',
            "linked/pages/play.html": markup + '<script src="../the rules.js"></script>',
            "linked/the rules.js": script,
            "built/package.json": manifest,
            "built/src/main.js": "",
            "built/dist/index.html": markup + '<script type=module src="/base/a/1.js"></script>',
            "built/dist/a/1.js": script,
            "unbuilt/package.json": manifest,
            "unbuilt/src/main.js": "",
            "borrows.html": markup + '<script src="https://cdn.invalid/rules.js?v=1"></script>',
            "broken.html": page((DRAW, "paint(i);")),
            "vanishing.html": page((DRAW, DRAW + VANISH), script="const made = [];"),
            "dial.html": with_dial('<button id="dial">Level: Easy</button>', "dial"),
            "knob.html": with_dial('<button id="dial">Change level</button><p id="at"></p>', "at"),
            "asks.html": with_bot(script=f"let level = [{', '.join(QUESTIONS)}];"),
            "worker_throws.html": page((WON, 'new Worker("bot.js");')),
            "worker_stalls.html": with_bot("""try {
                if (marks.filter(Boolean).length > 4) new Worker("bot.js");
                move(marks.indexOf(""));
              } catch {}""", won=WON),
            "essay.html": "<p>No game here.</p><script></script>",
        }
        for name, text in files.items():
            self.write(f"class/{name}", text)
        rows = {row["submission"].removeprefix("class/"): row
                for row in self.rows("class", "--problem", "game", status=1)}
        self.assertEqual(set(rows), {name.split("/")[0] for name in files})
        for name in "colours.html", "redrawn.html", "linked", "built":
            with self.subTest(name):
                self.assert_reached_a_win(rows[name])
        self.assertIn("at the rules.js:", rows["linked"]["reason"])
        self.assertEqual(option(rows["linked"], "--before"), "Play")
        self.assertEqual(option(rows["built"], "--source"), "dist/index.html")
        self.assertEqual(len(self.assert_finds(rows["broken.html"], "error", "crash")), 1)
        for name, level in ("dial", 2), ("knob", 2), ("asks", ",".join(QUESTIONS.values())):
            self.assertIn(f"Error: at level {level}", rows[f"{name}.html"]["reason"], name)
        for name in "worker_throws.html", "worker_stalls.html":
            self.assert_skipped(rows[name], "Web Worker")
        self.assert_skipped(rows["vanishing.html"], "three marks")
        self.assert_skipped(rows["unbuilt"], "class/unbuilt", "npm run build")
        self.assert_skipped(rows["borrows.html"], "https://cdn.invalid/rules.js", "save a copy")
        self.assert_skipped(rows["essay.html"], "No game here.", "--cells")
        self.assertNotIn("<b>X</b>", self.everyply("report", "--format", "html").stdout)

    @support.slow
    def test_the_printed_options_and_seed_repeat_a_row(self):
        self.write("index.html", page((WON, "throw Error(Math.random());"), **NAMES_AND_A_MODAL))
        row = self.row("index.html", status=1)
        self.assert_finds(row, "error", "crash")
        self.assertIn("--seed", row["options"])
        self.assertEqual(self.row("index.html", *row["options"], status=1), row)

    def test_a_step_that_matches_nothing_is_named(self):
        self.write("index.html", page())
        self.assert_skipped(self.row("index.html", "--before", "Begin!", status=2), '"Begin!"')


class WithoutChromium(consoles.Case):
    def test_the_package_is_named(self):
        row = self.row(self.write("index.html", page()), status=2, env={"PATH": str(self.folder)})
        self.assert_finds(row, "skipped", "machine")
        self.assertIn("install the package chromium", row["reason"])

    def test_a_browser_that_cannot_start_is_not_the_fault_of_the_page(self):
        (self.folder / self.write("chromium", "#!/bin/sh\nexit 1\n")).chmod(0o755)
        row = self.row(self.write("index.html", page()), status=2, env={"PATH": str(self.folder)})
        self.assert_finds(row, "skipped", "machine")
        self.assertIn("chromium --headless", row["reason"])


if __name__ == "__main__":
    support.main()
