"""Backups made by the sqlite3 program, as docs/database.md describes them."""
import shutil
import subprocess
import unittest

import support

SMALL = ["verify", "--game", "coins"]


@unittest.skipUnless(shutil.which("sqlite3"), "sqlite3 is not installed")
class Backup(support.Case):
    def sqlite3(self, *arguments, stdin=b""):
        return subprocess.run(["sqlite3", *arguments], cwd=self.folder, input=stdin,
                              stdout=subprocess.PIPE, check=True).stdout

    def restore_dump(self, name, then=b""):
        self.sqlite3(name, stdin=self.sqlite3("everyply.db", ".dump") + then)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def check_backups(self):
        self.sqlite3("everyply.db", ".backup backup.db")
        self.restore_dump("restored.db")
        report = self.json("report", 1)
        [(runs,)] = self.query("SELECT count(*) FROM runs")
        self.everyply(*SMALL)
        for name in ["backup.db", "restored.db"]:
            before = self.files()
            self.assertEqual(self.json("report", 1, "--db", name), report)
            self.assertEqual(self.files(), before)

            self.everyply(*SMALL, "--db", name)
            self.assertEqual(self.json("report", 1, "--db", name), report)
            self.assertEqual(self.query("SELECT count(*) FROM runs", db=name), [(runs + 1,)])
            for mark in ["PRAGMA application_id", "PRAGMA user_version"]:
                self.assertEqual(self.query(mark, db=name), self.query(mark))

    def test_a_backup_is_read_and_added_to(self):
        self.everyply(*SMALL)
        self.check_backups()

    def test_a_backup_of_each_release_is_read_and_added_to(self):
        for released in sorted(support.ROOT.glob("tests/released/*/runs.db")):
            for path in self.folder.iterdir():
                path.unlink()
            self.write("everyply.db", released.read_bytes())
            self.check_backups()

    def test_a_database_that_only_resembles_a_backup_is_left_alone(self):
        self.everyply(*SMALL)
        changes = {"more.db": b"CREATE TABLE notes (text);", "fewer.db": b"DROP VIEW runs;",
                   "wider.db": b"ALTER TABLE run ADD COLUMN note TEXT;",
                   "numbered.db": b"PRAGMA user_version = 1;",
                   "wal.db": b"PRAGMA journal_mode = WAL;", "interrupted.db": b""}
        for name, change in changes.items():
            self.restore_dump(name, change)
        self.write("interrupted.db-journal", "x" * 1024)
        self.sqlite3("bare.db", "VACUUM")
        before = self.files()
        for name in [*changes, "bare.db"]:
            for command in [SMALL, ["history"]]:
                self.assertIn("another program", self.refused(*command, "--db", name))
        self.assertEqual(self.files(), before)


if __name__ == "__main__":
    support.main()
