#include "harness/submission/names.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

bool has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++)
        if (strcasecmp(dot + 1, *extensions) == 0)
            return true;
    return false;
}

bool has_source_extension(const char *path)
{
    static const char *const extensions[] = {
        "adb",   "asm",  "bas",  "bash",   "bat", "c",      "c++",  "cbl",  "cc",    "cj",
        "cjs",   "clj",  "cljs", "coffee", "cpp", "cr",     "cs",   "cts",  "cu",    "cxx",
        "d",     "dart", "el",   "elm",    "erl", "ex",     "exs",  "f",    "f90",   "f95",
        "fs",    "fsx",  "gd",   "gleam",  "go",  "groovy", "hs",   "ino",  "ipynb", "java",
        "jl",    "js",   "jsx",  "kt",     "kts", "lean",   "lhs",  "lisp", "lua",   "m",
        "mjs",   "ml",   "mm",   "mojo",   "mts", "nim",    "odin", "pas",  "php",   "pl",
        "pm",    "pro",  "ps1",  "py",     "pyw", "pyx",    "r",    "raku", "rb",    "rkt",
        "rs",    "s",    "sc",   "scala",  "scm", "sh",     "sml",  "sol",  "sql",   "svelte",
        "swift", "tcl",  "ts",   "tsx",    "v",   "vb",     "vue",  "zig",  "zsh",   NULL};
    return has_extension(path, extensions);
}

#define BUILD_FILES                                                                                \
    "Makefile|CMakeLists.txt|package.json|pom.xml|build.gradle*|Cargo.toml|go.mod|pyproject.toml|" \
    "setup.py|*.sln"

bool name_is(const char *name, NameKind kind)
{
    static const char *const patterns[] = {
        [NAME_OF_HEADER] = "*.@(h|hh|hpp|hxx)",
        [NAME_OF_PAGE] = "*.@(html|htm)",
        [NAME_OF_ARCHIVE] = "*.@(zip|tar|tar.*|tgz|rar|7z)",
        [NAME_OF_CLUTTER] = "@(.*|__pycache__|__MACOSX)",
        [NAME_OF_PACKAGES] = "@(node_modules|bower_components|site-packages|venv|*.egg-info)",
        [NAME_OF_OUTPUT] = ("@(build|build-*|cmake-build-*|CMakeFiles|dist|out|target|obj|Debug|"
                            "Release|x64|coverage)"),
        [NAME_OF_UNCHECKED_FILE] =
            ("@(test_*|tests.*|*_test.*|*_tests.*|*_spec.*|*.test.*|*.spec.*|?*Test.*|?*Tests.*|"
             "Test[A-Z]*|conftest.py|setup.py|*.config.*|*.d.ts|*.min.*|*-min.js|*.bundle.js|"
             "*.sh|*.bash|*.zsh|*.bat|*.ps1|*.sql|*.kts|*.pro|everyply-report.html)"),
        [NAME_OF_UNCHECKED_FOLDER] = ("@(test|tests|testing|__tests__|spec|specs|vendor|vendored|"
                                      "third?([-_])party|3rdparty|external|extern|deps)"),
        [NAME_OF_PART] =
            ("@(src|source|sources|include|inc|headers|lib|libs|app|main|core|cmd|internal|pkg|"
             "bin|js|scripts|utils|static|public|assets|images|img|data|res|resources|doc|docs)"),
        [NAME_OF_TOP] = ("@(" BUILD_FILES "|main.*|index.*)"),
        [NAME_OF_MARKER] =
            ("@(" BUILD_FILES "|.git|.gitignore|LICENSE*|requirements.txt|index.html)")};
    bool has_case =
        kind == NAME_OF_PACKAGES || kind == NAME_OF_OUTPUT || kind == NAME_OF_UNCHECKED_FILE;
    return fnmatch(patterns[kind], name, FNM_EXTMATCH | (has_case ? 0 : FNM_CASEFOLD)) == 0;
}
