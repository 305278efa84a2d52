#include <string.h>

#include "core/base/text.h"
#include "embedded/harness.h"
#include "harness/languages/python/commands.h"

const Toolchain python_toolchain = {.package = "python3",
                                    .control_name = "control.py",
                                    .control_text = "\n",
                                    .compile_control = {"python3", "control.py"}};

/* A file that has // or an annotated result was written by someone who knows Python 3's division.
 */
static void append_hint(const SourceFile *source, char *buffer, size_t size)
{
    const char *slash = strchr(source->code, '/');
    int line = 1;
    for (const char *at = source->code; slash && at < slash; at++)
        line += source->text[at - source->code] == '\n';
    if (slash && !strstr(source->code, "//") && !strstr(source->code, "->"))
        text_append(
            buffer, size,
            "\nif it was written for Python 2: the division on line %d rounds down there, but "
            "not in Python 3, which ran it; write // for /",
            line);
}

/* LeetCode's "Python" is Python 2, and its template has `Solution(object)` and `:rtype:`. */
static const char *excuse(const SourceFile *source, const Verification *verdict)
{
    bool has_template = !strstr(source->code, "->") && (strstr(source->code, "Solution(object)") ||
                                                        strstr(source->text, ":rtype"));
    bool divides = false;
    for (const char *at = source->code; *(at += strcspn(at, "/")); at += strspn(at, "/"))
        divides |= at[1] != '/';
    if (has_template && divides && verdict->finding != FINDING_DOES_NOT_COMPILE)
        return "it is written for Python 2, where / rounds down, and Python 3 ran it; write // for "
               "/";
    if (has_phrase(verdict->reason,
                   "call to 'print'|'has_key'|'iteritems'|'itervalues'|'iterkeys'") ||
        (has_template && has_phrase(verdict->reason, "'map'|'filter'|'zip'|'range'|'dict_|'cmp'")))
        return "it is written for Python 2";
    return NULL;
}

#define CHECK_SYNTAX "python3", "-I", "-m", "py_compile", "{file}", "{sources}"

static const Language console = {
    .toolchain = &python_toolchain,
    .files = {{"game.py", embedded_game_py}},
    .variables = {PYTHON_VARIABLES, "OPENBLAS_NUM_THREADS=1"},
    .compile = {CHECK_SYNTAX},
    .run = {"python3", "{scratch}/game.py", "{file}", "{folder}", "{search}"}};

extern const ProgramSyntax python_program;

const Language language_python = {
    .name = "Python",
    .extensions = {".py"},
    .toolchain = &python_toolchain,
    .syntax = {.calls = &python_program, .keyword = "def", .indented = true, .assigned = true},
    .project = {.path_words = "import_module __import__",
                .name_words = "import from",
                .endings = {".py", "/__init__.py"},
                .package_marker = "__init__.py",
                .main_sign = "__main__",
                .input_signs = {"input(", "input (", "stdin", "getch", "Prompt.ask"}},
    .driver_finds = true,
    .version_command = {"python3", "--version"},
    .usual_version = VERSION(3, 14),
    .lacks = {{"No module named 'sortedcontainers'|name 'Sorted[DLS]",
               .library = "sortedcontainers"},
              {"No module named 'numpy'", .library = "numpy"},
              {"name 'cache' is not|'type' object is not subscriptable|name 'lcm' is not",
               SINCE(3, 9)},
              {"name 'pairwise' is not|attribute 'bit_count'", SINCE(3, 10)},
              {"    match *:*SyntaxError|for ?: 'type'", SINCE(3, 10)},
              {"name 'Self'", SINCE(3, 11)},
              {"'batched'|'sumprod'", SINCE(3, 12)},
              {"    type [A-Z]*=*SyntaxError|f-string: unmatched '[[]'", SINCE(3, 12)},
              {"'heap*_max'", SINCE(3, 14)}},
    .unseeded = "urandom|getrandom(|secrets.|secrets import|SystemRandom|uuid4|Random()|"
                "default_rng()|RandomState()|seed()|seed(None|seed(*time",
    .excuse = excuse,
    .append_hint = append_hint,
    .files = {{"driver.py", embedded_driver_py}},
    .variables = {PYTHON_VARIABLES},
    .run = {"python3", "{scratch}/driver.py", "{mode}", "{argument}", "{entry}", "{folder}",
            "{search}"},
    .timer = "Python's perf_counter_ns",
    .console = &console,
    .check = {CHECK_SYNTAX},
};
