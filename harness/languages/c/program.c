#include "harness/languages/c/program.h"

#define COMPILE C_PROGRAM, "everyply_solution.c", PROGRAM_FLAGS

const ProgramSyntax c_program = {
    NATIVE_SYNTAX,
    .string = {"(char[]){", ",0}"},
    .digit = {{"(char)('0'+", ")"}},
    .scope = "",
    .object = "{type} {name} = {0}; ",
    .each_move = "void *{name} = ticTacToeCreate({size}); ticTacToeMove({name}, ",
    .leetcode_prelude = "#include <stdbool.h>\n#include <stdio.h>\n#line 1\n",
    .compile_timed = {COMPILE, OPTIMISED},
    .compile_plain = {COMPILE, "-O0", "-DEVERYPLY_LITTERS"},
    .runner = {.name = "C",
               .extensions = {".c"},
               .toolchain = &c_toolchain,
               .compile = {COMPILE, PROGRAM_CHECKS},
               NATIVE_RUNNER},
};
