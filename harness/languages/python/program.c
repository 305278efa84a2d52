#include "embedded/harness.h"
#include "harness/languages/program_syntax.h"

static const Toolchain toolchain = {.package = "python3"};

const ProgramSyntax python_program = {
    .list = {"[", "]"},
    .string = {"''.join([", "])"},
    .choice = "({empty},{x},{o})[{number}]",
    .row = {"//", ""},
    .digit = {{"str(", ")"}},
    .scope = ".",
    .assign = "{1} = {2}; ",
    .object = "{1} = new_instance({2}); ",
    .sized_object = "{1} = {2}({size}); ",
    .forms = {FORMS_MARKER, ""},
    .form = "{statements}\n{answer}\n",
    .runner = {.name = "Python",
               .extensions = {".py"},
               .toolchain = &toolchain,
               .files = {{"everyply_program.py", embedded_program_py}},
               .variables = {"PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"},
               .run = {"python3", "everyply_program.py", "{mode}", "{folder}"},
               .timer = "Python's perf_counter_ns"},
};
