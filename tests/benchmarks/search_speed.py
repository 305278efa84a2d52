"""Measures the search, the lengths and the bulk export, as docs/performance.md gives them.

    search_speed.py [--quick] [--before OTHER_EVERYPLY]

It takes about five minutes and 4.2 GB. --quick leaves out all that takes over a few seconds.
--before also runs an older build on the work that it can do. $EVERYPLY names the program.
"""
import argparse
import json
import os
import pathlib
import subprocess
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("EVERYPLY", str(ROOT / "build" / "everyply"))
BOARDS = ["5x6k4", "6x6k4", "8x8k4", "4x7k4", "4x8k4", "6x6k5", "6x7k5", "7x7k5", "8x8k6"]


def run(command, stdin, output):
    """Returns the wall time, the user time and the peak megabytes of one command."""
    with open(output, "wb") as out:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out,
                                   stderr=subprocess.DEVNULL)
        process.stdin.write(stdin.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return wall, usage.ru_utime, usage.ru_maxrss / 1024


def measure(label, arguments, output, rounds=1, stdin="", program=PROGRAM):
    command = [program, *map(str, arguments)]
    wall, user, megabytes = min(run(command, stdin, output) for _ in range(rounds))
    print(f"{label:<44}{wall:8.3f} s{user:8.2f} s user{megabytes:7.0f} MB", flush=True)


def solve(game, *options):
    return ["solve", "--no-store", "--format", "json", "--game", game, *options]


def measure_boards(games, output):
    for game in games:
        measure(f"solve {game}", solve(game), output)
        analysis = json.loads(output.read_text())["analyses"][0]
        openings = sum(analysis["openings"], [])
        print(f"    {analysis['value']}, length {analysis['ends_in']}, "
              f"{sum(map(bool, openings))} of {len(openings)} openings")


def measure_positions(count, folder, output):
    measure("judge the empty 5x5k4 board", ["judge", "--game", "5x5k4", "." * 25], output, 3)
    for cell in 0, 1, 2, 6, 7, 12:
        measure(f"play 5x5k4, the reply to cell {cell}", ["play", "--game", "5x5k4"], output, 3,
                stdin=f"{cell // 5 + 1} {cell % 5 + 1}\n")
    sample = folder / "sample.jsonl"
    measure(f"enumerate {count:,} positions of 5x5k4",
            ["enumerate", "--game", "5x5k4", "--what", "positions", "--sample", count, "--seed", 1,
             "--format", "jsonl"], sample)
    measure("judge them", ["judge", "--game", "5x5k4", "--file", sample, "--format", "csv"], output)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--before", metavar="OTHER_EVERYPLY")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        output, sequences = folder / "output", folder / "sequences.txt"
        run([PROGRAM, "enumerate"], "", sequences)
        for label, program in ("", PROGRAM), (", before", options.before):
            if program:
                measure(f"solve 4x4k4{label}", solve("4x4k4"), output, 5, program=program)
                measure(f"judge every 3x3 sequence as text{label}", ["judge", "--file", sequences],
                        output, 3, program=program)
        measure_boards(BOARDS if options.quick else [*BOARDS, "4x9k4"], output)
        measure_positions(1000 if options.quick else 100000, folder, output)
        game = "4x5k4" if options.quick else "5x5k4"
        measure(f"solve {game}", solve(game), output)
        measure(f"solve {game} --lengths", solve(game, "--lengths"), output)


if __name__ == "__main__":
    main()
