#!/usr/bin/env python3
"""Measures `everyply verify` against a bare loop, in each language.

Usage: tests/benchmarks/solution_speed.py [PROGRAM]     (default: build/everyply)

The solutions are examples/solutions/right.*. Each loop in solutions/ has the example pasted in at
the word SOLUTION. It reads the move lists first, then times only making each argument and calling
the solution. The target is twice that time, plus compiling, plus a second.
"""
import json
import pathlib
import shutil
import subprocess
import sys
import tempfile
import time

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RUNS = 3

# The name, the extension, and the commands that compile and run the bare loop.
LANGUAGES = [
    ("C", "c", "cc -O3 bare.c -o bare", "./bare"),
    ("C++", "cpp", "c++ -std=gnu++20 -O3 bare.cpp -o bare", "./bare"),
    ("Python", "py", "", "python3 bare.py"),
    ("Go", "go", "go build -o bare bare.go", "./bare"),
    ("JavaScript", "js", "", "node bare.js"),
    ("Java", "java", "javac bare.java", "java Bare"),
]


def run(command, folder=None, text=""):
    return subprocess.run(command, cwd=folder, input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def seconds_for(command, folder=None):
    start = time.perf_counter()
    run(command, folder)
    return time.perf_counter() - start


def measure(program, cases, extension, compiler, runner):
    """The least of several times for the bare loop, for compiling it, and for verifying."""
    solution = ROOT / "examples" / "solutions" / f"right.{extension}"
    loop = (HERE / "solutions" / f"bare.{extension}").read_text()
    bare, compiling, verifying = [], [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, f"bare.{extension}").write_text(
                loop.replace("SOLUTION", solution.read_text()))
            compiling.append(seconds_for(compiler.split(), folder) if compiler else 0)
            seconds, draws = run(runner.split(), folder, cases).split()
        if int(draws) != 46080:
            sys.exit(f"bare.{extension} found {draws} draws, so it did not run every case")
        bare.append(float(seconds))
        verifying.append(seconds_for([program, "verify", "--no-store", solution]))
    return min(bare), min(compiling), min(verifying)


def main():
    program = sys.argv[1] if len(sys.argv) > 1 else ROOT / "build" / "everyply"
    listing = run([program, "enumerate", "--what", "sequences", "--format", "jsonl"])
    cases = "".join("".join(str(3 * row + column) for row, column in json.loads(line)["input"])
                    + "\n" for line in listing.splitlines())
    print("| Language | Bare loop | Compiling | Target | `verify` | Met |")
    print("| --- " * 6 + "|")
    for name, extension, compiler, runner in LANGUAGES:
        if not shutil.which((compiler or runner).split()[0]):
            print(f"| {name} | skipped: no toolchain | | | | |")
            continue
        bare, compiling, verifying = measure(program, cases, extension, compiler, runner)
        target = 2 * bare + compiling + 1
        figures = " | ".join(f"{figure:.2f} s" for figure in (bare, compiling, target, verifying))
        print(f"| {name} | {figures} | {'yes' if verifying <= target else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
