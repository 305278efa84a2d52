#include "embedded/harness.h"
#include "harness/languages/languages.h"

static const Toolchain toolchain = {.package = "python3"};

const Language language_python = {
    .name = "Python",
    .extensions = {".py"},
    .toolchain = &toolchain,
    .scripted = true,
    .files = {{"driver.py", embedded_driver_py}},
    .variables = {"PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"},
    .run = {"python3", "driver.py", "{mode}", "{argument}", "{entry}", "{folder}"},
    .timer = "Python's perf_counter_ns",
};
