"""Each language: its examples, files as people write them, and the ways in which they break."""
import os
import shutil

import support
import toolchains
from toolchains import EXAMPLES, FIXTURES, moves, needs, slow


class Language:
    """The same tests for each. In `template`, line 3 is run only on the coins (3, 7)."""

    def broken(self, statement, *arguments):
        name = self.write(f"it's a \"$(test)\".{self.extension}", self.template % statement)
        return name, self.row(name, "--max", 9, *arguments, status=1)

    def unedited(self, problem, cases):
        path = FIXTURES / f"unedited.{self.extension}"
        self.assert_passes(self.row(path, "--problem", problem), cases)

    def test_unedited_file(self):
        self.unedited("coins", 10000)

    def test_exception_or_crash(self):
        name, row = self.broken(self.throw)
        self.assert_breaks(row, [3, 7], self.message, self.place % name)
        self.assertNotIn("keeps state", row["reason"])

    @slow
    def test_unedited_file_on_the_other_problems(self):
        for problem, cases in ("moves", 549945), ("valid", 19683), ("bestmove", 4520):
            self.unedited(problem, cases)

    @slow
    def test_examples(self):
        right, wrong = self.rows(EXAMPLES / f"right.{self.extension}",
                                 EXAMPLES / f"wrong.{self.extension}", status=1)
        self.assert_passes(right, 549945)
        failures, shortest, expected = self.fault
        self.assert_fails(wrong, failures, moves(shortest), expected)

    @slow
    def test_compile_error(self):
        name, row = self.broken("x = = 1;")
        self.assert_breaks(row, None, "does not compile", self.place % name)

    @slow
    def test_early_exit(self):
        self.assert_breaks(self.broken(self.leave)[1], [3, 7], "exited")

    @slow
    def test_hang(self):
        self.assert_breaks(self.broken(self.hang, "--timeout", 2)[1], [3, 7], "no answer for 2 s")

    @slow
    def test_timing(self):
        path = FIXTURES / f"unedited.{self.extension}"
        run = self.json("bench", path, "--problem", "valid", "--quick")
        self.assertEqual([(row["workload"], row["order"], row["timer"]) for row in run["timings"]],
                         [("boards", order, self.timer) for order in ("shuffled", "natural")])

    def test_missing_toolchain(self):
        row = self.row(EXAMPLES / f"right.{self.extension}", status=2,
                       env={"PATH": str(self.folder)})
        self.assertEqual(row["status"], "skipped")
        self.assertIn(f"install the package {self.package}", row["reason"])


@needs("c")
class C(Language, toolchains.Case):
    extension, package, timer = "c", "gcc", "Google Benchmark"
    fault = 81792, "012345768", "A"
    template = ('char *winningPlayer(int x, int y) {\nif (x == 3 && y == 7) {\n%s\n}\n'
                'return (x < y / 4 ? x : y / 4) & 1 ? "Alice" : "Bob"; }')
    throw, message, place = "*(volatile int *)8 = 1;", "Segmentation fault", "%s:3"
    leave, hang = "exit(0);", "for (;;) {}"

    def test_null_is_a_wrong_answer(self):
        row = self.broken("return NULL;")[1]
        self.assert_fails(row, 1, [3, 7], "Alice")
        self.assertEqual(row["counterexample"]["actual"], "NULL")

    def test_header_beside_the_file(self):
        self.write("a/turns.h", "#define TURNS (x < y / 4 ? x : y / 4)\n")
        self.write("a/coins.c", '#include "turns.h"\nchar *winningPlayer(int x, int y) '
                                '{ return TURNS % 2 ? "Alice" : "Bob"; }')
        self.assert_passes(self.row("a/coins.c"), 10000)


