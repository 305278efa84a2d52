#include "harness/languages/c/program.h"

#define COMPILE "cc", "-std=gnu11", "-fcommon", "everyply_solution.c", PROGRAM_FLAGS

const ProgramSyntax c_program = {
    NATIVE_SYNTAX,
    .string = {"(char[]){", ",0}"},
    .digit = {{"(char)('0'+", ")"}},
    .scope = "",
    .assign = "__typeof__({1}) {2} = {board}; memcpy(&{1}, &{2}, sizeof {2}); ",
    .object = "{2} {1} = {0}; ",
    .sized_object = "",
    .compile_checked = {COMPILE, PROGRAM_CHECKS},
    .runner = {.name = "C",
               .extensions = {".c"},
               .toolchain = &c_toolchain,
               .compile = {COMPILE, OPTIMISED},
               NATIVE_RUNNER},
};
