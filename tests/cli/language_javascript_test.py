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
    leave, hang = "process.exit(0);", "for (;;) {}"

    def test_function_with_another_name(self):
        self.write("a.js", (self.template % "").replace("winningPlayer", "whoWins"))
        self.assert_passes(self.row("a.js"), 10000)

    @toolchains.slow
    def test_function_that_is_the_whole_export(self):
        self.write("a.js", (self.template % "").replace("var winningPlayer", "module.exports"))
        self.assert_passes(self.row("a.js"), 10000)


if __name__ == "__main__":
    support.main()
