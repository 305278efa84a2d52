#include "harness/plugin/compile.h"

#include <stdio.h>
#include <stdlib.h>

#include "embedded/harness.h"

enum { COMPILE_SECONDS = 120 };

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, suffix) == 0;
}

bool plugin_is_source(const char *path)
{
    FILE *file = has_suffix(path, ".c") ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    bool includes = false;
    for (char line[512]; !includes && fgets(line, sizeof line, file);)
        includes =
            line[strspn(line, " \t\xEF\xBB\xBF")] == '#' && strstr(line, "everyply/strategy.h");
    (void)fclose(file);
    return includes;
}

bool plugin_recognise(const char *path)
{
    return has_suffix(path, ".so") || plugin_is_source(path);
}

/* The flags are those of the built-in strategies, so that the timings compare. */
bool plugin_compile(Plugin *plugin, const Progress *progress, Error *error)
{
    Scratch *scratch = &plugin->scratch;
    if (!scratch_open(scratch, error) ||
        !scratch_write(scratch, "everyply/strategy.h", embedded_strategy_h,
                       strlen(embedded_strategy_h), error))
        return false;
    TEXT_SET(plugin->library, "%s", scratch_path(scratch, "plugin.so").text);
    char source[PATH_MAX];
    char temporary[PATH_MAX];
    TEXT_SET(source, "%s%s", strchr("-@", *plugin->path) ? "./" : "", plugin->path);
    TEXT_SET(temporary, "TMPDIR=%s", scratch->path);
    Child compiler = {.argv = (const char *const[]){"cc", "-O3", "-falign-functions=64", "-shared",
                                                    "-fPIC", "-I", scratch->path, "-o",
                                                    plugin->library, source, "-lm", NULL},
                      .variables = (const char *const[]){temporary, "LC_ALL=C", NULL},
                      .limits = {.seconds = COMPILE_SECONDS, .output = plugin->limits.output}};
    Ending ending;
    if (!child_run(&compiler, &ending, progress, error))
        return false;
    if (ending.kind == ENDING_NOT_STARTED) {
        plugin->status = STATUS_SKIPPED;
        TEXT_SET(plugin->reason, "there is no C compiler `cc`; install the package gcc");
    } else if (!ended_well(&ending)) {
        plugin->status = STATUS_ERROR;
        TEXT_SET(plugin->reason, "it does not compile:\n%s",
                 *ending.head ? ending.head : ending_text(&ending, &compiler.limits).text);
    }
    return true;
}
