"""What counts as one submission, and how a class's verdicts are told."""
import csv
import json
import os
import shlex
import subprocess
import xml.etree.ElementTree as xml

import support
from support import slow
from toolchains import Case, needs, python_coins

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
BRACED = str(LINES).translate(str.maketrans("[]()", "{}{}"))
RULES = ("LINES = %s\ndef check_winner(board):\n    for a, b, c in LINES:\n"
         "        if board[a] == board[b] == board[c] != ' ':\n            return board[a]\n")
RIGHT, WRONG = RULES % LINES, RULES % LINES[:7]
LIBRARY = "!function(){%s}();" % "".join(f"function win{i}(t){{return t}}" for i in range(1000))


@needs("py")
class Projects(Case):
    def make(self, files):
        for name, text in files.items():
            self.write(name, text)

    def found(self, *arguments, status=0, again=False):
        """Each row's submission, file and status. `again` sees that its options repeat it."""
        rows = self.rows(*arguments, "--max", 3, status=status)
        for row in rows if again else []:
            self.assertEqual(self.row(row["submission"], *row["options"], status=status), row)
        return [(row["submission"], row["strategy"], row["status"]) for row in rows]

    def submissions(self, folder):
        """How a folder is divided. Win checks are not called for this problem."""
        return [row["submission"] for row in self.rows(folder, "--problem", "coins", status=2)]

    def test_the_module_that_holds_the_win_check_is_part_of_the_project(self):
        self.make({"repo/main.py": "import rules, settings\n", "repo/rules.py": WRONG,
                   "repo/settings.py": "TITLE = 'A game'\n"})
        self.assertEqual(self.found("repo/", status=1), [("repo", "repo/rules.py", "fail")])
        self.assertEqual(self.found("repo/main.py", status=1, again=True),
                         [("repo/main.py", "repo/rules.py", "fail")])

    def test_what_is_not_the_game_gets_no_row(self):
        self.make({f"repo/{name}": WRONG for name in (
            "tests/check.py", "test_rules.py", "env/lib/x.py", ".hidden/x.py", "build/x.py",
            "vendor/x.py", "node_modules/x/x.py")})
        self.make({"repo/rules.py": RIGHT, "repo/env/pyvenv.cfg": "", "repo/run.sh": "",
                   "repo/js/library.js": LIBRARY, "repo/tools/plot.py": "def plot(): pass\n"})
        result = self.everyply("verify", "repo", "--format", "json")
        self.assertEqual([(row["strategy"], row["status"])
                          for row in json.loads(result.stdout)["verifications"]],
                         [("repo/rules.py", "pass")])
        said = " ".join(result.stderr.split())
        self.assertIn("Read repo as one project. Left out: build, env,", said)

    @slow
    def test_python_packages(self):
        self.make({"repo/game/__init__.py": "", "repo/game/lines.py": f"LINES = {LINES}\n",
                   "repo/README.md": ""})
        for line in "from game.lines import LINES", "from .lines import LINES":
            self.write("repo/game/rules.py", line + RIGHT[RIGHT.index("\n"):])
            for given in "repo", "repo/game/rules.py":
                self.assertEqual(self.found(given), [(given, "repo/game/rules.py", "pass")])

    @needs("c")
    def test_sibling_c_files_are_linked(self):
        self.make({"repo/include/line.h": "int same(char *b, int *line);\n",
                   "repo/src/compare.c": "int same(char *b, int *l) {"
                   " return b[l[0]] != ' ' && b[l[0]] == b[l[1]] && b[l[1]] == b[l[2]]; }\n",
                   "repo/src/rules.c": f'#include "line.h"\nint lines[8][3] = {BRACED};\n'
                   "char board[9] = {' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' '};\n"
                   "int has_won(void) { for (int i = 0; i < 8; i++)"
                   " if (same(board, lines[i])) return 1; return 0; }\n"})
        self.assertEqual(self.found("repo"), [("repo", "repo/src/rules.c", "pass")])

    @needs("c")
    def test_a_solution_is_linked_with_its_helper(self):
        self.make({"class/least.h": "int least(int a, int b);\n",
                   "class/least.c": "int least(int a, int b) { return a < b ? a : b; }\n",
                   "class/ada.c": '#include "least.h"\nchar *winningPlayer(int x, int y) {'
                   ' return least(x, y / 4) % 2 ? "Alice" : "Bob"; }\n',
                   "class/bo.py": python_coins()})
        self.assertEqual([row[::2] for row in self.found("class", again=True)],
                         [("class/ada.c", "pass"), ("class/bo.py", "pass")])

    @slow
    @needs("java")
    def test_java_packages(self):
        self.make({"repo/src/data/Lines.java": "package data; public class Lines {"
                   f" public static int[][] ALL = {BRACED}; }}",
                   "repo/src/app/Side.java": "package app; class Side { char mark; }",
                   "repo/src/app/Grid.java": """package app; import data.Lines;
            public class Grid { char[] board = "         ".toCharArray(); Side side;
                boolean hasWon(char m) { for (int[] l : Lines.ALL)
                    if (board[l[0]] == m && board[l[1]] == m && board[l[2]] == m) return true;
                    return false; } }"""})
        for given in "repo", "repo/src/app/Grid.java":
            self.assert_passes(self.row(given), 5478)

    @slow
    @needs("ts")
    def test_javascript_modules(self):
        self.make({"repo/lib/lines.ts": f"export const LINES = {list(map(list, LINES))};",
                   "repo/rules.ts": 'import { LINES } from "./lib/lines.js";\n'
                   "const board = Array(9).fill('');\nexport const hasWon = (board, mark) =>"
                   " LINES.some((line) => line.every((i) => board[i] === mark));\n"})
        for given in "repo", "repo/rules.ts":
            self.assert_passes(self.row(given), 5478)

    @slow
    def test_an_imported_module_is_checked_even_if_it_is_named_like_a_test(self):
        self.make({"repo/main.py": "import win_test\n", "repo/win_test.py": WRONG})
        self.assertEqual(self.found("repo", status=1), [("repo", "repo/win_test.py", "fail")])

    @slow
    def test_a_right_win_check_does_not_hide_one_that_cannot_be_called(self):
        self.make({"repo/main.py": "import ai, rules\n", "repo/ai.py": RIGHT,
                   "repo/rules.py": RIGHT.replace("in LINES", "in LINEZ")})
        self.assertEqual([row[1:] for row in self.found("repo", status=2)],
                         [("repo/ai.py", "pass"), ("repo/rules.py", "skipped")])

    @needs("c")
    def test_a_loose_file_borrows_nothing_from_a_classmates_folder(self):
        self.make({"class/ada.c": "int main(void) { return abs(getchar()); }\n",
                   "class/bo/rules.c": "int abs(int n) { return getchar(); }\n"})
        rows = self.rows("class", "--problem", "winner", status=2)
        self.assertEqual([row["submission"] for row in rows], ["class/ada.c", "class/bo"])

    def test_a_class_may_have_a_folder_that_is_named_like_a_part_of_a_project(self):
        names = ["ada", "bin", "bo", "cy", "di"]
        self.make({f"class/{name}/rules.py": RIGHT for name in names})
        self.assertEqual(self.submissions("class"), [f"class/{name}" for name in names])

    def test_brackets_past_the_limit_are_refused(self):
        self.write("deep.py", RIGHT + "x = " + "(\n" * 1001 + ")\n" * 1001)
        self.assertIn("nested more than 1000 deep", self.row("deep.py", status=2)["reason"])

    def test_a_class_has_a_submission_for_each_student_in_every_format(self):
        self.make({"class/README.md": "", "class/ada/main.py": "import rules\n",
                   "class/ada/rules.py": RIGHT, "class/bo/src/game.py": WRONG,
                   "class/cy.py": RIGHT, "class/di/essay.pdf": "", "class/ed.zip": "PK",
                   "class/flo.py": "def check_winner(board:\n", "class/=gus<&>.py": python_coins()})
        rows = self.rows("class", "--max", 3, status=1)
        self.assertEqual([(row["submission"], row["finding"]) for row in rows], [
            ("class/=gus<&>.py", None), ("class/ada", None), ("class/bo", "wrong_answer"),
            ("class/cy.py", None), ("class/di", "nothing_to_check"), ("class/ed.zip", "unreadable"),
            ("class/flo.py", "does_not_compile")])
        self.assertRegex(rows[-1]["reason"], r"^it does not compile:\n.*class/flo.py")
        table = self.everyply("report", "--format", "csv", "--table", "submissions").stdout
        self.assertEqual(list(csv.reader(table.splitlines()))[:4], [
            ["submission", "verdict", "coins", "winner", "headline"],
            ["class/=gus<&>.py", "pass", "pass", "", "coin solver right"],
            ["class/ada", "partial", "", "pass",
             "win check right; no bot found; the game itself was not played"],
            ["class/bo", "fail", "", "fail",
             "win check wrong; no bot found; the game itself was not played"]])
        suites = xml.fromstring(self.everyply("report", "--format", "junit").stdout)
        self.assertEqual([suites.get(key) for key in ("tests", "failures", "errors", "skipped")],
                         ["7", "1", "1", "2"])
        self.assertEqual([(each.get("name"), each.find("testcase")[0].tag) for each in suites][:3],
                         [("class/=gus<&>.py", "system-out"), ("class/ada", "system-out"),
                          ("class/bo", "failure")])
        self.assertIn('Input: ["OOX",".X.","X.."]', suites[2].find("testcase/failure").text)

    def test_a_few_versions_are_one_project_only_if_something_says_so(self):
        self.make({"work/one.py": RIGHT, "work/two.py": RIGHT})
        self.assertEqual(self.submissions("work"), ["work/one.py", "work/two.py"])
        self.write("work/.git/HEAD", "")
        self.assertEqual(self.submissions("work"), ["work"])
        self.make({"work/one.py": python_coins(), "work/two.py": python_coins()})
        self.assertEqual(len({row["submission"] for row in self.rows("work", "--max", 3)}), 2)

    def test_the_printed_command_can_be_pasted(self):
        self.make({"it's mine/main.py": "import rules\n", "it's mine/rules.py": WRONG})
        text = self.everyply("verify", "it's mine", status=1).stdout
        self.assertNotIn("passed", text)
        command = text[text.index("    everyply verify"):].replace(
            "everyply", shlex.quote(support.PROGRAM), 1)
        pasted = subprocess.run(command, shell=True, cwd=self.folder, env=self.environment,
                                capture_output=True, text=True)
        self.assertEqual(pasted.stdout.splitlines()[4:], text.splitlines()[4:])

    def test_a_problem_that_was_not_asked_for_is_not_said_to_be_missing(self):
        self.write("game.py", RIGHT)
        self.assertIn("Win check right; bot not checked; game not checked.",
                      self.everyply("verify", "game.py", "--problem", "winner").stdout)

    def test_nothing_to_check_is_one_row(self):
        self.make({"repo/a.py": "def f(): pass\n", "repo/b.py": "def g(): pass\n",
                   "library.js": LIBRARY, "empty/notes.txt": "", "sharp/A.cs": "",
                   "sharp/B.cs": ""})
        for given, finding, phrase in (("repo", "nothing_to_check", "it has no function"),
                                       ("library.js", "nothing_to_check", "minified"),
                                       ("empty", "nothing_to_check", "no source file"),
                                       ("sharp", "other_language", "--exec")):
            row = self.row(given, status=2)
            self.assert_skipped(row, phrase)
            self.assertEqual(row["finding"], finding)

    def test_an_archive_is_refused_with_the_cure(self):
        self.assertIn("unpack", self.refused("verify", self.write("class.tar.gz", "")))
        self.assert_passes(self.row(self.write("a.tar.d/a.py", python_coins()), "--max", 3), 9)

    def test_a_syntax_error_gets_the_compilers_message_alone(self):
        for text in ("def f(:\n", "x = = 1\n", "class Solution:\n    def tictactoe(self, moves:\n",
                     "import sys\nprint('Deluxe edition' input(sys.argv[0]))\n"):
            row = self.row(self.write("a.py", text), status=1)
            self.assertRegex(row["reason"], r"(?s)^it does not compile:\n.*SyntaxError: [^\n]*$")

    def test_a_link_to_a_folder_above_is_not_followed(self):
        self.write("repo/src/rules.py", python_coins())
        os.symlink("..", self.folder / "repo/src/up")
        self.assert_passes(self.row("repo", "--max", 3), 9)

    @slow
    def test_what_is_too_large_does_not_stop_the_class(self):
        self.make({"class/ada.py": python_coins(), "class/bo.py": RIGHT + (3 << 20) * "#",
                   "class/cy/rules.py": RIGHT, "class/di/" + 70 * "a/" + "rules.py": RIGHT})
        for number in range(20001):
            (self.folder / f"class/cy/{number}").touch()
        self.assertEqual([row["finding"] for row in self.rows("class", status=2)],
                         [None, "too_large", "too_large", "too_large"])

    @slow
    def test_a_slow_submission_is_stopped(self):
        self.make({"class/ada.py": python_coins(),
                   "class/bo.py": "import time\n" + python_coins("time.sleep(0.5)")})
        self.assertEqual([row["finding"] for row in self.rows("class", "--timeout", 3, status=2)],
                         [None, "out_of_time"])


if __name__ == "__main__":
    support.main()
