#include "embedded/harness.h"
#include "harness/languages/c/commands.h"

static const Language console = {
    .toolchain = &c_toolchain, .compile = {C_PROGRAM, GAME_FLAGS}, GAME_RUNNER};

extern const ProgramSyntax c_program;

const Language language_c = {
    .name = "C",
    .extensions = {".c"},
    .toolchain = &c_toolchain,
    .syntax = {.calls = &c_program, .typed = true, .size_parameters = true},
    NATIVE_LANGUAGE,
    .around_class = {"", "."},
    NATIVE_FILES("driver.c", embedded_driver_c),
    .compile = {"cc", C_STANDARD, NATIVE_FLAGS, "driver.c", AS_PROGRAM},
    .compile_library = {"cc", C_STANDARD, NATIVE_FLAGS, "driver.c", AS_LIBRARY},
    .lacks = {{"unknown type name 'UT_hash_handle'|uthash.h: No such", .library = "uthash"}},
    .console = &console,
    .check = {"cc", C_STANDARD, "-w", INCLUDE_PATH, "-fsyntax-only", "{file}"},
};
