#include "embedded/harness.h"
#include "harness/languages/c/commands.h"

/* The compiler may be newer than the system's libstdc++, which the timing worker has loaded
 * already. So a solution carries the compiler's own library, and binds to nothing else. */
#define OWN_CXX_LIBRARY STATIC_CXX_LIBRARY, "-Wl,--exclude-libs,ALL,-Bsymbolic"

const Toolchain cpp_toolchain = {.package = "g++",
                                 .native = true,
                                 .control_name = "control.cpp",
                                 .control_text = "#include <cstdio>\nint main() {}\n",
                                 .compile_control = {"c++", "-std=gnu++20", "control.cpp"}};

/* Microsoft's compiler allows `void main`, and its headers bring in more than others' do. */
static const Replacement replacements[] = {{"void main", "int main"}, {0}};

static const Language console = {.toolchain = &cpp_toolchain,
                                 .replacements = replacements,
                                 .compile = {CXX_PROGRAM, GAME_FLAGS, STATIC_CXX_LIBRARY},
                                 GAME_RUNNER};

extern const ProgramSyntax cpp_program;

const Language language_cpp = {
    .name = "C++",
    .extensions = {".cpp", ".cc", ".cxx", ".c++"},
    .toolchain = &cpp_toolchain,
    .syntax = {.calls = &cpp_program, .typed = true},
    NATIVE_LANGUAGE,
    .around_class = {"", "()."},
    .version_command = {"c++", "-dumpversion"},
    /* The versions are those of g++. */
    .lacks = {{"std::format|'format'|format: No such|'enumerate'|'zip'|'fold_left'", SINCE(13, 0)},
              {"'contains' is not a member", SINCE(13, 0)},
              {"print: No such|'println'|'to' is not a member|(this auto", SINCE(14, 0)}},
    NATIVE_FILES("driver.cpp", embedded_driver_cpp),
    .compile = {"c++", CXX_STANDARD, NATIVE_FLAGS, COMMON_HEADERS, CHECKED_CONTAINERS, "-xc++",
                "driver.cpp", AS_PROGRAM, STATIC_CXX_LIBRARY},
    .last_words = "terminate called",
    .compile_library = {"c++", CXX_STANDARD, NATIVE_FLAGS, COMMON_HEADERS, "driver.cpp", AS_LIBRARY,
                        OWN_CXX_LIBRARY},
    .console = &console,
    .check = {"c++", CXX_STANDARD, "-w", "-fpermissive", INCLUDE_PATH, "-fsyntax-only", "{file}"},
};
