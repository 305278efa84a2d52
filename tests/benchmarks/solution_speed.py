#!/usr/bin/env python3
"""Prints the wall time of `everyply verify examples/solutions/right.*`, the least of three runs.

Usage: tests/benchmarks/solution_speed.py [PROGRAM...]     (default: build/everyply)

Each program, such as an earlier release, gets a column. The programs take turns.
"""
import pathlib
import subprocess
import sys
import time
from typing import Optional

ROOT = pathlib.Path(__file__).resolve().parents[2]
RUNS = 3
LANGUAGES = {"C": "c", "C++": "cpp", "Go": "go", "Java": "java", "JavaScript": "js",
             "Python": "py", "Rust": "rs", "TypeScript": "ts"}


def seconds_to_pass(program: str, extension: str) -> Optional[float]:
    """Returns None unless the example passes, as where the language cannot be run."""
    solution = ROOT / "examples" / "solutions" / f"right.{extension}"
    start = time.perf_counter()
    run = subprocess.run([program, "verify", "--no-store", str(solution)], capture_output=True)
    return time.perf_counter() - start if run.returncode == 0 else None


def main() -> None:
    programs = sys.argv[1:] or [str(ROOT / "build" / "everyply")]
    print("| Language |", " | ".join(programs), "|")
    print("| --- |" + " ---: |" * len(programs))
    for name, extension in LANGUAGES.items():
        rounds = [[seconds_to_pass(program, extension) for program in programs]
                  for _ in range(RUNS)]
        cells = ["no pass" if None in times else f"{min(times):.2f} s" for times in zip(*rounds)]
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
