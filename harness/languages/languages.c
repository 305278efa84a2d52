#include "harness/languages/languages.h"

#include <string.h>
#include <strings.h>

#include "core/base/list.h"
#include "core/base/text.h"
#include "embedded/harness.h"

#define NATIVE_FLAGS                                                                               \
    OPTIMISED, "-w", "-iquote", "{folder}", "-DEVERYPLY_{argument}", "-DEVERYPLY_{answer}",        \
        "-DEVERYPLY_CALLEE={callee}"
#define AS_PROGRAM "everyply_native.c", "-g1", "-no-pie", "-o", "solution", "-lm"
#define AS_LIBRARY SHARED_LIBRARY, "-fvisibility=hidden", "-o", "solution.so", "-lm"
#define NATIVE_FILES                                                                               \
    {"everyply_native.h", embedded_native_h},                                                      \
    {                                                                                              \
        "everyply_native.c", embedded_native_c                                                     \
    }

/* The compiler may be newer than the system's libstdc++, which the timing worker has loaded
 * already. So a solution carries the compiler's own library, and binds to nothing else. */
#define OWN_CXX_LIBRARY STATIC_CXX_LIBRARY, "-Wl,--exclude-libs,ALL,-Bsymbolic"

/* Without these a JVM writes to /tmp whatever TMPDIR says, and sizes its heap by the machine. */
#define JVM_FLAGS                                                                                  \
    "-XX:-UsePerfData", "-Djava.io.tmpdir={scratch}", "-XX:+UseSerialGC", "-Xmn32m", "-Xmx{heap}m"

/* Go must build for this machine, whatever the user has set for other work. GOPATH is a list, so
 * it cannot name a folder whose path has a colon; nothing is ever read from it or put in it. */
#define GO_DEFAULTS                                                                                \
    "GOENV=off", "GOOS=", "GOARCH=", "GOAMD64=", "GOARM64=", "GOFLAGS=", "GOEXPERIMENT=",          \
        "GO111MODULE=", "GOPATH=/nonexistent", "GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off"

static const Toolchain cpp_toolchain = {.package = "g++",
                                        .native = true,
                                        .control_name = "control.cpp",
                                        .control_text = "#include <cstdio>\nint main() {}\n",
                                        .compile_control = {"c++", "-std=gnu++20", "control.cpp"}};
static const Toolchain go_toolchain = {.package = "golang-go",
                                       .native = true,
                                       .control_name = "control.go",
                                       .control_text = "package main\nfunc main() {}\n",
                                       .compile_control = {"go", "build", "control.go"}};
static const Toolchain java_toolchain = {
    .package = "default-jdk-headless",
    .control_name = "Control.java",
    .control_text = "class Control {}\n",
    .compile_control = {"javac", "-J-XX:-UsePerfData", "-J-XX:+UseSerialGC", "Control.java"}};
static const Toolchain python_toolchain = {.package = "python3"};
static const Toolchain node_toolchain = {.package = "nodejs"};

static const Language languages[] = {
    {.name = "C",
     .extensions = {".c"},
     .toolchain = &c_toolchain,
     .files = {{"driver.c", embedded_driver_c}, NATIVE_FILES},
     .compile = {"cc", NATIVE_FLAGS, "driver.c", AS_PROGRAM},
     .run = {"./solution"},
     .compile_library = {"cc", NATIVE_FLAGS, "driver.c", AS_LIBRARY}},
    {.name = "C++",
     .extensions = {".cpp", ".cc", ".cxx", ".c++"},
     .toolchain = &cpp_toolchain,
     .files = {{"driver.cpp", embedded_driver_cpp}, NATIVE_FILES},
     .compile = {"c++", "-std=gnu++20", NATIVE_FLAGS, "-xc++", "driver.cpp", AS_PROGRAM,
                 STATIC_CXX_LIBRARY},
     .run = {"./solution"},
     .last_words = "terminate called",
     .compile_library = {"c++", "-std=gnu++20", NATIVE_FLAGS, "driver.cpp", AS_LIBRARY,
                         OWN_CXX_LIBRARY}},
    {.name = "Python",
     .extensions = {".py"},
     .toolchain = &python_toolchain,
     .scripted = true,
     .files = {{"driver.py", embedded_driver_py}},
     .variables = {"PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"},
     .run = {"python3", "driver.py", "{mode}", "{argument}", "{entry}", "{folder}"},
     .timer = "Python's perf_counter_ns"},
    {.name = "Go",
     .extensions = {".go"},
     .toolchain = &go_toolchain,
     .adapt = adapt_go,
     .files = {{"driver.go", embedded_driver_go}},
     .variables = {GO_DEFAULTS, "GOTMPDIR={scratch}", "GOMEMLIMIT={heap}MiB"},
     .cache_variable = "GOCACHE",
     .cache_folder = "go-build",
     .compile = {"go", "build", "-o", "solution", "driver.go", "everyply_solution.go"},
     .run = {"./solution", "{mode}", "{argument} {answer}", "{problem}"},
     .last_words = "fatal error:",
     .timer = "Go's time.Now"},
    {.name = "JavaScript",
     .extensions = {".js", ".cjs", ".mjs"},
     .toolchain = &node_toolchain,
     .files = {{"driver.cjs", embedded_driver_js}},
     .run = {"node", "--max-old-space-size={heap}", "driver.cjs", "{mode}", "{argument}", "{entry}",
             "{folder}"},
     .last_words = "FATAL ERROR:",
     .timer = "Node's process.hrtime"},
    {.name = "Java",
     .extensions = {".java"},
     .toolchain = &java_toolchain,
     .adapt = adapt_java,
     .files = {{"Driver.java", embedded_Driver_java}},
     .compile = {"javac", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                 "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", ".",
                 "Driver.java", "everyply_solution.java"},
     .run = {"java", JVM_FLAGS, "-cp", ".", "everyply.Driver", "{mode}", "{argument}", "{entry}"},
     .timer = "Java's System.nanoTime"},
};

const Language *language_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (const Language *language = languages; dot && language < languages + LENGTH(languages);
         language++)
        for (const char *const *extension = language->extensions; *extension; extension++)
            if (strcasecmp(dot, *extension) == 0)
                return language;
    return NULL;
}

void languages_append_extensions(char *buffer, size_t size)
{
    const char *extensions[LENGTH(languages) + 1] = {0};
    for (size_t i = 0; i < LENGTH(languages); i++)
        extensions[i] = languages[i].extensions[0];
    text_append_choices(buffer, size, extensions);
}
