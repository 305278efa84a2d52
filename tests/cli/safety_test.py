"""Nothing is lost: kills, full disks, Ctrl-C, many writers, and files that are not ours."""
import contextlib
import itertools
import json
import os
import pathlib
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

import support

SMALL = ["verify", "--game", "coins"]
TINY_RUN = ["run", "--game", "coins", "--strategy", "formula", "--quick"]
LONG = ["verify", "--game", "6x6k4"]


class Store(support.Case):
    def failing_at(self, step, **more):
        return {"LD_PRELOAD": str(support.PLUGINS / "failing_disk.so"), "FAIL_AT": str(step),
                "ASAN_OPTIONS": "verify_asan_link_order=0", **more}

    def check_whole(self, first):
        """Every stored run is whole, and the first is as it was printed."""
        self.assertEqual(self.everyply("report", 1, "--format", "json").stdout, first)
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(self.query("SELECT id FROM runs WHERE NOT EXISTS "
                                    "(SELECT * FROM verifications WHERE run = id)"), [])
        [counts] = self.query("SELECT (SELECT count(*) FROM runs WHERE command = 'run'), "
                              "(SELECT count(*) FROM analyses), (SELECT count(*) FROM samples), "
                              "(SELECT count(*) FROM sequences)")
        self.assertEqual(counts, (counts[0], counts[0], 24 * counts[0], 549945 * bool(counts[0])))

    def test_a_kill_at_every_step_of_making_a_database(self):
        for step in itertools.count(1):
            for path in self.folder.iterdir():
                path.unlink()
            if self.start(*SMALL, env=self.failing_at(step, FAIL_BY_KILL="1")).wait() == 0:
                break
            self.everyply(*SMALL, env=self.failing_at(10**9))
            self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
            self.assertEqual(self.query("SELECT DISTINCT count(*) FROM verifications GROUP BY run"),
                             [(2,)])
        self.assertGreater(step, 20)

    def test_a_kill_while_adding_to_a_database(self):
        first = self.everyply(*SMALL, "--format", "json").stdout
        for command, steps in [(SMALL, itertools.count(1)), (TINY_RUN, [40, 1500, 10**9])]:
            for step in steps:
                status = self.start(*command, env=self.failing_at(step, FAIL_BY_KILL="1")).wait()
                self.check_whole(first)
                if status != -signal.SIGKILL:
                    break
            self.assertEqual(status, 0)
            self.assertGreater(step, 10 if command is SMALL else 1500)

    def dump(self):
        with contextlib.closing(sqlite3.connect(self.folder / "everyply.db")) as connection:
            return set(connection.iterdump())

    def check_migration(self, release):
        """Until the migration is whole, the file goes back to its old bytes; from then on it has
        the rows that an undisturbed migration gives, with all of the new run or none of it."""
        database = self.folder / "everyply.db"
        released = (support.ROOT / "tests/released" / release / "runs.db").read_bytes()
        database.write_bytes(released)
        history = self.json("history")["runs"]
        self.assertEqual(database.read_bytes(), released)
        self.everyply(*SMALL)
        self.query("DELETE FROM verification WHERE run > ?", len(history))
        self.query("DELETE FROM run WHERE id > ?", len(history))
        self.query("UPDATE sqlite_sequence SET seq = ?", len(history))
        migrated = self.dump()
        for how, failure in ({"FAIL_BY_KILL": "1"}, -signal.SIGKILL), ({}, 2):
            formats = []
            for step in itertools.count(1):
                database.write_bytes(released)
                process = self.start(*SMALL, env=self.failing_at(step, **how))
                message = process.communicate()[1]
                runs = self.json("history")["runs"]  # This undoes an unfinished write.
                self.assertEqual(runs[:len(history)], history)
                if len(runs) > len(history):
                    break
                self.assertEqual(process.returncode, failure)
                self.assertRegex(message, "^$" if how else "disk is full")
                formats += self.query("PRAGMA user_version")
                if formats[-1] == (3,):
                    self.assertEqual(self.dump(), migrated, step)
                    self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
                    if not support.SLOW:
                        break
                else:
                    self.assertEqual(database.read_bytes(), released, step)
            self.assertGreater(formats.index((3,)), 10)

    def test_a_kill_or_a_full_disk_at_every_step_of_a_migration_from_format_1(self):
        self.check_migration("1.0")

    def test_a_kill_or_a_full_disk_at_every_step_of_a_migration_from_format_2(self):
        self.check_migration("1.1")

    def test_a_full_disk_still_prints_the_results(self):
        first = self.everyply(*SMALL, "--format", "json").stdout
        for command, step in [(SMALL, 1), (SMALL, 9), (SMALL, 22), (TINY_RUN, 1000)]:
            result = self.everyply(*command, "--format", "json", status=2,
                                   env=self.failing_at(step))
            self.assertRegex(result.stderr, "not stored.*disk is full")
            run = json.loads(result.stdout)
            self.assertEqual((run["runs"][0]["id"], run["verifications"][-1]["status"]),
                             (None, "pass"))
            self.check_whole(first)
            self.assertEqual(self.query("SELECT count(*) FROM runs"), [(1,)])

    def test_a_write_that_outgrows_the_disk_is_undone_at_once(self):
        self.everyply(*SMALL)
        before = (self.folder / "everyply.db").read_bytes()
        self.everyply(*TINY_RUN, "--report", "/dev/null", status=2,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20)))
        self.assertEqual(os.listdir(self.folder), ["everyply.db"])
        self.assertEqual((self.folder / "everyply.db").read_bytes(), before)

    def test_what_cannot_be_printed_is_still_stored(self):
        result = self.everyply(*SMALL, "--output", "/dev/full", status=2)
        self.assertIn("No space left", result.stderr)
        self.assertEqual(self.query("SELECT count(*) FROM verifications"), [(2,)])

    def test_eight_runs_at_once(self):
        for command, total in [(TINY_RUN, 8), (SMALL, 16)]:
            processes = [self.start(*command) for _ in range(8)]
            for process in processes:
                message = process.communicate()[1]
                self.assertEqual(process.returncode, 0, message)
            self.assertEqual(self.query("SELECT count(DISTINCT run) FROM verifications"),
                             [(total,)])
        self.check_whole(self.everyply("report", 1, "--format", "json").stdout)

    def test_other_files_are_refused_at_once_and_left_alone(self):
        self.everyply(*SMALL)
        ours = (self.folder / "everyply.db").read_bytes()
        self.query("PRAGMA user_version = 999")
        self.query("PRAGMA journal_mode = WAL", db="other.db")
        self.query("CREATE TABLE run (x)", db="other.db")
        self.write("byte.db", "x")
        self.write("notes.db", "Some notes.\n" * 100)
        self.write("short.db", ours[:len(ours) // 2])
        self.write("torn.db", ours[:4096] + b"\xff" * (len(ours) - 4096))
        before = {path.name: path.read_bytes() for path in self.folder.iterdir()}
        for name, cause in [("everyply.db", "newer"), ("other.db", "another program"),
                            ("byte.db", "not a database"), ("notes.db", "not a database"),
                            ("short.db", "damaged"), ("torn.db", "damaged"), (".", "directory")]:
            for command in [LONG, ["solve", "--game", "5x5"], ["report"], ["history"], ["compare"]]:
                self.assertIn(cause, self.refused(*command, "--db", name))
        self.assertIn("No such file", self.refused(*LONG, "--db", "nowhere/a.db"))
        self.assertEqual({path.name: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_an_output_never_replaces_a_database_or_an_input(self):
        self.assertIn("database", self.refused(*SMALL, "--output", "./everyply.db"))
        self.everyply(*SMALL)
        os.symlink("everyply.db", self.folder / "link")
        self.write("class/a.py", "# a solution")
        self.write("games.txt", "0 1 2")
        before = {path: path.read_bytes() for path in self.folder.rglob("*.*")}
        for arguments in ["report --output link", "history --output link", "run --report link",
                          "report --output everyply.db-journal",
                          "verify --db other.db --output everyply.db",
                          "verify class --output class/a.py",
                          "verify class/a.py --write-tests class/../class/a.py",
                          "verify --problem coins --exec=<games.txt --output games.txt",
                          "judge --file games.txt --output ./games.txt"]:
            self.assertIn("would overwrite", self.refused(*arguments.split()))
        self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*.*")}, before)

    def test_an_output_never_replaces_a_database_behind_a_dangling_link(self):
        os.symlink("new.db", self.folder / "link")
        self.assertIn("would overwrite", self.refused(*SMALL, "--db", "link", "--output", "new.db"))
        self.assertEqual(self.query("SELECT count(*) FROM runs", db="new.db"), [(1,)])

    def test_a_forgotten_file_name_destroys_no_code(self):
        files = {"a.py": "x = 1", "B.KT": "fun main() {}", "empty.rs": "", "plugin.so": "x",
                 "solve": "#!/bin/sh", "a.out": "\x7fELF"}
        for name, text in {**files, "b.py": "def winningPlayer(x, y): pass"}.items():
            self.write(name, text)
        os.symlink("a.py", self.folder / "link")
        for command in ("verify b.py --write-tests", "verify --write-tests", "verify --output",
                        "bench b.py --db", "run --report", "list --output"):
            for name in *files, "link":
                with self.subTest(command=command, name=name):
                    self.assertIn("may have been left out", self.refused(*command.split(), name))
        self.assertEqual({name: (self.folder / name).read_text() for name in files}, files)

    def test_an_output_never_replaces_a_script_or_a_log(self):
        self.write("my script", "# a solution")
        self.assertIn("would overwrite", self.refused(
            "verify", "--problem", "coins", "--exec", "sh 'my script' -x", "--output", "my script"))
        with open(self.folder / self.write("log", "earlier\n"), "a") as log:
            self.everyply("enumerate", "--game", "1x1", "--output", "/dev/stdout", stdout=log)
        self.assertEqual((self.folder / "log").read_text(), "earlier\n[[0,0]] A\n")

    def test_a_read_only_database_can_be_reported_from(self):
        first = self.everyply(*SMALL).stdout
        program = shutil.copy(support.PROGRAM, self.temporary)
        self.folder.parent.chmod(0o755)
        (self.folder / "everyply.db").chmod(0o444)
        self.folder.chmod(0o555)
        user = 65534 if os.geteuid() == 0 else None  # root may write anything
        report, verify = (subprocess.run([program, *command], cwd=self.folder, user=user, text=True,
                                         capture_output=True, check=False)
                          for command in [["report"], LONG])
        self.assertEqual((report.returncode, report.stdout), (0, first))
        self.assertEqual(verify.returncode, 2)
        self.assertIn("Permission denied", verify.stderr)


class Surroundings(support.Case):
    def survivors(self):
        """The processes that inherited this test's TMPDIR, or a folder within it."""
        found = []
        for process in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                if f"TMPDIR={self.temporary}".encode() in (process / "environ").read_bytes():
                    found.append(process.name)
            except OSError:
                pass
        return found

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_ctrl_c_stops_within_a_second_and_leaves_nothing(self):
        plugin = support.ROOT / "examples" / "plugin.c"
        for arguments, processes in [(["run"], 3), (LONG, 1), ([*LONG, plugin], 3),
                                     (["verify", "--game", "coins", "--max", 100000], 1)]:
            with self.subTest(arguments):
                process = self.start(*arguments, "--output", "out.txt")
                self.wait_for(lambda: len(self.survivors()) >= processes)
                time.sleep(0.5)
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(timeout=5 if support.SANITIZED else 1), 130)
                self.assertEqual(self.survivors(), [])
                self.assertEqual([*self.folder.iterdir(), *self.temporary.iterdir()], [])

    def test_ctrl_c_ends_a_wait_for_the_database(self):
        self.everyply(*SMALL)
        holder = sqlite3.connect(self.folder / "everyply.db")
        self.addCleanup(holder.close)
        holder.execute("BEGIN EXCLUSIVE")
        for arguments in [["report"], ["history"], ["compare"], SMALL]:
            process = self.start(*arguments)
            time.sleep(2 if support.SANITIZED else 0.5)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(timeout=5 if support.SANITIZED else 1), 130)

    def test_a_killed_run_takes_its_workers_with_it(self):
        process = self.start("verify", support.PLUGINS / "faults.so", "--strategy", "hang",
                             "--timeout", 1000)
        time.sleep(0.5)
        self.wait_for(lambda: len(self.survivors()) >= 3)
        process.kill()
        self.wait_for(lambda: not self.survivors())

    def check_same_rows(self, env):
        arguments = ["bench", "--game", "coins", "--quick", "--timeout", "9.5"]
        plain, other = (self.json(*arguments, env=variables) for variables in [{}, env])
        self.assertEqual(plain["verifications"], other["verifications"])
        self.assertEqual(len(other["timings"]), 6)
        self.assertEqual(self.query("SELECT DISTINCT count(*) FROM samples GROUP BY run"), [(36,)])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["everyply.db"])
        for form in ["text", "json", "csv", "html", "markdown", "gbench"]:
            self.assertEqual(self.everyply("report", "--format", form, env=env).stdout,
                             self.everyply("report", "--format", form).stdout)

    def test_benchmark_variables_change_nothing(self):
        self.check_same_rows({"BENCHMARK_FILTER": "nothing", "BENCHMARK_LIST_TESTS": "true",
                              "BENCHMARK_FORMAT": "nonsense", "BENCHMARK_OUT": "out.json",
                              "BENCHMARK_REPORT_AGGREGATES_ONLY": "true"})

    def test_a_decimal_comma_changes_nothing(self):
        env = {"LOCPATH": str(self.temporary), "LC_ALL": "de_DE"}
        if not os.path.exists("/usr/share/i18n/locales/de_DE"):
            self.skipTest("no package locales")
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.temporary / "de_DE"],
                       check=True)
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=env), b",\n")
        self.check_same_rows(env)


if __name__ == "__main__":
    support.main()
