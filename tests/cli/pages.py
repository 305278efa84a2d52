"""What the tests of web pages share: a right page to plant faults in."""
import shutil
import unittest

from consoles import LINES, changed

needs_chromium = unittest.skipUnless(shutil.which("chromium"), "needs the package chromium")

PAGE = """<!DOCTYPE html>
<style>
#board { display: grid; grid-template-columns: repeat(3, 80px); }
.cell { height: 80px; border: 1px solid; font-size: 60px; text-align: center; }
</style>
<p id="status">X to move</p>
<div id="board">""" + 9 * '<div class="cell"></div>' + f"""</div>
<script>
const LINES = {[list(line) for line in LINES]};""" + """
const cells = () => [...document.querySelectorAll(".cell")];
const marks = Array(9).fill("");
let turn = "X", over = false;
const say = (text) => { document.getElementById("status").textContent = text; };
const lineOf = (mark) => LINES.find((line) => line.every((i) => marks[i] === mark));
function draw(i) { cells()[i].textContent = turn; }
function won() { say(turn + " wins!"); }
function drawn() { say("A draw."); }
function move(i) {
  if (over || marks[i]) return;
  marks[i] = turn;
  draw(i);
  over = true;
  if (lineOf(turn)) return won();
  if (marks.every(Boolean)) return drawn();
  over = false;
  turn = turn === "X" ? "O" : "X";
  say(turn + " to move");
}
function clicked(i) { move(i); }
document.getElementById("board").onclick = (event) =>
  clicked(cells().indexOf(event.target.closest(".cell")));
</script>
"""

DRAW = "cells()[i].textContent = turn;"
WON = 'say(turn + " wins!");'

# This goes with consoles.WITH_GRAVITY.
FALLS = ('clicked(cells().indexOf(event.target.closest(".cell")));', """{
    const top = cells().indexOf(event.target.closest(".cell")) % 3;
    clicked([top + 6, top + 3].find((i) => !marks[i]) || top);
  };""")

# An error ends the suite after a few games, which is enough to show how a page was read.
THROWS_AT_A_WIN = (WON, 'throw new Error("<b>" + turn + "</b> won");')


def page(*edits, style="", html="", script=""):
    return changed(PAGE, *edits, ("</style>", style + "</style>"), ("<script>", html + "<script>"),
                   ("</script>", script + "</script>"))
