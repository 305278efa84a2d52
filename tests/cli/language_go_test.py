"""Solutions in Go."""
import support
import toolchains
from language import Language
from support import slow
from toolchains import needs


@needs("go")
class Go(Language, toolchains.Case):
    extension, package, timer = "go", "golang-go", "Go's time.Now"
    fault = 46080, "012346587", "Draw"
    template = ('func winningPlayer(x int, y int) string {\nif x == 3 && y == 7 {\n%s\n}\n'
                'if y /= 4; y < x { x = y }\nreturn []string{"Bob", "Alice"}[x&1] }')
    throw, message, place = 'panic("no coins")', "no coins", "%s:3"
    other_form = "func winningPlayer(x, y int) bool { return true }"
    leave, hang = "os.Exit(0)", "for {}"

    @slow
    def test_stack_overflow(self):
        """Go finds that the stack is full on entering a function, so on its first line."""
        name, row = self.broken("winningPlayer(x, y)")
        self.assert_breaks(row, [3, 7], "fatal error: stack overflow", f"at {name}:1")

    @slow
    def test_needs_no_home(self):
        for name in "HOME", "GOCACHE", "XDG_CACHE_HOME":
            self.environment.pop(name, None)
        self.unedited("coins", 10000)
        self.environment["HOME"] = "/nonexistent"
        self.unedited("coins", 10000)

    @slow
    def test_min_and_max_of_newer_go_and_a_variable_named_time(self):
        self.write("a.go", 'var time = 1\nfunc winningPlayer(x, y int) string {\n'
                           'return []string{"Bob", "Alice"}[max(0, min(x, 999, y/4))&time] }')
        self.assert_passes(self.row("a.go"), 10000)

    @slow
    def test_constant_max_and_a_parameter_named_min(self):
        self.assert_passes(self.source("func f(min int) int { return min }\n" + self.template %
                                       "var a [max(1, 3, 2)]int; x = min(f(len(a)), 5)"), 81)

    @slow
    def test_old_toolchain(self):
        text = self.template % "maps.NoSuchFunction()"
        self.pretend_version("go", "go version go1.18.1 linux/amd64")
        self.assert_skipped(self.source(text, status=2), "version 1.18 here, which is too old")


if __name__ == "__main__":
    support.main()
