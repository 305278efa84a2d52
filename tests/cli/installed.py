"""Installs the build under test, for the tests and the benchmark of the library."""
import pathlib
import subprocess
import sys

import support


def install(folder):
    """Gives a prefix within the folder, which has been moved since it was installed."""
    first = pathlib.Path(folder) / "first"
    subprocess.run(["cmake", "--install", pathlib.Path(support.PROGRAM).parent, "--prefix", first,
                    "--component", "program"], check=True, stdout=subprocess.DEVNULL)
    return first.rename(first.with_name("moved"))


def module_folder(prefix):
    return next(prefix.rglob("everyply/py.typed")).parents[1]


def python_with_numpy():
    """Debian's NumPy serves only Debian's Python, which need not be the one that is running."""
    for python in sys.executable, "/usr/bin/python3":
        if pathlib.Path(python).exists() and subprocess.run(
                [python, "-c", "import numpy"], stderr=subprocess.DEVNULL).returncode == 0:
            return python
    return None
