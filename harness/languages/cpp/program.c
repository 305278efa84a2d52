#include "harness/languages/c/program.h"

#define COMPILE "c++", "-std=gnu++17", "-fpermissive", "everyply_solution.cpp", PROGRAM_FLAGS

extern const Toolchain cpp_toolchain;

const ProgramSyntax cpp_program = {
    NATIVE_SYNTAX,
    .string = {"std::string{", "}"},
    .digit = {{"(char)('0'+", ")"}, {"std::to_string(", ")"}},
    .scope = "::",
    .assign = "decltype({1}) {2} = {board}; std::swap({1}, {2}); ",
    .object = "{2} {1}{}; ",
    .sized_object = "{2} {1}({size}); ",
    .leetcode_prelude = "#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n",
    .compile_checked = {COMPILE, PROGRAM_CHECKS},
    .runner = {.name = "C++",
               .extensions = {".cpp"},
               .toolchain = &cpp_toolchain,
               .compile = {COMPILE, OPTIMISED},
               NATIVE_RUNNER},
};
