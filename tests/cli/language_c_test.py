"""Solutions in C."""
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

    def test_wrong_return_type(self):
        row = self.row(self.write("a.c", "int winningPlayer(int x, int y) { return x; }"), status=1)
        self.assert_breaks(row, None, "must return char *")


if __name__ == "__main__":
    support.main()
