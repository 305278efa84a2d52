#include "harness/languages/languages.h"

#include <string.h>
#include <strings.h>

#include "core/base/list.h"
#include "core/base/text.h"
#include "embedded/harness.h"

/* The code flags are those of the built-in strategies, so that the timings compare. */
#define NATIVE_FLAGS                                                                               \
    "-O3", "-falign-functions=64", "-w", "-iquote", "{folder}", "-DEVERYPLY_{problem}",            \
        "-DEVERYPLY_CALLEE={callee}"
#define AS_PROGRAM "everyply_native.c", "-g1", "-no-pie", "-o", "solution", "-lm"
#define AS_LIBRARY "-shared", "-fPIC", "-fvisibility=hidden", "-o", "solution.so", "-lm"
#define NATIVE_FILES                                                                               \
    {"everyply_native.h", embedded_native_h},                                                      \
    {                                                                                              \
        "everyply_native.c", embedded_native_c                                                     \
    }

/* Without these a JVM writes to /tmp whatever TMPDIR says, and sizes its heap by the machine. */
#define JVM_FLAGS "-XX:-UsePerfData", "-Djava.io.tmpdir={scratch}", "-XX:+UseSerialGC", "-Xmn32m"

static const Language languages[] = {
    {.name = "C",
     .extensions = {".c"},
     .package = "gcc",
     .files = {{"driver.c", embedded_driver_c}, NATIVE_FILES},
     .compile = {"cc", NATIVE_FLAGS, "driver.c", AS_PROGRAM},
     .run = {"./solution"},
     .compile_library = {"cc", NATIVE_FLAGS, "driver.c", AS_LIBRARY}},
    {.name = "C++",
     .extensions = {".cpp", ".cc", ".cxx", ".c++"},
     .package = "g++",
     .files = {{"driver.cpp", embedded_driver_cpp}, NATIVE_FILES},
     .compile = {"c++", "-std=gnu++20", NATIVE_FLAGS, "-xc++", "driver.cpp", AS_PROGRAM},
     .run = {"./solution"},
     .last_words = "terminate called",
     .compile_library = {"c++", "-std=gnu++20", NATIVE_FLAGS, "driver.cpp", AS_LIBRARY}},
    {.name = "Python",
     .extensions = {".py"},
     .package = "python3",
     .scripted = true,
     .files = {{"driver.py", embedded_driver_py}},
     .variables = {"PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"},
     .run = {"python3", "driver.py", "{mode}", "{problem}", "{entry}", "{folder}"},
     .timer = "Python's perf_counter_ns"},
    {.name = "Go",
     .extensions = {".go"},
     .package = "golang-go",
     .adapt = adapt_go,
     .files = {{"driver.go", embedded_driver_go}},
     .variables = {"GOPATH={scratch}/go", "GOTMPDIR={scratch}", "GOPROXY=off", "GOTOOLCHAIN=local",
                   "GOWORK=off"},
     .cache_variable = "GOCACHE",
     .cache_folder = "go-build",
     .compile = {"go", "build", "-o", "solution", "driver.go", "everyply_solution.go"},
     .run = {"./solution", "{mode}", "{problem}"},
     .last_words = "fatal error:",
     .timer = "Go's time.Now"},
    {.name = "JavaScript",
     .extensions = {".js", ".cjs", ".mjs"},
     .package = "nodejs",
     .files = {{"driver.cjs", embedded_driver_js}},
     .run = {"node", "driver.cjs", "{mode}", "{problem}", "{entry}", "{folder}"},
     .last_words = "FATAL ERROR:",
     .timer = "Node's process.hrtime"},
    {.name = "Java",
     .extensions = {".java"},
     .package = "default-jdk-headless",
     .adapt = adapt_java,
     .files = {{"Driver.java", embedded_Driver_java}},
     .compile = {"javac", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                 "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", ".",
                 "Driver.java", "everyply_solution.java"},
     .run = {"java", JVM_FLAGS, "-cp", ".", "everyply.Driver", "{mode}", "{problem}", "{entry}"},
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
