"""The time and peak memory of `history` and `report` as a database grows. Needs GNU time."""
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "cli"))
import stored  # noqa: E402
import support  # noqa: E402


def measure(folder, command):
    """Milliseconds and megabytes."""
    start = time.perf_counter()
    usage = subprocess.run(["time", "-f", "%M", support.PROGRAM, *command.split()], cwd=folder,
                           check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return 1000 * (time.perf_counter() - start), int(usage.stderr) / 1024


def main():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([support.PROGRAM, "run", "--db", "everyply.db", *sys.argv[1:]], cwd=folder,
                       check=True, capture_output=True)
        runs = 1
        for wanted in 10, 1000, 10000:
            stored.repeat_run(pathlib.Path(folder, "everyply.db"), wanted - runs)
            runs = wanted
            for command in "history", "report --format html":
                times, sizes = zip(*(measure(folder, f"{command} --db everyply.db")
                                     for _ in range(5)))
                print(f"{runs:6} runs  {command:21} {statistics.median(times):6.0f} ms"
                      f" {max(sizes):5.1f} MB")


if __name__ == "__main__":
    main()
