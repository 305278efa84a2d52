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
    .assign = "{name} = {value}; ",
    .object = "{name} = new_instance({type}); ",
    .each_move = "{name} = {type}({size}); {name}.move(",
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
