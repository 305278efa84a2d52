"""Measures how often ranks, findings and `compare` are right, on a machine that is busy at times.

Usage: timing_rates.py FOLDER [RUNS]

Makes RUNS (default 20) runs of `everyply bench` with the plugin `workhorse` built four times: twice
alike, and with a tenth and a quarter more work. In every second run, a process for each core works
and rests at random. The runs are kept in FOLDER, and those that are there already are not made
again. Then every ordered pair of runs is compared.
"""
import collections
import contextlib
import itertools
import json
import multiprocessing
import os
import pathlib
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
FOLDER = pathlib.Path(sys.argv[1])
DATABASE = FOLDER / "rates.db"
LABELS = [f"run{run}" for run in range(int(sys.argv[2]) if len(sys.argv) > 2 else 20)]
EXTRA_PERCENT = {"base": 0, "twin": 0, "tenth": 10, "quarter": 25}


def everyply(*arguments, database=DATABASE):
    command = [ROOT / "build" / "everyply", *arguments, "--db", database]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def work_and_rest(seed):
    """Copies memory, and then sleeps, for up to two seconds each."""
    chance = random.Random(seed)
    block = bytearray(1 << 24)
    while True:
        end = time.monotonic() + chance.uniform(0.1, 2)
        while time.monotonic() < end:
            bytes(block)
        time.sleep(chance.uniform(0.1, 2))


@contextlib.contextmanager
def load(processes, seed):
    with contextlib.ExitStack() as stack:
        for _ in range(processes):
            process = multiprocessing.Process(target=work_and_rest, args=[seed], daemon=True)
            process.start()
            stack.callback(process.terminate)
        yield


def make_runs():
    FOLDER.mkdir(parents=True, exist_ok=True)
    plugins = [FOLDER / f"{name}.so" for name in EXTRA_PERCENT]
    for plugin, (name, extra) in zip(plugins, EXTRA_PERCENT.items()):
        subprocess.run(["cc", "-O3", "-falign-functions=64", "-shared", "-fPIC", f'-DNAME="{name}"',
                        f"-DEXTRA_PERCENT={extra}", "-I", ROOT / "core" / "include",
                        ROOT / "tests" / "plugins" / "workhorse.c", "-o", plugin], check=True)
    for index, label in enumerate(LABELS):
        if everyply("report", label).returncode != 0:
            start = time.monotonic()
            with load(index % 2 * len(os.sched_getaffinity(0)), index):
                everyply("bench", *plugins, "--game", "tictactoe", "--game", "coins",
                         "--label", label).check_returncode()
            print(f"{label} took {time.monotonic() - start:.0f} s", file=sys.stderr)


def shuffled_games(label):
    rows = json.loads(everyply("report", label, "--format", "json").stdout)["timings"]
    return {row["strategy"]: row for row in rows
            if (row["workload"], row["order"]) == ("games", "shuffled")}


def magic_finding(label):
    text = " ".join(everyply("report", label).stdout.split())
    return re.sub(r" \(\S+ ns\)", "", re.search(r"magic \(\S+ ns\).*?\)\.", text)[0])


def measure_ranks():
    runs = [shuffled_games(label) for label in LABELS]
    behind = sum(run["tenth"]["rank"] > run["base"]["rank"] for run in runs)
    print(f"a tenth more work is ranked behind: {behind} of {len(runs)}")
    shared = sum(run["twin"]["rank"] == run["base"]["rank"] for run in runs)
    print(f"two copies share a rank: {shared} of {len(runs)}")
    for finding, count in collections.Counter(map(magic_finding, LABELS)).most_common():
        print(f"{count} of {len(runs)}: {finding}")
    lookup = statistics.median(run["lookup"]["ratio"] for run in runs)
    floor = statistics.median(1 / run["floor"]["ratio"] for run in runs)
    print(f"simd is {lookup:.1f} times as fast as lookup, and takes {floor:.2f} times the floor")


def compare(before, after, database=DATABASE):
    result = everyply("compare", before, after, "--format", "json", database=database)
    return json.loads(result.stdout)["comparisons"]


def slowed_down(label):
    """Returns a copy of the runs in which, in this one alone, `base` does a quarter more work."""
    path = shutil.copy(DATABASE, FOLDER / "slowed.db")
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM timing WHERE strategy = 'base'"
                         " AND run = (SELECT id FROM run WHERE label = ?)", [label])
        database.execute("UPDATE timing SET strategy = 'base' WHERE strategy = 'quarter'"
                         " AND run = (SELECT id FROM run WHERE label = ?)", [label])
    return path


def measure_comparisons():
    same = [[row["verdict"] for row in compare(*pair)]
            for pair in itertools.permutations(LABELS, 2)]
    print(f"compare calls identical code slower: {sum('slower' in rows for rows in same)} of "
          f"{len(same)} comparisons of {len(same[0])} rows; "
          f"{sum(rows.count('inconclusive') for rows in same)} rows in all are inconclusive")
    caught = 0
    for after in LABELS:
        database = slowed_down(after)
        caught += sum(any((row["strategy"], row["verdict"]) == ("base", "slower")
                          for row in compare(before, after, database))
                      for before in LABELS if before != after)
    print(f"compare catches a quarter more work: {caught} of {len(same)}")


if __name__ == "__main__":
    make_runs()
    measure_ranks()
    measure_comparisons()
