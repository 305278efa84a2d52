#include "embedded/harness.h"
#include "harness/languages/c/commands.h"

/* The compiler may be newer than the system's libstdc++, which the timing worker has loaded
 * already. So a solution carries the compiler's own library, and binds to nothing else. */
#define OWN_CXX_LIBRARY STATIC_CXX_LIBRARY, "-Wl,--exclude-libs,ALL,-Bsymbolic"

static const Toolchain toolchain = {.package = "g++",
                                    .native = true,
                                    .control_name = "control.cpp",
                                    .control_text = "#include <cstdio>\nint main() {}\n",
                                    .compile_control = {"c++", "-std=gnu++20", "control.cpp"}};

const Language language_cpp = {
    .name = "C++",
    .extensions = {".cpp", ".cc", ".cxx", ".c++"},
    .toolchain = &toolchain,
    .files = {{"driver.cpp", embedded_driver_cpp}, NATIVE_FILES},
    .compile = {"c++", "-std=gnu++20", NATIVE_FLAGS, "-xc++", "driver.cpp", AS_PROGRAM,
                STATIC_CXX_LIBRARY},
    .run = {"./solution"},
    .last_words = "terminate called",
    .compile_library = {"c++", "-std=gnu++20", NATIVE_FLAGS, "driver.cpp", AS_LIBRARY,
                        OWN_CXX_LIBRARY},
};
