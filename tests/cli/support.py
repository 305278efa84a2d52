"""What the command-line tests share. $EVERYPLY names the program under test."""
import json
import os
import pathlib
import sqlite3
import subprocess
import sys
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("EVERYPLY", str(ROOT / "build" / "everyply"))
PLUGINS = pathlib.Path(PROGRAM).parent / "tests"
SLOW = bool(os.environ.get("EVERYPLY_SLOW_TESTS"))
SANITIZED = bool(os.environ.get("EVERYPLY_SANITIZE"))
slow = unittest.skipUnless(SLOW, "slow")


class Case(unittest.TestCase):
    """Each test runs in an empty folder, self.folder, with its own self.temporary as TMPDIR."""

    def setUp(self):
        holder = tempfile.TemporaryDirectory()
        self.addCleanup(holder.cleanup)
        self.folder = pathlib.Path(holder.name) / "work"
        self.temporary = pathlib.Path(holder.name) / "tmp"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.environment = dict(os.environ, TMPDIR=str(self.temporary))
        self.environment.pop("EVERYPLY_DB", None)

    def start(self, *arguments, env=None, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)], cwd=self.folder, text=True, errors="replace",
            env={**self.environment, **(env or {})}, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def everyply(self, *arguments, status=0, stdin="", **options):
        """Runs the program to its end, and checks its exit status."""
        process = self.start(*arguments, stdin=subprocess.PIPE, **options)
        out, err = process.communicate(stdin, timeout=600)
        self.assertEqual(process.returncode, status, f"{arguments}\n{out}\n{err}")
        return subprocess.CompletedProcess(arguments, status, out, err)

    def json(self, *arguments, **options):
        return json.loads(self.everyply(*arguments, "--format", "json", **options).stdout)

    def refused(self, *arguments, **options):
        """Expects exit status 2 and no results, and gives the message."""
        result = self.everyply(*arguments, status=2, **options)
        self.assertFalse(result.stdout)
        return result.stderr

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def query(self, sql, *parameters, db="everyply.db"):
        connection = sqlite3.connect(self.folder / db)
        try:
            with connection:
                return connection.execute(sql, parameters).fetchall()
        finally:
            connection.close()


def main():
    """Runs the calling file's tests. Skips are noted for scripts/test to show at its end."""
    result = unittest.main(exit=False, verbosity=2).result
    name = pathlib.Path(sys.argv[0]).stem
    reasons = sorted({reason for _, reason in result.skipped} - {"slow"})
    PLUGINS.mkdir(exist_ok=True)
    (PLUGINS / f"{name}.skipped").write_text("".join(f"  {name}: {why}\n" for why in reasons))
    if not result.wasSuccessful() or (reasons and os.environ.get("EVERYPLY_NO_SKIPS")):
        sys.exit(1)
    sys.exit(77 if len(result.skipped) >= result.testsRun else 0)
