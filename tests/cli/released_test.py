"""What each release promised still holds. Nothing under tests/released may ever be edited."""
import json
import re
import shutil
import subprocess

import support

RELEASES = sorted((support.ROOT / "tests" / "released").iterdir())


class Released(support.Case):
    def assert_within(self, old, new, path="the report"):
        """A later release may add keys, and nothing else."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, path)
                self.assert_within(value, new[key], f"{path}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new), path)
            for index, (a, b) in enumerate(zip(old, new)):
                self.assert_within(a, b, f"{path}[{index}]")
        else:
            self.assertEqual(old, new, path)

    def check_outputs(self, promises):
        for command, (status, old) in promises["json"].items():
            self.assert_within(old, self.json(*command.split(), status=status), command)

    def test_the_database_opens_whole_before_and_after_a_new_run(self):
        self.assertTrue(RELEASES)
        for release in RELEASES:
            promises = json.loads((release / "promises.json").read_text())
            stored = (release / "runs.db").read_bytes()
            self.write("everyply.db", stored)
            self.check_outputs(promises)
            self.assertEqual((self.folder / "everyply.db").read_bytes(), stored)

            self.everyply("verify", "--game", "coins", "--label", "new")
            self.check_outputs(promises)
            for view, (columns, rows) in promises["views"].items():
                names = ", ".join(f'"{column}"' for column in columns)
                self.assertGreaterEqual(len(self.query(f"SELECT {names} FROM {view}")), rows)

    def test_the_commands_options_and_strategies_remain(self):
        for release in RELEASES:
            promises = json.loads((release / "promises.json").read_text())
            for command, options in promises["options"].items():
                text = self.everyply(command, "--help").stdout
                self.assertLessEqual(set(options), set(re.findall(r"^  (--\S+)", text, re.M)))
            names = {row["strategy"] for row in self.json("list")["strategies"]}
            self.assertLessEqual(set(promises["strategies"]), names)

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


if __name__ == "__main__":
    support.main()
