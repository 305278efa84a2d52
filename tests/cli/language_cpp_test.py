"""Solutions in C++."""
import support
import toolchains
from language import Language
from toolchains import needs, slow


@needs("cpp")
class Cpp(Language, toolchains.Case):
    extension, package, timer = "cpp", "g++", "Google Benchmark"
    fault = 34164, "20416", "A"
    template = ('string winningPlayer(int x, int y) {\nif (x == 3 && y == 7) {\n%s\n}\n'
                'return min(x, y / 4) & 1 ? "Alice" : "Bob"; }')
    throw, message, place = 'throw runtime_error("no coins");', "no coins", "%s:3"
    leave, hang = "exit(0);", "for (;;) this_thread::yield();"
    test_exception_or_crash = slow(Language.test_exception_or_crash)


if __name__ == "__main__":
    support.main()
