"""libeveryply and its Python module, from an installed prefix that has been moved."""
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

import installed
import support

CHECKS = pathlib.Path(__file__).with_name("library")


@unittest.skipIf(support.SANITIZED, "only a sanitized program can load a sanitized library")
class LibraryTest(support.Case):
    @classmethod
    def setUpClass(cls):
        holder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(holder.cleanup)
        cls.prefix = installed.install(holder.name)
        cls.library = next(cls.prefix.rglob("libeveryply.so"))
        cls.examples = cls.prefix / "share/doc/everyply/examples"

    def output(self, *command):
        environment = dict(self.environment, PYTHONPATH=installed.module_folder(self.prefix),
                           PKG_CONFIG_PATH=self.prefix / "share/pkgconfig", LC_ALL="C",
                           CMAKE_PREFIX_PATH=self.prefix, OPENBLAS_NUM_THREADS="1")
        done = subprocess.run(command, cwd=self.folder, env=environment, text=True, timeout=120,
                              capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def needed(self, binary):
        return set(re.findall(r"NEEDED.*\[(.*)\]", self.output("readelf", "-d", binary)))

    def numpy_python(self):
        return installed.python_with_numpy() or self.skipTest("needs the package python3-numpy")

    def test_it_exports_only_its_own_names_and_needs_only_libc_and_utf8proc(self):
        names = self.output("nm", "-D", "--defined-only", self.library).split()[2::3]
        self.assertEqual(names, ["everyply_close", "everyply_evaluate", "everyply_open"])
        self.assertIn("soname: [libeveryply.so.1]", self.output("readelf", "-d", self.library))
        for name in self.needed(self.library):
            self.assertRegex(name, r"^(libc|libm|libpthread|libutf8proc|ld-linux.*)\.so")

    def test_it_calls_nothing_that_prints_or_exits(self):
        names = self.output("nm", "-D", "--undefined-only", self.library)
        self.assertNotRegex(names, r" _*(v?f?printf|f?puts|f?write|perror|exit|abort)(_chk)?\b")

    def test_the_example_builds_with_pkg_config_and_with_cmake(self):
        shutil.copytree(self.examples / "library", self.folder, dirs_exist_ok=True)
        flags = self.output("pkg-config", "--cflags", "--libs", "everyply").split()
        self.output("cc", "-std=c99", "-pedantic", "-Wall", "-Werror", "moves.c", *flags,
                    f"-Wl,-rpath,{self.library.parent}", "-o", "moves")
        self.output("c++", "-Wall", "-Werror", "-fsyntax-only", "-xc++",
                    self.prefix / "include/everyply/solver.h")
        self.output("cmake", "-B", "build")
        self.output("cmake", "--build", "build")
        lines = self.output("./moves").splitlines()
        self.assertEqual(self.output("build/moves").splitlines(), lines)
        self.assertEqual(lines[3], "column 3: value -inf, length 0")  # It is full.
        self.assertNotIn("nan", "".join(lines))

    def test_a_plugin_does_not_come_to_need_the_library(self):
        flags = self.output("pkg-config", "--cflags", "--libs", "everyply").split()
        self.output("cc", "-shared", "-fPIC", "-Wl,--no-as-needed", self.examples / "plugin.c",
                    *flags, "-o", "plugin.so")
        self.output("cmake", "-S", self.examples, "-B", "build",
                    "-DCMAKE_MODULE_LINKER_FLAGS=-Wl,--no-as-needed")
        self.output("cmake", "--build", "build")
        for plugin in "plugin.so", "build/plugin.so":
            self.assertNotIn("libeveryply.so.1", self.needed(plugin))

    def test_the_module_without_numpy(self):
        self.output(sys.executable, "-B", "-S", CHECKS / "lists.py")

    def test_the_module_with_numpy(self):
        self.output(self.numpy_python(), "-B", CHECKS / "arrays.py")

    @support.slow
    def test_the_training_loop_learns(self):
        loop = self.examples / "library/train.py"
        shares = re.findall(r"(\d+)%", self.output(self.numpy_python(), loop))
        self.assertLess(int(shares[0]), 80)
        self.assertGreater(int(shares[-1]), 90)

    def test_the_manual_shows_the_training_loop_whole(self):
        loop = self.examples / "library/train.py"
        self.assertLess(len(loop.read_text().splitlines()), 20)
        self.assertIn(loop.read_text(), (support.ROOT / "docs/library.md").read_text())


if __name__ == "__main__":
    support.main()
