/* Which function of a file is taken for the solution. Each row is a file and what it should give.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "harness/languages/entry.h"
#include "harness/languages/languages.h"

typedef struct {
    const char *extension;
    const char *expected; /* "LABEL PROBLEM", "absent" or "unclear" */
    const char *text;
    const char *entry, *problem; /* the options */
} Row;

static Entry check(const Row *row)
{
    const Language *language = language_of(row->extension);
    Hints hints = {row->entry, row->problem ? problem_named(row->problem) : NULL};
    SourceFile source;
    Entry entry;
    Error error = {""};
    assert_true(source_from_text(&source, row->text, &language->syntax, &error));
    Outline outline;
    assert_true(outline_read(&outline, &source, &error));
    EntryResult result = entry_find(&outline, &hints, language->driver_finds, &entry, &error);
    outline_free(&outline);
    source_free(&source);
    char found[512];
    if (result == ENTRY_FOUND)
        TEXT_SET(found, "%s %s", entry_label(&entry).text, entry.problem->name);
    else
        TEXT_SET(found, "%s", result == ENTRY_ABSENT ? "absent" : "unclear");
    if (strcmp(found, row->expected) != 0)
        fail_msg("%s\ngave %s (%s), not %s", row->text, found, error.message, row->expected);
    return entry;
}

#define CHECK_ROWS(...)                                                                            \
    do {                                                                                           \
        static const Row rows[] = {__VA_ARGS__};                                                   \
        for (size_t i = 0; i < LENGTH(rows); i++)                                                  \
            (void)check(&rows[i]);                                                                 \
    } while (0)

#define ROW(extension, expected, text)                                                             \
    {                                                                                              \
        "." extension, expected, text, NULL, NULL                                                  \
    }
#define GIVEN(entry, problem, extension, expected, text)                                           \
    {                                                                                              \
        "." extension, expected, text, entry, problem                                              \
    }

static void solution_comes_first_and_then_the_top_level(void **state)
{
    (void)state;
    CHECK_ROWS(
        ROW("cpp", "Solution.tictactoe moves",
            "struct Old { int tictactoe(V &m) {} }; int tictactoe(V &m) {} class Solution { int "
            "tictactoe(V &m) const {} };"),
        ROW("cpp", "tictactoe moves",
            "struct Old { int tictactoe(V &m) {} }; int tictactoe(V &m) {}"),
        ROW("cpp", "Old.tictactoe moves", "struct Old { int tictactoe(map<int, int> m) {} };"),
        ROW("cpp", "Solution.tictactoe moves",
            "struct Base { int tictactoe(V m) {} }; struct Solution : Base {};"),
        ROW("cpp", "Solution.tictactoe moves",
            "#include \"a.h\"\nstd::string Solution::tictactoe(V &m) {}"),
        ROW("cpp", "a::b.Solution.tictactoe moves",
            "namespace a::b { namespace { class Solution { int tictactoe(V m) {} }; } }"),
        ROW("cpp", "unclear",
            "struct A { int tictactoe(V m) {} }; struct B { int tictactoe(V m) {} };"),
        ROW("py", "Solution.losingPlayer coins",
            "def winningPlayer(x, y): pass\nclass Solution:\n\tdef losingPlayer(self, x, y): pass"),
        ROW("py", "tictactoe moves",
            "class A:\n  def tictactoe(self, m):\n    f(\n1)\ndef tictactoe(m): pass"),
        ROW("js", "Solution.tictactoe moves",
            "class Solution { tictactoe(m) {} }\nfunction tictactoe(m) {}"),
        ROW("js", "Solution.tictactoe moves", "Solution.prototype.tictactoe = function (m) {};"),
        ROW("go", "Solution.TicTacToe moves", "func (s *Solution) TicTacToe(m [][]int) string {}"),
        ROW("rs", "a.Solution.best_move bestmove",
            "mod a { impl super::Solution { fn best_move<'a>(b: B<'a>) {} } }"),
        ROW("java", "Main.Solution.tictactoe moves",
            "class Main { @A(1) static class Solution { String tictactoe(int[][] m) throws A, B {} "
            "} }"),
        ROW("py", "unclear", "def tictactoe(m): pass\ndef bestMove(b): pass"));
}

