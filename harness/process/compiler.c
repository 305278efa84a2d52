#include "harness/process/compiler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/list.h"

static const Limits compiler_limits = {.seconds = 300, .memory = 4ULL << 30, .output = 64 << 20};

const Toolchain c_toolchain = {.package = "gcc",
                               .native = true,
                               .control_name = "control.c",
                               .control_text = "#include <stdio.h>\nint main(void) {}\n",
                               .compile_control = {"cc", "control.c"}};

static bool has_printed(const Ending *ending, const char *phrase)
{
    return strstr(ending->head, phrase) || strstr(ending->tail, phrase);
}

/* A shortage can spare the small control and still stop a larger program, so it is recognised by
 * the system's own words. Go prints them in lower case. Returns the cure, or NULL. */
static const char *cure_for_shortage(const Ending *ending)
{
    static const char *const room = "free some space, or set TMPDIR to a folder with room";
    static const char *const file_size = "raise the limit on file size (ulimit -f)";
    static const char *const memory = "free some memory, or raise its limit (ulimit -v)";
    const char *const cures[][2] = {
        {"o space left on device", room},
        {"isk quota exceeded", room},
        {"ile size limit exceeded", file_size},
        {"ile too large", file_size},
        {"annot allocate memory", memory},
        {"out of memory allocating", memory},
        {"Killed signal terminated", memory},
        {"oo many open files", "raise the limit on open files (ulimit -n)"},
        {"esource temporarily unavailable", "raise the limit on processes (ulimit -u)"}};
    for (size_t i = 0; i < LENGTH(cures); i++)
        if (has_printed(ending, cures[i][0]))
            return cures[i][1];
    return NULL;
}

/* If a compiler fails and prints the phrase, it is run again with the flag replaced or dropped. */
static const struct {
    const char *phrase, *flag, *replacement;
} fallbacks[] = {
    {"-lstdc++", STATIC_CXX_LIBRARY, NULL},
    {"match for 'operator>>'", CXX_STANDARD, "-std=gnu++17"}, /* C++20 cannot read into a char *. */
    {"unknown type name 'bool'", "-std=gnu11", "-includestdbool.h"}, /* C23 needs no header. */
    {"gnu++2b", CXX_STANDARD, "-std=gnu++20"},
    {"Rust 2024", RUST_EDITION, "--edition=2024"},
    {"extern blocks must be unsafe", PLAIN_EXTERN, NULL},
    {"trivial-auto-var-init", JUNK_IN_LOCALS, NULL},
    {"static-libasan", "-static-libasan", NULL},
    {"static-libubsan", "-static-libubsan", NULL},
    {"asan", SANITIZERS, NULL},
    {"ubsan", SANITIZERS, NULL},
    {"-fsanitize", SANITIZERS, NULL},
    {"libsanitizer", SANITIZERS, NULL},
    {"error", COMMON_HEADERS, NULL},
    {"warning:", UNSET_READS, "-w"}, /* Warnings would bury the errors. */
};

/* Returns false if the command does not have the flag. */
static bool replace_flag(const char **argv, const char *flag, const char *replacement)
{
    int place = text_find(argv, flag);
    if (place >= 0 && replacement)
        argv[place] = replacement;
    for (int i = place; place >= 0 && !replacement && argv[i]; i++)
        argv[i] = argv[i + 1];
    return place >= 0;
}

static bool fall_back(Compilation *compilation, const char **argv, const Ending *ending)
{
    for (size_t i = 0; !ended_well(ending) && i < LENGTH(fallbacks); i++) {
        if (has_printed(ending, fallbacks[i].phrase) &&
            replace_flag(argv, fallbacks[i].flag, fallbacks[i].replacement)) {
            compilation->unsanitized |= strcmp(fallbacks[i].flag, SANITIZERS) == 0;
            return true;
        }
    }
    return false;
}

