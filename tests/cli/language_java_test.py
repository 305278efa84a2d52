"""Solutions in Java."""
import os
import shutil

import support
import toolchains
from language import Language
from toolchains import EXAMPLES, needs, slow


@needs("java")
class Java(Language, toolchains.Case):
    extension, package, timer = "java", "default-jdk-headless", "Java's System.nanoTime"
    fault = 34164, "20416", "A"
    template = ('public class Main { String winningPlayer(int x, int y) {\n'
                'if (x == 3 && y == 7) {\n%s\n}\n'
                'return (Math.min(x, y / 4) & 1) == 1 ? "Alice" : "Bob"; } }')
    throw, message, place = 'throw new IllegalStateException("no coins");', "no coins", "%s:3"
    leave, hang = "System.exit(0);", "while (x == 3) {}"
    test_exception_or_crash = slow(Language.test_exception_or_crash)

    @slow
    def test_leaves_no_class_files(self):
        shutil.copy(EXAMPLES / "right.java", self.folder / "Solution.java")
        self.assert_passes(self.row("Solution.java", "--no-store"), 549945)
        self.assertEqual(os.listdir(self.folder), ["Solution.java"])

    @slow
    def test_wrong_parameters(self):
        self.write("a.java", "class A { AtomicLong tictactoe(Pattern moves) { return null; } }")
        self.assert_breaks(self.row("a.java", status=1), None, "no method tictactoe(int[][])")


if __name__ == "__main__":
    support.main()
