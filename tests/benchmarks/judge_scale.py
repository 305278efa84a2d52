"""The time and peak memory of `judge` on every move sequence, and on ten times as many.

Each figure is the best of three runs. It needs GNU time, and 500 MB in the temporary folder.
"""
import pathlib
import subprocess
import sys
import tempfile

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "cli"))
import support  # noqa: E402


def measure(path):
    """Seconds and megabytes."""
    usage = subprocess.run(["time", "-f", "%e %M", support.PROGRAM, "judge", "--file", path],
                           check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds, kilobytes = usage.stderr.split()[-2:]
    return float(seconds), int(kilobytes) / 1024


def main():
    print("format      cases  seconds     MB")
    for form in "text", "csv", "jsonl":
        lines = subprocess.run([support.PROGRAM, "enumerate", "--format", form], check=True,
                               capture_output=True).stdout.splitlines(keepends=True)
        header = lines.pop(0) if form == "csv" else b""
        for copies in 1, 10:
            with tempfile.NamedTemporaryFile() as file:
                file.writelines([header] + [b"".join(lines)] * copies)
                file.flush()
                seconds, megabytes = min(measure(file.name) for _ in range(3))
            print(f"{form:6} {copies * len(lines):10,} {seconds:8.2f} {megabytes:6.1f}", flush=True)


if __name__ == "__main__":
    main()
