#include "harness/plugin/plugin.h"

#include <stdio.h>
#include <stdlib.h>

#include "embedded/harness.h"
#include "harness/process/compiler.h"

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

bool plugin_compile(Plugin *plugin, const Progress *progress, Error *error)
{
    Scratch *scratch = &plugin->workspace->scratch;
    if (!workspace_refresh(plugin->workspace, error) ||
        !scratch_write(scratch, "everyply/strategy.h", embedded_strategy_h,
                       strlen(embedded_strategy_h), error))
        return false;
    TEXT_SET(plugin->library, "%s", scratch_path(scratch, "plugin.so").text);
    char temporary[PATH_MAX];
    TEXT_SET(temporary, "TMPDIR=%s", scratch->path);
    Compilation compilation = {.toolchain = &c_toolchain, .scratch = scratch};
    Child compiler = {.argv = (const char *const[]){"cc", OPTIMISED, SHARED_LIBRARY, "-I",
                                                    scratch->path, "-o", plugin->library,
                                                    plugin->file.text, "-lm", NULL},
                      .variables = (const char *const[]){temporary, "LC_ALL=C", NULL}};
    if (!compiler_run(&compilation, compiler, progress, error))
        return false;
    workspace_restore_paths(plugin->workspace, compilation.reason);
    if (compilation.finding)
        plugin_reject(plugin, compilation.finding, compilation.reason);
    return true;
}
