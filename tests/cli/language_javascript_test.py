"""Solutions in JavaScript."""
import support
import toolchains
from language import Language
from toolchains import needs


@needs("js")
class JavaScript(Language, toolchains.Case):
    extension, package, timer = "js", "nodejs", "Node's process.hrtime"
    fault = 81792, "012345768", "A"
    template = ('var winningPlayer = function(x, y) {\nif (x == 3 && y == 7) {\n%s\n}\n'
                'return Math.min(x, y >> 2) & 1 ? "Alice" : "Bob"; };')
    throw, message, place = 'throw new RangeError("no coins");', "RangeError: no coins", "%s:3"
    other_form = "const winningPlayer = (x, y) => [x, y];"
    leave, hang = "process.exit(0);", "for (;;) {}"

    def test_function_with_another_name(self):
        self.write("a.js", (self.template % "").replace("winningPlayer", "whoWins"))
        self.assert_passes(self.row("a.js"), 10000)

    @support.slow
    def test_function_that_is_the_whole_export(self):
        self.write("a.js", (self.template % "").replace("var winningPlayer", "module.exports"))
        self.assert_passes(self.row("a.js"), 10000)

    @support.slow
    def test_hang_late_in_a_long_run(self):
        self.write("a.js", (self.template % self.hang).replace("x == 3 ", "x == 190 "))
        self.assert_breaks(self.row("a.js", "--max", 200, "--timeout", 2, status=1), [190, 7])

    @support.slow
    def test_two_classes(self):
        self.check_two_classes(
            'class Old { winningPlayer(x, y) { return Math.min(x, y >> 2) & 1 ? "Alice" : "Bob" } }'
            '\nclass Solution { winningPlayer = (x, y) => "Bob"; }')

    @support.slow
    def test_top_level_function_that_solution_hides(self):
        text = self.template % "" + '\nclass Solution { winningPlayer(x, y) { return "Bob"; } }'
        self.assertEqual(self.source(text, status=1)["entry"], "Solution.winningPlayer")
        self.assert_passes(self.source(text, "--entry", "winningPlayer"), 81)

    @needs("ts")
    def test_import(self):
        self.write("three.js", "export const three = 3;")
        self.assert_passes(
            self.source('import { three } from "./three.js";\n' + self.template % "x = three;"), 81)

    @support.slow
    @needs("ts")
    def test_module_that_asks_whether_it_is_the_program(self):
        text = ('import { fileURLToPath } from "url";\n'
                "if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(1);\n")
        self.assert_passes(self.source(text + self.template % ""), 81)

    def test_library_that_only_leetcode_has(self):
        self.check_missing_library("datastructures-js", "new MinPriorityQueue();")


if __name__ == "__main__":
    support.main()
