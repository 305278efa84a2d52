"""Google Benchmark's own compare.py reads --format gbench."""
import json
import os
import subprocess
import sys

import support

COMPARE = os.environ.get("EVERYPLY_COMPARE_PY", "/usr/share/benchmark/compare.py")


def python_with_scipy():
    for python in sys.executable, "/usr/bin/python3":
        if os.path.exists(python) and subprocess.run(
                [python, "-c", "import scipy"], stderr=subprocess.DEVNULL).returncode == 0:
            return python
    return None


class ComparePy(support.Case):
    def test_it_finds_the_one_strategy_that_slowed(self):
        python = os.path.exists(COMPARE) and python_with_scipy()
        if not python:
            self.skipTest("needs the packages libbenchmark-tools and python3-scipy")
        self.everyply("bench", "--game", "coins", "--quick")
        self.query("UPDATE timing SET ns = 10")
        self.query("UPDATE sample SET minimum = 10 + process / 100.0")
        self.everyply("report", "--format", "gbench", "--output", "before.json")
        self.query("UPDATE timing SET ns = 15 WHERE strategy = 'formula'")
        self.query("UPDATE sample SET minimum = minimum * 1.5"
                   " WHERE timing IN (SELECT id FROM timing WHERE strategy = 'formula')")
        self.everyply("report", "--format", "gbench", "--output", "after.json")
        subprocess.run([python, "-B", COMPARE, "--dump_to_json", "changes.json", "benchmarks",
                        "before.json", "after.json"],
                       cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

        changes = json.loads((self.folder / "changes.json").read_text())
        tested = [change for change in changes if change["utest"]]
        self.assertEqual([(len(tested),)], self.query("SELECT count(*) FROM timings"))
        self.assertEqual(
            {change["name"]: round(change["measurements"][0]["time"], 3)
             for change in tested if change["utest"]["time_pvalue"] < 0.05},
            {"coins/pairs:100/shuffled/formula": 0.5, "coins/pairs:100/natural/formula": 0.5})


if __name__ == "__main__":
    support.main()
