"""What the tests of users' solutions share."""
import os
import pathlib
import shutil
import subprocess
import unittest

import support

EXAMPLES = support.ROOT / "examples" / "solutions"
FIXTURES = support.ROOT / "tests" / "cli" / "solutions"
PROGRAMS = {"c": "cc", "cpp": "c++", "py": "python3", "go": "go", "js": "node", "java": "javac",
            "rs": "rustc", "ts": "esbuild"}

RIGHT_COINS = 'return "Alice" if min(x, y // 4) % 2 else "Bob"'


def skip_python_launcher():
    """Where `python3` is a script, as pyenv's is, it costs more than a small check does."""
    program = shutil.which("python3")
    if program and pathlib.Path(program).read_bytes().startswith(b"#!"):
        real = subprocess.check_output([program, "-c", "import sys; print(sys.executable)"])
        os.environ["PATH"] = f"{os.path.dirname(os.fsdecode(real))}:{os.environ['PATH']}"


skip_python_launcher()


def needs(extension):
    """Skips a test, visibly, where the language's toolchain is absent."""
    program = PROGRAMS[extension]
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


def java_version():
    said = subprocess.run(["javac", "-version"], capture_output=True, text=True, check=True).stdout
    return int(said.split()[1].split(".")[0].split("-")[0])


def moves(cells):
    return [list(divmod(int(cell), 3)) for cell in cells]


def python_coins(*lines):
    """A right solution that does something else first, from line 2."""
    return "def winningPlayer(x, y):\n" + "".join(f"    {line}\n" for line in (*lines, RIGHT_COINS))


class Case(support.Case):
    def rows(self, *arguments, status=0, **options):
        return self.json("verify", *arguments, status=status, **options)["verifications"]

    def row(self, *arguments, **options):
        (row,) = self.rows(*arguments, **options)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return row

    def assert_passes(self, row, cases):
        self.assertEqual((row["status"], row["cases"], row["failures"]), ("pass", str(cases), "0"),
                         row["reason"])

    def assert_fails(self, row, failures, shortest, expected, *phrases):
        self.assertEqual((row["status"], row["failures"]), ("fail", str(failures)), row["reason"])
        self.assertEqual(row["counterexample"]["input"], shortest)
        self.assertEqual(row["counterexample"]["expected"], expected)
        for phrase in phrases:
            self.assertIn(phrase, row["reason"])

    def assert_skipped(self, row, *phrases):
        self.assertEqual((row["status"], row["counterexample"]), ("skipped", None), row["reason"])
        for phrase in phrases:
            self.assertIn(phrase, row["reason"])

    def assert_breaks(self, row, cause, *phrases):
        self.assertEqual(row["status"], "error", row["reason"])
        self.assertEqual((row["counterexample"] or {}).get("input"), cause, row["reason"])
        for phrase in phrases:
            self.assertIn(phrase, row["reason"])
