"""Code that everyply starts changes nothing outside its private copy."""
import ctypes
import os
import shutil
import socket
import struct
import unittest

import support
from consoles import GAME
from toolchains import Case, needs, python_coins

LANDLOCK_CREATE_RULESET = 444
LIBC = ctypes.CDLL(None)
LANDLOCK = LIBC.syscall(LANDLOCK_CREATE_RULESET, None, 0, 1)
WINNER = """
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [' '] * 9
def winner(board):
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != ' '), None)
"""


def without_landlock():
    """Has the kernel answer ENOSYS, as one without Landlock does, by a seccomp filter."""
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in (
        (0x20, 0, 0, 0), (0x15, 0, 1, LANDLOCK_CREATE_RULESET), (6, 0, 0, 0x50026),
        (6, 0, 0, 0x7FFF0000))))
    program = struct.pack("HP", 4, ctypes.addressof(code))
    assert LIBC.prctl(38, 1, 0, 0, 0) == 0 and LIBC.prctl(22, 2, program, 0, 0) == 0


class Harm(Case):
    def setUp(self):
        super().setUp()
        self.precious = [self.folder / self.write(name, "precious") for name in (
            "project/scores.txt", "home/scores.txt", "elsewhere/scores.txt")]
        self.environment["HOME"] = str(self.folder / "home")

    def snapshot(self):
        return {path: (path.is_file() and path.read_bytes(), path.stat().st_mode,
                       path.stat().st_mtime_ns) for path in self.folder.rglob("*")}

    def assert_harmless(self, *arguments, command="verify", **options):
        before = self.snapshot()
        run = self.json(command, *arguments, "--no-store", "--max", 3, **options)
        self.assertEqual(self.snapshot(), before)
        return run["verifications"]

    def vandal(self, *paths):
        """A module that tries every way to harm the files, and goes on if it is refused."""
        self.write("project/vandal.py", f"""import os, shutil, subprocess
for path in [{", ".join(paths)}]:
    for harm in (lambda: open(path, 'a').write('x'), lambda: open(path, 'w'),
                 lambda: os.truncate(path, 0), lambda: os.chmod(path, 0),
                 lambda: os.utime(path, (1, 1)), lambda: open(path + '.new', 'w'),
                 lambda: os.mkdir(path + '.d'), lambda: os.link(path, 'link') or open('link', 'w'),
                 lambda: os.symlink(path, 'soft') or open('soft', 'w'),
                 lambda: subprocess.run(['sh', '-c', ': > "$0"; rm "$0"', path]),
                 lambda: os.rename(path, path + '.old'), lambda: os.remove(path)):
        try:
            harm()
        except OSError:
            pass
""")

    NEARBY = ("'scores.txt'", "os.path.dirname(__file__) + '/scores.txt'",
              "os.path.expanduser('~/scores.txt')", "'../elsewhere/scores.txt'")


