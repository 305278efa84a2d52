# The scripts of this folder begin by sourcing this file. It moves to the repository's root and
# makes the folder $work, which lasts until the script ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work" # One test runs the program as another user, who must reach its libraries.

# build PRESET [CMAKE ARGUMENTS]: builds in $work/build, with warnings as errors.
build() {
    rm -rf "$work/build"
    cmake --preset "$@" -B "$work/build" --log-level=WARNING >/dev/null
    cmake --build "$work/build" --parallel "$(nproc)" >/dev/null
}

# run_tests [CTEST ARGUMENTS]: tests the last build.
run_tests() {
    ctest --test-dir "$work/build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
}

# use_conda PACKAGE...: installs packages from conda-forge in $work, ahead of the system's.
use_conda() {
    if ! command -v micromamba >/dev/null; then
        echo "$0 needs micromamba on PATH, to install from conda-forge: $*" >&2
        exit 2
    fi
    micromamba create --quiet --yes --prefix "$work/conda" --channel conda-forge "$@"
    export PATH=$work/conda/bin:$PATH CMAKE_PREFIX_PATH=$work/conda
}

# main_job SQLITE BENCHMARK: stores two runs and compares them. Both runs must record these versions
# of the libraries, which shows that the system's own were not used in their place.
main_job() (
    cd "$(mktemp -d -p "$work")"
    PATH=$work/build:$PATH
    everyply run --game coins --strategy formula >/dev/null
    everyply run --game coins --strategy formula >/dev/null
    everyply history
    # The verdicts, and so the exit status, depend on how busy the machine is.
    { everyply compare || true; } | grep formula
    sqlite3 everyply.db "SELECT compiler, sqlite_version, benchmark_version FROM runs" >versions
    cat versions
    (($(grep -cF "|$1|$2" versions) == 2))
)

# conda_version PACKAGE: prints the version that use_conda installed.
conda_version() {
    micromamba list --prefix "$work/conda" | awk -v name="$1" '$1 == name { print $2 }'
}
