/* Making a solution ready to run: one function with a driver, or a whole program as it lies. */
#include <stdlib.h>
#include <string.h>

#include "harness/solution/solution.h"

static bool stage_driver(Solution *solution, Error *error)
{
    bool ok = scratch_open(&solution->scratch, &solution->origin.workspace->scratch, error);
    for (const DriverFile *file = solution->language->files; ok && file->name; file++)
        ok = scratch_write(&solution->scratch, file->name, file->text, strlen(file->text), error);
    return ok;
}

static bool close_written(FILE *out, const char *path, Error *error)
{
    bool is_whole = out && !ferror(out);
    return (out && fclose(out) == 0 && is_whole) || scratch_fail("write", path, error);
}

static bool stage_source(Solution *solution, const Progress *progress, Error *error)
{
    const Language *language = solution->language;
    Version version = 0;
    if (language->adapts_to_version &&
        !solution_toolchain_version(solution, &version, progress, error))
        return false;
    ScratchPath path = scratch_path(&solution->scratch, STAGED_STEM);
    TEXT_APPEND(path.text, "%s", *language->extensions);
    FILE *out = fopen(path.text, "we");
    if (out) {
        fputs(language->prelude ? language->prelude : "", out);
        if (language->adapt)
            language->adapt(&solution->source, version, out);
        else
            fputs(solution->source.text, out);
    }
    return close_written(out, path.text, error);
}

static bool stage_call(const Solution *solution, Error *error)
{
    const Language *language = solution->language;
    char text[1024] = "";
    PATTERN_APPEND(text, language->call,
                   {"{callee}", entry_callee(&solution->entry, language->around_class).text});
    return scratch_write(&solution->scratch, short_text(CALL_STEM "%s", *language->extensions).text,
                         text, strlen(text), error);
}

bool solution_build_with(Solution *solution, const char *const *compile, const Progress *progress,
                         Error *error)
{
    return stage_driver(solution, error) && stage_source(solution, progress, error) &&
           (!solution->language->call || stage_call(solution, error)) &&
           (!*compile || !solution_is_unsettled(solution) ||
            solution_compile(solution, compile, progress, error));
}

bool solution_build(Solution *solution, const Progress *progress, Error *error)
{
    return solution->language
               ? solution_build_with(solution, solution->language->compile, progress, error)
               : *solution->scratch.path || scratch_open(&solution->scratch, NULL, error);
}

bool solution_rebuild_unsanitized(Solution *solution, const Progress *progress, Error *error)
{
    solution->unsanitized = "the sanitizers could not start here, or did not fit in --memory";
    solution->sanitizers_hindered = false;
    return solution_compile(solution, solution->language->compile, progress, error);
}

static bool begin_whole(Solution *solution, Error *error)
{
    const ProjectFile *file = solution->origin.file;
    solution->is_whole = true;
    return source_read(&solution->source, file->path, &file->language->syntax, error) &&
           stage_driver(solution, error) && workspace_refresh(solution->origin.workspace, error);
}

bool solution_check_syntax(Solution *solution, const Progress *progress, Error *error)
{
    return begin_whole(solution, error) &&
           solution_compile(solution, solution->language->check, progress, error) &&
           solution_excuse(solution, progress, error);
}

/* Rewrites one file of the copy, by the language's replacements or else by its adaptation. A file
 * that cannot be read is left for the compiler to complain of. */
static bool rewrite(const Solution *solution, const ProjectFile *file, bool by_replacements,
                    Error *error)
{
    ScratchPath path = workspace_path(solution->origin.workspace, file->path);
    SourceFile source;
    Error ignored;
    bool ok = true;
    /* Within a generated folder, the path leads through a link to the user's own file. */
    char real[PATH_MAX];
    if (source_read(&source, path.text, &file->language->syntax, &ignored) &&
        realpath(path.text, real) && strcmp(real, path.text) == 0) {
        FILE *out = fopen(path.text, "we");
        if (out && by_replacements)
            write_replaced(&source, solution->language->replacements, out);
        else if (out)
            solution->language->adapt(&source, 0, out);
        ok = close_written(out, path.text, error);
    }
    source_free(&source);
    return ok;
}

static bool rewrite_sources(const Solution *solution, Error *error)
{
    ProjectFiles files;
    bool ok = files_reached(solution->origin.file, VIA_CODE, &files, error);
    FOR_EACH (file, &files)
        ok = ok && (!(*file)->language ||
                    (rewrite(solution, *file, true, error) &&
                     (!solution->language->adapt || rewrite(solution, *file, false, error))));
    free(files.items);
    return ok;
}

bool solution_build_whole(Solution *solution, const Progress *progress, Error *error)
{
    const Language *console = solution->language = solution->origin.file->language->console;
    FOR_EACH (file, &solution->origin.workspace->files)
        if (console->manifest && strcmp((*file)->name, console->manifest) == 0 &&
            path_is_within(solution->origin.file->path, folder_of((*file)->path).text))
            solution->language = console->managed;
    const Language *language = solution->language;
    bool ok = begin_whole(solution, error) &&
              (!language->replacements || rewrite_sources(solution, error)) &&
              solution_compile(solution, language->compile, progress, error);
    if (ok && language->replacements &&
        solution->verification.finding == FINDING_DOES_NOT_COMPILE) {
        solution->verification = (Verification){0};
        ok = workspace_refresh(solution->origin.workspace, error) &&
             solution_compile(solution, language->compile, progress, error);
    }
    return ok && solution_excuse(solution, progress, error);
}
