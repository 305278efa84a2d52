"""Solutions in Python."""
import os

import support
import toolchains
from language import Language
from toolchains import needs


@needs("py")
class Python(Language, toolchains.Case):
    extension, package, timer = "py", "python3", "Python's perf_counter_ns"
    fault = 216, "12457", "A"
    template = toolchains.python_coins("if (x, y) == (3, 7):", "    %s").replace("% 2", "& 1")
    throw, message, place = 'raise KeyError("no coins")', "KeyError: 'no coins'", '%s", line 3'
    other_form = "def winningPlayer(x, y): print(x)"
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

    def test_subclass_outranks_its_base(self):
        self.write("a.py", "class Base:\n def winningPlayer(self, x, y): pass\n"
                           "class Mine(Base):\n def winningPlayer(self, x, y):\n"
                           f"  x = min(x, sys.maxint); {toolchains.RIGHT_COINS}")
        self.assert_passes(self.row("a.py"), 10000)

    def test_a_method_that_is_inherited_is_the_one_called(self):
        base = ("import abc\nclass Base(abc.ABC):\n @abc.abstractmethod\n def f(self): pass\n"
                " def winningPlayer(self, x, y): return 'Bob'\n")
        heir = "class {}(Base):\n def f(self): pass\n"
        self.write("base.py", base)
        imported = "from base import Base\n" + heir.format("Solution") + toolchains.python_coins()
        for text in base + heir.format("Mine"), imported:
            self.assertEqual(self.source(text, status=1)["finding"], "wrong_answer")

    def test_two_classes(self):
        self.check_two_classes(
            'class Old: winningPlayer = lambda _, x, y: ["Bob", "Alice"][min(x, y // 4) % 2]\n'
            'class Solution:\n def winningPlayer(self, x, y): return "Bob"')

    def test_top_level_function_outranks_another_class(self):
        row = self.source("class A:\n def winningPlayer(self, x, y): pass\n" +
                          toolchains.python_coins("x = array.array('i', [x])[0]"))
        self.assertEqual((row["status"], row["entry"]), ("pass", "winningPlayer"))

    def test_class_that_needs_arguments(self):
        text = "class Game:\n def __init__(self, size): pass\n def winningPlayer(s, x, y): pass"
        self.assert_skipped(self.source(text, status=2), "Game needs arguments")

    def test_python_2_division(self):
        row = self.source(toolchains.python_coins().replace("//", "/"), status=1)
        self.assertIn("Python 2: the division on line 2", row["reason"])
        row = self.source(toolchains.python_coins("x = x / 2"), status=1)
        self.assertNotIn("Python 2", row["reason"])

    def test_python_2_is_not_blamed(self):
        text = "class Solution(object):\n def winningPlayer(self, x, y):\n  "
        for body in (toolchains.RIGHT_COINS.replace("//", "/"), "print x", "map(int, [x])[0]"):
            self.assert_skipped(self.source(text + body, status=2), "written for Python 2")
        self.assert_passes(self.source(text + toolchains.RIGHT_COINS), 81)
        self.assertEqual(self.source(text + 'return "Bob"', status=1)["status"], "fail")

    def test_namesake_does_not_pass_for_solution(self):
        own = "class Solution:\n def winningPlayer(self, coins): pass\n"
        other = f"class Old:\n def winningPlayer(self, x, y): {toolchains.RIGHT_COINS}\n"
        for namesake in other, toolchains.python_coins():
            self.assert_skipped(self.source(own + namesake, status=2),
                                "its Solution.winningPlayer has another form")

    def test_old_toolchain(self):
        text = toolchains.python_coins("raise NameError(\"name 'pairwise' is not defined\")")
        self.pretend_version("python3", "Python 3.9.2")
        self.assert_skipped(self.source(text, status=2), "version 3.9 here, which is too old")
        self.pretend_version("python3", "Python 3.10.0")
        self.assert_breaks(self.source(text, status=1), [1, 1], "pairwise")
        self.assert_skipped(self.source(text.replace("pairwise", "batched"), status=2), "3.12 or")

    def test_library_that_only_leetcode_has(self):
        self.check_missing_library("sortedcontainers", "SortedList()")


if __name__ == "__main__":
    support.main()
