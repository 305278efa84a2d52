"""Times the search with gravity beside other solvers, as docs/performance.md gives it.

    connect4_speed.py FOLDER [PEER_COMMAND...]

FOLDER holds Pons's test sets, such as middle-medium. A peer reads a game's columns from each line,
and writes them with their score. All take turns, and each one's least wall time counts. Every
answer is checked. $EVERYPLY names the program.
"""
import argparse
import os
import pathlib
import subprocess
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("EVERYPLY", str(ROOT / "build" / "everyply"))
JUDGE = [PROGRAM, "judge", "--game", "connect4", "--no-moves", "--format", "csv"]
SETS = {"middle-medium": 1000, "begin-medium": 100, "begin-hard": 20}
WAYS = {"one thread": ["--jobs", "1"], "two threads": ["--jobs", "2"],
        "one thread, portable": ["--jobs", "1", "--portable"]}


def run(command, lines):
    """Returns the wall time, the peak megabytes and the output of a command that must succeed."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        given.writelines(line + "\n" for line in lines)
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        if status:
            raise SystemExit(f"{' '.join(command)} failed")
        output.seek(0)
        return wall, usage.ru_maxrss / 1024, output.read()


def time_ours(options, cases):
    lines = [f"{columns or '.' * 42} {score}" for columns, score in cases]
    return run([*JUDGE, *options, "--file", "-", "--expect-value", "2"], lines)[:2]


def time_peer(command, cases):
    wall, megabytes, output = run(command.split(), [columns for columns, _ in cases])
    if [line.split()[-1] for line in output.splitlines()] != [score for _, score in cases]:
        raise SystemExit(f"{command} gave other scores")
    return wall, megabytes


def measure(name, cases, peers, rounds):
    results = {label: [] for label in [*WAYS, *peers]}
    for _ in range(rounds):
        for label, found in results.items():
            found.append(time_ours(WAYS[label], cases) if label in WAYS
                         else time_peer(label, cases))
    print(name)
    base = min(results["one thread"])[0]
    for label, found in results.items():
        wall, megabytes = min(found)
        print(f"    {label:<40}{wall:8.2f} s{wall / base:7.2f}x{megabytes:7.0f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("peers", nargs="*", metavar="peer_command")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for name, count in SETS.items():
        lines = (options.folder / name).read_text().splitlines()[:count]
        measure(f"{name}, {count} positions", [line.split() for line in lines], options.peers,
                options.rounds)
    measure("the empty board", [("", "1")], options.peers, options.rounds)


if __name__ == "__main__":
    main()
