#include "embedded/harness.h"
#include "harness/languages/c/commands.h"

const Language language_c = {
    .name = "C",
    .extensions = {".c"},
    .toolchain = &c_toolchain,
    .files = {{"driver.c", embedded_driver_c}, NATIVE_FILES},
    .compile = {"cc", NATIVE_FLAGS, "driver.c", AS_PROGRAM},
    .run = {"./solution"},
    .compile_library = {"cc", NATIVE_FLAGS, "driver.c", AS_LIBRARY},
};
