"""What each release promised still holds. Nothing under tests/released may ever be edited."""
import json
import shlex
import shutil
import subprocess
import sys
import unittest

import installed
import promises
import support

RELEASES = {release: json.loads((release / "promises.json").read_text())
            for release in sorted(promises.RELEASES.iterdir())}
PROSE = {"reason", "summary", "error", "headline", "message"}  # for people, so it may change
GROWING = {"runs", "strategies"}


class Released(support.Case):
    def assert_within(self, old, new, path, name=""):
        """A later release may add keys, and nothing else."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, path)
                self.assert_within(value, new[key], f"{path}.{key}", key)
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new[:len(old)] if name in GROWING else new), path)
            for index, (a, b) in enumerate(zip(old, new)):
                self.assert_within(a, b, f"{path}[{index}]")
        elif name not in PROSE:
            self.assertEqual(old, new, path)

    def check_outputs(self, promised):
        for name, text in promised.get("files", {}).items():
            self.write(name, text)
        for command, (status, old) in promised["outputs"].items():
            text = self.everyply(*shlex.split(command), status=status).stdout
            self.assert_within(old, promises.parse_output(command, text), command)

    def test_the_database_opens_whole_before_and_after_a_new_run(self):
        self.assertTrue(RELEASES)
        database = self.folder / "everyply.db"
        for release, promised in RELEASES.items():
            stored = (release / "runs.db").read_bytes()
            database.write_bytes(stored)
            self.check_outputs(promised)
            self.assertEqual(database.read_bytes(), stored)

            self.everyply("verify", "--game", "coins", "--label", "new")
            self.check_outputs(promised)
            for view, (columns, rows) in promised["views"].items():
                self.assertEqual(
                    promises.view_digest(database, view, columns, promised["last_run"]), rows, view)

    def test_format_1_gains_entries_and_its_rows_match_rows_that_have_one(self):
        shutil.copyfile(promises.RELEASES / "1.0" / "runs.db", self.folder / "everyply.db")
        self.assertEqual(self.query("PRAGMA user_version"), [(1,)])
        self.query("UPDATE verification SET strategy = 'a.py' WHERE strategy = 'formula'")
        [(old,)] = self.query("SELECT min(run) FROM verifications WHERE strategy = 'a.py'")
        self.write("a.py", "def losingPlayer(x, y): return 'Bob'\n")
        run = self.json("verify", "a.py", status=1)["runs"][0]["id"]

        self.assertEqual(self.query("PRAGMA user_version"), [(3,)])
        self.assertEqual(self.query("SELECT run, entry FROM verifications WHERE entry NOT NULL"),
                         [(run, "losingPlayer")])
        self.assertEqual(self.json("compare", old, run, status=1)["status_changes"],
                         [{"game": "coins", "problem": "coins", "strategy": "a.py",
                           "entry": "losingPlayer", "before": "pass", "after": "fail"}])

    def test_what_older_formats_said_in_words_becomes_data(self):
        shutil.copyfile(promises.RELEASES / "1.1" / "runs.db", self.folder / "everyply.db")
        found = {(row["submission"], row["status"], row["finding"]) for run in (3, 5, 6, 7, 8)
                 for row in self.json("report", run)["verifications"]}
        self.assertEqual(found, {
            (None, "fail", "wrong_answer"), (None, "error", "crash"), (None, "skipped", "declined"),
            (None, "unproved", "sampled"), ("a.py", "pass", None), ("a.py", "fail", "wrong_answer"),
            ("tictactoe.py", "fail", "wrong_answer"), ("tictactoe.py", "fail", "beaten")})
        self.assertIn("game not checked", self.everyply("report", 8).stdout)

    def test_format_1_gains_ratios_from_its_samples(self):
        shutil.copyfile(promises.RELEASES / "1.0" / "runs.db", self.folder / "everyply.db")
        for row in self.json("report", 4)["timings"]:
            self.assertEqual(row["ratio"] < 1, row["strategy"] == "floor")

    def test_a_new_database_has_the_views_and_is_made_by_the_same_steps(self):
        self.everyply("verify", "--game", "coins")
        for promised in RELEASES.values():
            for view, (columns, _) in promised["views"].items():
                present = self.query("SELECT name FROM pragma_table_info(?)", view)
                self.assertLessEqual(set(columns), {name for name, in present}, view)
            for name, digest in promised["migrations"].items():
                self.assertEqual(promises.digest((promises.MIGRATIONS / name).read_bytes()), digest)

    def test_the_commands_options_and_strategies_remain(self):
        for promised in RELEASES.values():
            for command, options in promised["options"].items():
                present = promises.parse_options(self.everyply(command, "--help").stdout)
                for option, choices in options.items():
                    self.assertIn(option, present, command)
                    self.assertLessEqual(set(choices), set(present[option]), command)
            names = {row["strategy"] for row in self.json("list")["strategies"]}
            self.assertLessEqual(set(promised["strategies"]), names)

    def test_the_plugin_works_built_against_its_own_header_and_as_source(self):
        for release in RELEASES:
            subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-I", release, release / "plugin.c",
                            "-o", self.folder / "old.so"], check=True)
            shutil.copy(release / "plugin.c", self.folder)
            run = self.json("bench", "old.so", "--strategy", "frozen", "--quick")
            self.assertEqual(sum(row["strategy"] == "frozen" for row in run["timings"]), 4)
            for plugin in ["old.so", "plugin.c"]:
                run = self.json("verify", plugin, "--game", "3x3", "--game", "4x4")
                self.assertEqual([(row["status"], row["reason"]) for row in run["verifications"]],
                                 [("pass", None), ("skipped", "only 3x3")])

    @unittest.skipIf(support.SANITIZED, "only a sanitized program can load a sanitized library")
    def test_callers_of_the_library_work_in_c_with_their_own_header_and_in_python(self):
        prefix = installed.install(self.folder)
        library = next(prefix.rglob("libeveryply.so"))
        callers = list(promises.RELEASES.glob("*/caller.c"))
        self.assertTrue(callers)
        for caller in callers:
            subprocess.run(["cc", "-I", caller.parent, caller, library, "-o", self.folder / "old",
                            f"-Wl,-rpath,{library.parent}"], check=True)
            subprocess.run([self.folder / "old"], check=True)
            subprocess.run([sys.executable, "-B", caller.with_suffix(".py")], check=True,
                           env={"PYTHONPATH": installed.module_folder(prefix)})


if __name__ == "__main__":
    support.main()
