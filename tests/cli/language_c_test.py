"""Solutions in C."""
import os
import shutil

import support
import toolchains
from language import Language
from toolchains import needs


@needs("c")
class C(Language, toolchains.Case):
    extension, package, timer = "c", "gcc", "Google Benchmark"
    fault = 81792, "012345768", "A"
    template = ('char *winningPlayer(int x, int y) {\nif (x == 3 && y == 7) {\n%s\n}\n'
                'return (x < y / 4 ? x : y / 4) & 1 ? "Alice" : "Bob"; }')
    throw, message, place = "*(volatile int *)8 = 1;", "Segmentation fault", "%s:3"
    other_form = "int winningPlayer(int x, int y) { return x; }"
    leave, hang = "exit(0);", "for (;;) {}"

    @support.slow
    def test_null_is_a_wrong_answer(self):
        row = self.broken("return NULL;")[1]
        self.assert_fails(row, 1, [3, 7], "Alice")
        self.assertEqual(row["counterexample"]["actual"], "NULL")

    @support.slow
    def test_header_beside_the_file(self):
        self.write("a/turns.h", "#define TURNS (x < y / 4 ? x : y / 4)\n")
        self.write("a/coins.c", '#include "turns.h"\nchar *winningPlayer(int x, int y) '
                                '{ return TURNS % 2 ? "Alice" : "Bob"; }')
        self.assert_passes(self.row("a/coins.c"), 10000)

    @support.slow
    def test_plain_array_is_another_form(self):
        row = self.source("int bestMove(char board[3][3], int n) { return 0; }", status=2)
        self.assert_skipped(row, "three strings")

    def test_undefined_behaviour(self):
        for statement, report in (("int a[2] = {0}; x += a[y];", "out of bounds"),
                                  ("x += INT_MAX;", "signed integer overflow"),
                                  ("int *p = malloc(4); free(p); x += *p;", "use-after-free")):
            with self.subTest(statement):
                name, row = self.broken(statement)
                self.assert_breaks(row, [3, 7], f"undefined behaviour at {name}:3", report)

    @support.slow
    def test_answer_in_a_local_array(self):
        row = self.broken('char name[] = "Alice", *answer = name; return answer;')[1]
        self.assert_breaks(row, [3, 7], "after-return of the local variable 'name' (line 3)")

    @support.slow
    def test_reading_past_an_argument(self):
        for cell in "moves[n][0]", "moves[0][2]", "sizes[n]":
            row = self.source("char *tictactoe(int **moves, int n, int *sizes) {\n"
                              f'return {cell} ? "A" : "B"; }}', status=1)
            self.assert_breaks(row, [[0, 0]], "a.c:2: heap-buffer-overflow")

    def test_new_memory_is_not_zero(self):
        row = self.broken('if (*(int *)malloc(4)) return "Bob";')[1]
        self.assert_fails(row, 1, [3, 7], "Alice", "use calloc")

    def test_unset_variable_does_not_pass_by_luck(self):
        text = ("char *winningPlayer(int x, int y) {\nint turns%s;\n"
                "while (x >= 1 && y >= 4) x--, y -= 4, turns++;\n"
                'return turns & 1 ? "Alice" : "Bob"; }')
        row = self.source(text % "")
        self.assertEqual((row["status"], row["finding"]), ("unproved", "uninitialised"))
        self.assertRegex(row["reason"], r"may read `turns` before .* \(a\.c:[2-4]\)")
        self.assert_passes(self.source(text % " = 0"), 81)

    @support.slow
    def test_junk_does_not_pass_for_an_empty_cell(self):
        text = ("struct Grid { char cells[2]; }; char *winningPlayer(int x, int y) {\nchar %s;\n"
                "if ((x < y / 4 ? x : y / 4) %% 2) cells[1] = 'A';\n"
                "return cells[1] == 'A' ? \"Alice\" : \"Bob\"; }")
        for cells, hint in (("other, cells[x + 1]", "zeros in cells (line 2)"),
                            ("*cells = malloc(2)", "use calloc"),
                            ("a = 0; uint8_t cells[2]", "zeros in cells (line 2)"),
                            ("*cells; struct Grid grid; cells = grid.cells", "")):
            row = self.source(text % cells, "--max", 30, status=1)
            self.assertEqual(row["status"], "fail")
            self.assertIn(hint, row["reason"])
        self.assert_passes(self.source(text % "*cells = calloc(2, 1)"), 81)

    @support.slow
    def test_gnu11(self):
        text = "int f(); typedef int nullptr;\n" + self.template % "x = f(x) + g();"
        text += "int f(int x) { if (!x) return; return x; } g() { return 0; } main() {}"
        self.assert_passes(self.source(text), 81)

    @support.slow
    def test_missing_helper(self):
        self.assert_breaks(self.broken("helper();")[1], None, "undefined reference to `helper'")

    @support.slow
    def test_missing_sanitizers(self):
        script = ('#!/bin/sh\ncase "$*" in *-fsanitize=*) echo cannot find -lasan; exit 1;; esac\n'
                  f'exec {shutil.which("cc")} "$@"')
        (self.folder / self.write("bin/cc", script)).chmod(0o755)
        row = self.source(self.template % "",
                          env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"})
        self.assert_passes(row, 81)
        self.assertIn("undefined behaviour was not looked for", row["reason"])

    @support.slow
    def test_sanitizers_do_not_count_against_the_memory_limit(self):
        """These blocks take 64 MB, and half as much again with the sanitizer's margins."""
        leak = "for (int i = 0; i < 2000000; i++) { char *volatile p = malloc(24); *p = 1; }"
        row = self.source(self.template % (leak + "sleep(1);"), "--memory", "90M")
        self.assert_passes(row, 81)
        self.assertIn("did not fit in --memory", row["reason"])

    @support.slow
    def test_library_that_only_leetcode_has(self):
        self.check_missing_library("uthash", "UT_hash_handle hh;")


if __name__ == "__main__":
    support.main()