@needs("cpp")
class Cpp(Language, toolchains.Case):
    extension, package, timer = "cpp", "g++", "Google Benchmark"
    fault = 34164, "20416", "A"
    template = ('string winningPlayer(int x, int y) {\nif (x == 3 && y == 7) {\n%s\n}\n'
                'return min(x, y / 4) & 1 ? "Alice" : "Bob"; }')
    throw, message, place = 'throw runtime_error("no coins");', "no coins", "%s:3"
    leave, hang = "exit(0);", "for (;;) this_thread::yield();"


@needs("py")
class Python(Language, toolchains.Case):
    extension, package, timer = "py", "python3", "Python's perf_counter_ns"
    fault = 216, "12457", "A"
    template = toolchains.python_coins("if (x, y) == (3, 7):", "    %s").replace("% 2", "& 1")
    throw, message, place = 'raise KeyError("no coins")', "KeyError: 'no coins'", '%s", line 3'
    leave, hang = "sys.exit(0)", "while True: pass"

    def test_byte_order_mark_line_endings_and_latin_1(self):
        text = ("# caf\xe9\n" + toolchains.python_coins()).replace("\n", "\r\n")
        self.assert_passes(self.row(self.write("a.py", b"\xef\xbb\xbf" + text.encode("latin-1"))),
                           10000)

    def test_leaves_nothing_in_the_users_folder(self):
        self.write("helper.py", "")
        self.write("a.py", "import helper\nopen('log', 'w')\n" + toolchains.python_coins())
        self.assert_passes(self.row("a.py", "--no-store"), 10000)
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.py", "helper.py"])


@needs("go")
class Go(Language, toolchains.Case):
    extension, package, timer = "go", "golang-go", "Go's time.Now"
    fault = 46080, "012346587", "Draw"
    template = ('func winningPlayer(x int, y int) string {\nif x == 3 && y == 7 {\n%s\n}\n'
                'if y /= 4; y < x { x = y }\nreturn []string{"Bob", "Alice"}[x&1] }')
    throw, message, place = 'panic("no coins")', "no coins", "%s:3"
    leave, hang = "os.Exit(0)", "for {}"

    @slow
    def test_needs_no_home(self):
        for name in "HOME", "GOCACHE", "XDG_CACHE_HOME":
            self.environment.pop(name, None)
        self.unedited("coins", 10000)
        self.environment["HOME"] = "/nonexistent"
        self.unedited("coins", 10000)


@needs("js")
class JavaScript(Language, toolchains.Case):
    extension, package, timer = "js", "nodejs", "Node's process.hrtime"
    fault = 81792, "012345768", "A"
    template = ('var winningPlayer = function(x, y) {\nif (x == 3 && y == 7) {\n%s\n}\n'
                'return Math.min(x, y >> 2) & 1 ? "Alice" : "Bob"; };')
    throw, message, place = 'throw new RangeError("no coins");', "RangeError: no coins", "%s:3"
    leave, hang = "process.exit(0);", "for (;;) {}"

    def test_function_with_another_name(self):
        self.write("a.js", (self.template % "").replace("winningPlayer", "whoWins"))
        self.assert_passes(self.row("a.js"), 10000)


@needs("java")
class Java(Language, toolchains.Case):
    extension, package, timer = "java", "default-jdk-headless", "Java's System.nanoTime"
    fault = 34164, "20416", "A"
    template = ('public class Main { String winningPlayer(int x, int y) {\n'
                'if (x == 3 && y == 7) {\n%s\n}\n'
                'return (Math.min(x, y / 4) & 1) == 1 ? "Alice" : "Bob"; } }')
    throw, message, place = 'throw new IllegalStateException("no coins");', "no coins", "%s:3"
    leave, hang = "System.exit(0);", "while (x == 3) {}"

    @slow
    def test_leaves_no_class_files(self):
        shutil.copy(EXAMPLES / "right.java", self.folder / "Solution.java")
        self.assert_passes(self.row("Solution.java", "--no-store"), 549945)
        self.assertEqual(os.listdir(self.folder), ["Solution.java"])


if __name__ == "__main__":
    support.main()