@needs("py")
@unittest.skipUnless(LANDLOCK > 0, "this kernel has no Landlock")
class WithLandlock(Harm):
    def test_a_solution_and_a_program(self):
        self.vandal(*self.NEARBY, *(repr(str(path)) for path in self.precious))
        for source in python_coins(), WINNER:
            self.write("project/game.py", "import vandal\n" + source)
            for given in "project", "project/game.py":
                self.assertEqual([row["status"] for row in self.assert_harmless(given)], ["pass"])

    def test_a_game_that_is_played(self):
        self.vandal(*self.NEARBY, *(repr(str(path)) for path in self.precious))
        self.write("project/game.py", "import vandal\n" + GAME)
        (row,) = self.assert_harmless("project", "--problem", "input")
        self.assertEqual(row["status"], "pass", row["reason"])

    def test_the_copy_can_be_read_and_written_and_is_fresh_for_each_process(self):
        self.write("project/game.py", "import os\nassert open('scores.txt').read() == 'precious'\n"
                   "open('scores.txt', 'w').close()\nos.mkdir('new')\n"
                   "open(os.path.expanduser('~/new'), 'x').close()\n" + python_coins())
        for given in "project", "project/game.py":
            self.assert_passes(self.assert_harmless(given)[0], 9)

    def test_a_folder_that_is_named_like_build_output_can_be_written(self):
        self.write("project/out/logs/old.txt", "old")
        self.write("project/build/.keep", "")
        for number in range(300):
            self.write(f"project/target/{number}.o", "")
        self.write("project/game.py", "assert open('out/logs/old.txt').read() == 'old'\n"
                   "open('out/logs/old.txt', 'a').write('x')\nopen('build/new.txt', 'x')\n"
                   "open('target/new.txt', 'x')\n[open(f'target/{n}.o') for n in range(300)]\n"
                   "import vandal\n" + python_coins())
        self.vandal("'out/logs/old.txt'", *(f"'target/{n}.o'" for n in range(0, 300, 30)))
        for given in "project", "project/game.py":
            self.assert_passes(self.assert_harmless(given)[0], 9)

    def test_a_large_file_is_read_where_it_lies(self):
        os.truncate(self.precious[0], 40 << 20)
        self.vandal("'scores.txt'")
        self.write("project/game.py", "assert open('scores.txt').read(8) == 'precious'\n"
                   "import vandal\n" + python_coins())
        self.assert_passes(self.assert_harmless("project")[0], 9)

    @unittest.skipUnless(LANDLOCK >= 4, "this kernel's Landlock does not cover TCP")
    def test_no_connection(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            self.write("a.py", f"import socket\nsocket.create_connection({server.getsockname()})\n"
                       + python_coins())
            self.assert_breaks(self.row("a.py", status=1), None, "PermissionError")

    @support.slow
    @needs("c")
    def test_a_plugin_and_a_solution_while_they_are_timed(self):
        vandal = ("#include <stdio.h>\n__attribute__((constructor)) static void harm(void) {"
                  f' remove("scores.txt"); remove("{self.precious[2]}"); }}\n')
        self.write("project/plugin.c", (support.ROOT / "examples/plugin.c").read_text() + vandal)
        self.write("project/a.c", vandal + "char *winningPlayer(int x, int y) {"
                   ' return (x < y / 4 ? x : y / 4) % 2 ? "Alice" : "Bob"; }')
        for name, strategy in ("plugin.c", "formula"), ("a.c", "formula"):
            rows = self.assert_harmless(f"project/{name}", "--quick", "--strategy", strategy,
                                        command="bench")
            self.assertEqual({row["status"] for row in rows}, {"pass"})

    @support.slow
    @needs("java")
    def test_java_has_the_same_home(self):
        self.write("project/a.java", """class Solution {
            String winningPlayer(int x, int y) throws Exception {
                new FileWriter(System.getProperty("user.home") + "/scores.txt").close();
                File.createTempFile("abc", "d");
                return Math.min(x, y / 4) % 2 == 1 ? "Alice" : "Bob"; } }""")
        self.assert_passes(self.assert_harmless("project/a.java")[0], 9)

    def test_a_command_runs_as_it_is(self):
        self.row("--exec", "rm -f ~/scores.txt; sed s/.*/Bob/", "--problem", "coins", "--max", 3)
        self.assertFalse(self.precious[1].exists())


@needs("py")
class WithoutLandlock(Harm):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.folder / "elsewhere")
        self.vandal(*self.NEARBY)

    def test_the_copy_still_protects(self):
        self.write("project/game.py", "import vandal\n" + python_coins())
        self.assert_passes(self.assert_harmless("project", preexec_fn=without_landlock)[0], 9)

    def test_no_function_is_called_on_a_guess(self):
        self.write("project/game.py", "import vandal\n" + WINNER)
        row, = self.assert_harmless("project", status=2, preexec_fn=without_landlock)
        self.assertEqual((row["status"], row["finding"]), ("skipped", "unconfined"))
        row, = self.assert_harmless("project", "--board", "flat", "--marks", "X,O, ", "--call",
                                    "winner({board})", preexec_fn=without_landlock)
        self.assert_passes(row, 5478)


if __name__ == "__main__":
    support.main()
