#include "harness/languages/c/program.h"

#define COMPILE                                                                                    \
    CXX_PROGRAM, "-fno-access-control", "-Wno-narrowing", "everyply_solution.cpp", PROGRAM_FLAGS

extern const Toolchain cpp_toolchain;

const ProgramSyntax cpp_program = {
    NATIVE_SYNTAX,
    .string = {"std::string{", "}"},
    .digit = {{"(char)('0'+", ")"}, {"std::to_string(", ")"}},
    .scope = "::",
    .object = "{type} {name}{}; ",
    .each_move = "{type} {name}({size}); {name}.move(",
    .leetcode_prelude = "#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n",
    .compile_timed = {COMPILE, OPTIMISED},
    .compile_plain = {COMPILE, "-O0", "-DEVERYPLY_LITTERS"},
    .runner = {.name = "C++",
               .extensions = {".cpp"},
               .toolchain = &cpp_toolchain,
               .compile = {COMPILE, PROGRAM_CHECKS},
               NATIVE_RUNNER},
};
