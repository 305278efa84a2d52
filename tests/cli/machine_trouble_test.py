"""Trouble with the machine is never a verdict on the user's code."""
import os
import resource
import shutil
import subprocess

import support
import toolchains
from support import slow
from toolchains import FIXTURES, needs

PLUGIN = support.ROOT / "examples" / "plugin.c"
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


class MachineTrouble(toolchains.Case):
    def right(self, extension):
        return FIXTURES / f"unedited.{extension}", "--problem", "coins", "--max", 9

    def script(self, name, text):
        """Puts a program first on PATH."""
        (self.folder / self.write(f"bin/{name}", f"#!/bin/sh\n{text}\n")).chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/bin:{os.environ['PATH']}"

    def assert_excused(self, arguments, cure, **options):
        result = self.everyply("verify", *arguments, "--no-store", status=2, **options)
        self.assertIn(cure, " ".join((result.stdout + result.stderr).split()))

    def with_tmpdir_mounted(self, options, *arguments):
        mount = f'mount -t tmpfs -o {options} none "$TMPDIR" && exec "$@"'

        def run(*command):
            return subprocess.run([*OWN_MOUNTS, "sh", "-c", mount, "sh", *map(str, command)],
                                  env=self.environment, capture_output=True, text=True)
        if not shutil.which("unshare") or run("true").returncode:
            self.skipTest("this machine allows no private mounts")
        result = run(support.PROGRAM, "verify", "--no-store", *arguments)
        return result.returncode, " ".join((result.stdout + result.stderr).split())

    def test_noexec_or_full_tmpdir(self):
        for options in "noexec", "size=4k", "size=24k":
            for arguments in self.right("c"), [PLUGIN]:
                with self.subTest(options=options, arguments=arguments):
                    status, said = self.with_tmpdir_mounted(options, *arguments)
                    self.assertEqual(status, 2, said)
                    self.assertIn("set TMPDIR", said)

    def test_scripts_run_from_a_noexec_tmpdir(self):
        status, said = self.with_tmpdir_mounted("noexec", *self.right("py"))
        self.assertEqual(status, 0, said)

    def test_compiler_that_cannot_write(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (12000, 12000))
        for arguments in self.right("c"), [PLUGIN]:
            self.assert_excused(arguments, "ulimit -f", preexec_fn=limit)

    def test_broken_toolchains(self):
        for program in "cc", "c++", "go", "javac", "node", "python3", "rustc":
            self.script(program, "echo a library is missing; exit 1")
        for arguments in [PLUGIN], *map(self.right, toolchains.PROGRAMS):
            with self.subTest(arguments):
                self.assert_excused(arguments, "a library is missing")

    @needs("js")
    def test_leaving_while_loading_is_still_the_solutions_fault(self):
        self.write("a.js", "process.abort(); function winningPlayer(x, y) {}")
        self.assert_breaks(self.row("a.js", status=1), None)

    def test_colon_in_tmpdir_and_settings_for_another_machine(self):
        (self.temporary / "a:b").mkdir()
        settings = {"TMPDIR": str(self.temporary / "a:b"), "GOOS": "windows", "GOARCH": "arm",
                    "GOFLAGS": "-buildmode=c-archive"}
        for extension in toolchains.PROGRAMS if support.SLOW else ["go"]:
            if shutil.which(toolchains.PROGRAMS[extension]):
                self.assert_passes(self.rows(*self.right(extension), env=settings)[0], 81)

    @slow
    @needs("java")
    def test_garbage_does_not_count_against_the_memory_limit(self):
        self.write("a.java", """class Solution {
            static byte[] live;
            String winningPlayer(int x, int y) {
                live = new byte[32 << 20];
                return Math.min(x, y / 4) % 2 == 1 ? "Alice" : "Bob"; } }""")
        self.assert_passes(self.row("a.java", "--max", 9, "--memory", "300M"), 81)

    @slow
    @needs("cpp")
    def test_cpp_is_timed_without_the_systems_library(self):
        """The wrapper rejects a solution that would load libstdc++, as an older system does."""
        self.script("c++", f'{shutil.which("c++")} "$@" && '
                           '! readelf -d solution* 2>&1 | grep "NEEDED.*libstdc++"')
        self.assertTrue(self.json("bench", *self.right("cpp"), "--quick")["timings"])

    @slow
    @needs("cpp")
    def test_cpp_without_a_static_library(self):
        self.script("c++", 'case "$*" in *-static-libstdc++*) echo cannot find -lstdc++; exit 1;; '
                           f'esac; exec {shutil.which("c++")} "$@"')
        self.assert_passes(self.row(*self.right("cpp")), 81)


if __name__ == "__main__":
    support.main()
