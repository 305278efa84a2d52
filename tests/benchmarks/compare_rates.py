"""Measures how often `compare` cries wolf, and how often it catches a 25% slowdown.

Usage: compare_rates.py FOLDER [RUNS]

Makes RUNS (default 20) runs of every built-in strategy and the plugin `workhorse`, each followed
by a run of that plugin built to do a quarter more work. They are kept in FOLDER, and runs that are
there already are not made again. Then compares every ordered pair. It needs a quiet machine.
"""
import itertools
import json
import pathlib
import statistics
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]
FOLDER = pathlib.Path(sys.argv[1])
RUNS = range(int(sys.argv[2]) if len(sys.argv) > 2 else 20)


def everyply(*arguments):
    command = [ROOT / "build" / "everyply", *arguments, "--db", FOLDER / "rates.db"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def make_run(label, flags, *arguments):
    if everyply("report", label).returncode == 0:
        return
    subprocess.run(["cc", "-O3", "-falign-functions=64", "-shared", "-fPIC", *flags,
                    "-I", ROOT / "core" / "include", ROOT / "tests" / "plugins" / "workhorse.c",
                    "-o", FOLDER / "workhorse.so"], check=True)
    everyply("bench", FOLDER / "workhorse.so", "--label", label, *arguments).check_returncode()


def compare(before, after):
    result = everyply("compare", before, after, "--format", "json")
    rows = [row for row in json.loads(result.stdout)["comparisons"] if row["ratio"]]
    return result.returncode, rows


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for run in RUNS:
        make_run(f"same{run}", [], "--game", "tictactoe", "--game", "coins")
        make_run(f"slower{run}", ["-DSLOWER"], "--strategy", "workhorse")

    same = [compare(f"same{a}", f"same{b}") for a, b in itertools.permutations(RUNS, 2)]
    verdicts = [row["verdict"] for _, rows in same for row in rows]
    print(f"identical code, {len(same[0][1])} rows: "
          f"{sum(status == 1 for status, _ in same)} of {len(same)} comparisons exit 1; "
          f"{verdicts.count('inconclusive')} of {len(verdicts)} rows are inconclusive")

    slower = [compare(f"same{a}", f"slower{b}") for a, b in itertools.product(RUNS, RUNS)]
    ratio = statistics.median(row["ratio"] for _, rows in slower for row in rows)
    print(f"a quarter more work (median ratio {ratio:.2f}): "
          f"{sum(status == 1 for status, _ in slower)} of {len(slower)} comparisons exit 1")


if __name__ == "__main__":
    main()
