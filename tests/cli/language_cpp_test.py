"""Solutions in C++."""
import support
import toolchains
from language import Language
from support import slow
from toolchains import needs


@needs("cpp")
class Cpp(Language, toolchains.Case):
    extension, package, timer = "cpp", "g++", "Google Benchmark"
    fault = 34164, "20416", "A"
    template = ('string winningPlayer(int x, int y) {\nif (x == 3 && y == 7) {\n%s\n}\n'
                'return min(x, y / 4) & 1 ? "Alice" : "Bob"; }')
    throw, message, place = 'throw runtime_error("no coins");', "no coins", "%s:3"
    other_form = "string winningPlayer(string x, string y) { return x; }"
    leave, hang = "exit(0);", "for (volatile int i = 0;;) i = 1;"
    test_exception_or_crash = slow(Language.test_exception_or_crash)
    test_answers_of_another_type_are_skipped = slow(
        Language.test_answers_of_another_type_are_skipped)

    @slow
    def test_two_classes(self):
        self.check_two_classes(
            "namespace { struct Old { string winningPlayer(int x, int y) { return "
            'string(min(x, y / 4) % 2, 65).contains(65) ? "Alice" : "Bob"; } }; }\n'
            'struct Solution { string winningPlayer(int x, int y) { return "Bob"; } };')

    @slow
    def test_index_within_the_capacity(self):
        name, row = self.broken("vector<int> v(9); v.resize(2); x += v[y];")
        self.assert_breaks(row, [3, 7], f"undefined behaviour at {name}:3")

    @slow
    def test_old_and_new_styles_are_left_as_they_are(self):
        text = ("constexpr int one() { int a[1]; a[0] = 1; return a[0]; }\n"
                "static_assert(one() == 1);\nmain() {}\n")
        self.assert_passes(self.source(text + self.template % "struct { int a[2]; } s{};"), 81)

    @slow
    def test_junk_fills_only_what_has_no_constructor(self):
        text = ("string winningPlayer(int x, int y) { string name; istringstream in; int a[1] = {};"
                "in >> a[0]; std::array<char, 2> cells%s; if (min(x, y / 4) %% 2) cells[1] = 'A';"
                "name += cells[1] == 'A' ? \"Alice\" : \"Bob\"; return name; }")
        self.assertEqual(self.source(text % "", "--max", 30, status=1)["status"], "fail")
        self.assert_passes(self.source(text % "{}"), 81)

    def test_namesake_does_not_pass_for_solution(self):
        text = ('struct Old { string winningPlayer(int x, int y) { return "Bob"; } };\n'
                'struct Solution { string winningPlayer(int x) { return "Bob"; } };')
        self.assert_skipped(self.source(text, status=2), "Solution.winningPlayer has another form")


if __name__ == "__main__":
    support.main()
