"""Solutions in Java."""
import support
import toolchains
from language import Language
from support import slow
from toolchains import needs


@needs("java")
class Java(Language, toolchains.Case):
    extension, package, timer = "java", "default-jdk-headless", "Java's System.nanoTime"
    fault = 34164, "20416", "A"
    template = ('public class Main { String winningPlayer(int x, int y) {\n'
                'if (x == 3 && y == 7) {\n%s\n}\n'
                'return (Math.min(x, y / 4) & 1) == 1 ? "Alice" : "Bob"; } }')
    throw, message, place = 'throw new IllegalStateException("no coins");', "no coins", "%s:3"
    other_form = "class A { int winningPlayer(int x, int y) { return x; } }"
    leave, hang = "System.exit(0);", "while (x == 3) {}"
    test_exception_or_crash = slow(Language.test_exception_or_crash)
    test_answers_of_another_type_are_skipped = slow(
        Language.test_answers_of_another_type_are_skipped)

    @slow
    def test_wrong_parameters(self):
        self.write("a.java", "class A { AtomicLong tictactoe(Pattern moves) { return null; } }")
        self.assert_skipped(self.row("a.java", status=2), "no method tictactoe(int[][])")

    @slow
    def test_two_classes(self):
        self.check_two_classes(
            "class Old { String winningPlayer(int x, int y) { return "
            'Math.min(x, y / 4) % 2 == 1 ? "Alice" : "Bob"; } }\n'
            'class Solution { String winningPlayer(int x, int y) { return "Bob"; } }')

    @slow
    def test_namesake_does_not_pass_for_solution(self):
        own = "class Solution { String winningPlayer(long x, long y) { return null; } }"
        self.assert_skipped(self.source(self.template % "" + own, status=2), "no method winning")

    @slow
    def test_compact_source_file(self):
        """The notice that this variable brings has a number in it, which is not the version."""
        self.environment["JAVA_TOOL_OPTIONS"] = "-Xss99m"
        text = (self.template % "").replace("public class Main", "class Solution")
        text += "public void main() {}"
        if (version := toolchains.java_version()) >= 25:
            row = self.source(text)
            self.assertEqual((row["status"], row["entry"]), ("pass", "Solution.winningPlayer"))
        else:
            row = self.source(text, status=2)
            self.assert_skipped(row, f"version {version} here", "put 25 or later")
            self.assertNotIn("Picked up", row["reason"])

    @slow
    def test_inherited_method_and_a_random_of_its_own(self):
        own = "class Random { int Random() { return 0; } } class Solution extends Main {}"
        row = self.source(self.template % "Random util = new Random(); x += util.Random();" + own)
        self.assertEqual((row["status"], row["entry"]), ("pass", "Solution.winningPlayer"))

    @slow
    def test_first_line_is_quoted_without_our_imports(self):
        row = self.source("class A { String tictactoe(int[][] m) { return ?; } }", status=1)
        self.assertIn("\nclass A { String tictactoe(int[][] m) { return ?; } }\n" + " " * 47 + "^",
                      row["reason"])

    @slow
    def test_library_that_only_leetcode_has(self):
        self.check_missing_library("Pair", "new Pair<>(x, y);")


if __name__ == "__main__":
    support.main()