/* Appends what the compiler said, without the opening lines that only tell how a driver came to
 * include the user's file, or which options Java found in the environment. */
static void append_complaint(Compilation *compilation, const char *program, const Ending *ending)
{
    const char *line = ending->head;
    while (strchr(line, '\n') && (*line == '#' || strncmp(line, "Picked up ", 10) == 0 ||
                                  strncmp(line, "In file included", 16) == 0 ||
                                  strncmp(line + strspn(line, " "), "from ", 5) == 0))
        line = strchr(line, '\n') + 1;
    if (ending->kind == ENDING_EXITED && *line)
        TEXT_APPEND(compilation->reason, ":\n%s", line);
    else
        TEXT_APPEND(compilation->reason, ": %s %s", program,
                    ending_text(ending, &compiler_limits).text);
}

Error explain_absence(const Toolchain *toolchain, const char *program, const Ending *ending)
{
    Error why;
    if (toolchain && ending->code == ENOENT && !strchr(program, '/'))
        error_set(&why, "it needs `%s`, which was not found; install the package %s", program,
                  toolchain->package);
    else
        error_set(&why, "%s %s", program, ending_text(ending, &compiler_limits).text);
    return why;
}

static bool explain_failure(Compilation *compilation, Child compiler, const Ending *ending,
                            const Progress *progress, Error *error)
{
    const Toolchain *toolchain = compilation->toolchain;
    const char *program = *compiler.argv;
    if (ending->kind == ENDING_NOT_STARTED) {
        TEXT_SET(compilation->reason, "%s", explain_absence(toolchain, program, ending).message);
        return true;
    }
    const char *cure = cure_for_shortage(ending);
    Ending control = {0};
    compiler.argv = toolchain->compile_control;
    compiler.directory = compilation->scratch->path;
    if (!cure && !(scratch_write(compilation->scratch, toolchain->control_name,
                                 toolchain->control_text, strlen(toolchain->control_text), error) &&
                   child_run(&compiler, &control, progress, error)))
        return false;
    if (cure) {
        TEXT_SET(compilation->reason, "this machine stopped `%s`; %s", program, cure);
    } else if (!ended_well(&control)) {
        TEXT_SET(compilation->reason,
                 "`%s` cannot compile even an empty program here; check its settings, or install "
                 "the package %s",
                 program, toolchain->package);
    } else {
        compilation->finding = FINDING_DOES_NOT_COMPILE;
        TEXT_SET(compilation->reason, "it does not compile");
    }
    append_complaint(compilation, program, ended_well(&control) ? ending : &control);
    return true;
}

bool compiler_run(Compilation *compilation, Child compiler, const Progress *progress, Error *error)
{
    compilation->finding = FINDING_MACHINE;
    const char *folder = compilation->scratch->path;
    if (compilation->toolchain->native && is_mounted_noexec(folder)) {
        TEXT_SET(compilation->reason, "compiled code cannot run in the temporary folder, which is "
                                      "mounted noexec; set TMPDIR to another");
        return true;
    }
    compiler.limits = compiler_limits;
    size_t count = 1;
    while (compiler.argv[count - 1])
        count++;
    const char **argv = allocate(count, sizeof *argv, error);
    if (!argv)
        return false;
    Child retried = compiler;
    retried.argv = memcpy(argv, compiler.argv, count * sizeof *argv);
    if (compilation->unsanitized)
        (void)replace_flag(argv, SANITIZERS, NULL);
    Ending ending;
    bool ok = true;
    do
        ok = child_run(&retried, &ending, progress, error);
    while (ok && fall_back(compilation, argv, &ending));
    free(argv);
    if (!ok)
        return false;
    if (!ended_well(&ending))
        return explain_failure(compilation, compiler, &ending, progress, error);
    compilation->finding = FINDING_NONE;
    *compilation->reason = '\0';
    TEXT_SET(compilation->warnings, "%s", ending.tail);
    return true;
}