static void only_definitions_count(void **state)
{
    (void)state;
    CHECK_ROWS(
        ROW("py", "losingPlayer coins", "def losingPlayer(x, y): return winningPlayer(x, y)"),
        ROW("py", "Solution.tictactoe moves",
            "class Solution:\n def f(self, m): pass\n tictactoe = f"),
        ROW("py", "absent", "def f(b): pass\ndef g():\n def bestMove(b): pass\nbestMove = f(0)"),
        ROW("py", "absent", "\"\"\"\ndef tictactoe(m): pass\n\"\"\"\n# def bestMove(b):"),
        ROW("js", "tictactoe moves", "const tictactoe = cached((m) => 1);"),
        ROW("js", "tictactoe moves", "const q = /['`/]/, h = a / 2; tictactoe = m => 1; q = `/`;"),
        ROW("js", "tictactoe moves", "module.exports = { other: 1, tictactoe(m) {} };"),
        ROW("js", "tictactoe moves", "const a = 'A'\nfunction tictactoe(m) {}"),
        ROW("js", "tictactoe moves", "module.exports = function tictactoe(m) {};"),
        ROW("ts", "tictactoe moves",
            "const tictactoe: (m: M) => string = (m: M, n?: N): string => 1;"),
        ROW("go", "tictactoe moves",
            "var s = `\\`\nfunc tictactoe(m [][]int) string { return `` }"),
        ROW("rs", "tictactoe moves", "fn f<'a>(s: &'a str) { g('{') } fn tictactoe(m: M) {}"),
        ROW("c", "absent",
            "char *tictactoe(int **m, int n, int *s); int main() { tictactoe(0, 0, 0); }"),
        ROW("java", "absent", "interface Game { String tictactoe(int[][] m); }"));
}

static void an_ordinary_program_has_no_solution(void **state)
{
    (void)state;
    CHECK_ROWS(
        ROW("py", "absent", "class TicTacToe:\n def __init__(self, n): pass\ngame = TicTacToe(3)"),
        ROW("java", "absent",
            "class TicTacToe { String s = \"Pending\"; public TicTacToe(int moves) {} }"),
        ROW("cpp", "absent", "TicTacToe::TicTacToe(int moves) {}"),
        ROW("js", "absent", "var TicTacToe = function (moves) {}; TicTacToe.prototype.move = f;"),
        ROW("js", "absent", "function TicTacToe(props) {}"),
        ROW("py", "absent", "def tictactoe(): pass"),
        ROW("c", "absent", "void tictactoe(void) {} int bestMove(char b[3][3]) {}"),
        ROW("py", "absent", "def tic_tac_toe(board): pass"),
        ROW("py", "absent", "def best_move(board, player): pass"),
        ROW("py", "absent", "def winner(board): return 'Draw'"),
        ROW("py", "absent", "def winner(moves): return 'X'"),
        ROW("py", "absent", "def f(x, y): return x + y"),
        ROW("py", "absent", "def wins(board, x, y): return 'Alice'"),
        ROW("py", "solve coins", "def solve(x, y):\n def turns(): pass\n return 'Alice'"),
        ROW("py", "tic_tac_toe moves", "def tic_tac_toe(m, n=3): return 'Pending'"));
}

static void options_are_final(void **state)
{
    (void)state;
#define TWO "struct A { int tictactoe(V m) {} }; struct Solution { int tictactoe(V m) {} };"
    CHECK_ROWS(GIVEN("A.tictactoe", NULL, "cpp", "A.tictactoe moves", TWO),
               GIVEN("tictactoe", NULL, "cpp", "Solution.tictactoe moves", TWO),
               GIVEN("tictactoe", NULL, "cpp", "tictactoe moves", TWO "int tictactoe(V m) {}"),
               GIVEN("B.tictactoe", NULL, "cpp", "B.tictactoe moves", TWO),
               GIVEN("f", "valid", "py", "f valid", "from helper import *"),
               GIVEN("f", NULL, "py", "unclear", "def g(x, y): pass"),
               GIVEN("g", NULL, "py", "g coins", "def g(x, y): pass"),
               GIVEN(NULL, "valid", "py", "g valid", "def g(b): pass"),
               GIVEN(NULL, "game", "py", "absent", "def show(b): pass"),
               GIVEN(NULL, "valid", "py", "absent", "def g(b, player): pass"),
               GIVEN(NULL, "moves", "py", "tictactoe moves",
                     "def tictactoe(m): pass\ndef bestMove(b): pass"));
}

static void a_replaced_definition_is_named(void **state)
{
    (void)state;
    Entry entry =
        check(&(Row)ROW("py", "tictactoe moves", "def tictactoe(m): pass\ndef tictactoe(m): pass"));
    char others[256] = "";
    entry_append_others(&entry, "tictactoe", others, sizeof others);
    assert_non_null(strstr(others, "also has tictactoe (line 1),"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solution_comes_first_and_then_the_top_level),
        cmocka_unit_test(only_definitions_count),
        cmocka_unit_test(an_ordinary_program_has_no_solution),
        cmocka_unit_test(options_are_final),
        cmocka_unit_test(a_replaced_definition_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
