#include "embedded/harness.h"
#include "harness/languages/program_syntax.h"
#include "harness/languages/python/commands.h"

const ProgramSyntax python_program = {
    .list = {"[", "]"},
    .string = {"''.join([", "])"},
    .choice = "({empty},{x},{o})[{number}]",
    .row = {"//", ""},
    .cut = {"[:", "]"},
    .digit = {{"str(", ")"}},
    .scope = ".",
    .null = "None",
    .assign = "{name} = {value}; ",
    .object = "{name} = new_instance({type}); ",
    .each_move = "{name} = {type}({size}); {name}.move(",
    .forms = {FORMS_MARKER, ""},
    .form = "{statements}\n{move}\n{answer}\n",
    .runner = {.name = "Python",
               .extensions = {".py"},
               .toolchain = &python_toolchain,
               .files = {{"everyply_program.py", embedded_program_py}},
               .variables = {PYTHON_VARIABLES},
               .run = {"python3", "{scratch}/everyply_program.py", "{folder}", "{search}"},
               .timer = "Python's perf_counter_ns"},
};
