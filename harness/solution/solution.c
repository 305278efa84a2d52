#include "harness/solution/solution.h"

#include <stdlib.h>
#include <string.h>

static void begin(Solution *solution, const char *given, GradingSettings settings)
{
    *solution = (Solution){.given = given,
                           .limits = settings.limits,
                           .max = settings.max,
                           .seed = settings.seed,
                           .verification = {.method = METHOD_WALK}};
    TEXT_SET(solution->verification.strategy, "%s", given);
}

static void set_problem(Solution *solution, const Problem *problem)
{
    solution->entry.problem = problem;
    TEXT_SET(solution->verification.problem, "%s", problem->name);
    solution->verification.game = problem->game();
}

void solution_from_file(Solution *solution, const char *path, const Hints *hints,
                        GradingSettings settings)
{
    begin(solution, path, settings);
    solution->language = language_of(path);
    Error why;
    bool found = source_read(&solution->source, path, solution->language->scripted, &why) &&
                 entry_find(&solution->source, hints, &solution->entry, &why);
    set_problem(solution, found            ? solution->entry.problem
                          : hints->problem ? hints->problem
                                           : problems[0]);
    const Entry *entry = &solution->entry;
    if (found)
        TEXT_SET(solution->verification.entry, "%s%s%s", entry->owner, *entry->owner ? "." : "",
                 entry->name);
    else
        solution_settle(solution, STATUS_SKIPPED, why.message);
}

void solution_from_command(Solution *solution, const char *command, const Problem *problem,
                           GradingSettings settings)
{
    begin(solution, command, settings);
    set_problem(solution, problem);
}

void solution_close(Solution *solution)
{
    source_free(&solution->source);
    scratch_close(&solution->scratch);
    free(solution->wrong);
    solution->wrong = NULL;
    free(solution->failing_run.items);
    solution->failing_run = (Calls){0};
}

static ShortText staged_name(const Solution *solution)
{
    return short_text(STAGED_STEM "%s",
                      solution->language ? solution->language->extensions[0] : "");
}

void solution_settle(Solution *solution, Status status, const char *reason)
{
    Verification *verification = &solution->verification;
    verification->status = status;
    *verification->reason = '\0';
    ShortText staged = staged_name(solution);
    for (const char *name = NULL; solution->language && (name = strstr(reason, staged.text));) {
        /* Compilers put ./ or the scratch folder before the name. */
        const char *start = name;
        size_t folder = strlen(solution->scratch.path) + 1;
        if (start - reason >= 2 && strncmp(start - 2, "./", 2) == 0)
            start -= 2;
        if (folder > 1 && (size_t)(start - reason) >= folder &&
            strncmp(start - folder, solution->scratch.path, folder - 1) == 0)
            start -= folder;
        TEXT_APPEND(verification->reason, "%.*s%s", (int)(start - reason), reason, solution->given);
        reason = name + strlen(staged.text);
    }
    TEXT_APPEND(verification->reason, "%s", reason);
    for (char *end = strchr(verification->reason, '\0');
         end > verification->reason && end[-1] == '\n';)
        *--end = '\0';
}

static bool stage_source(Solution *solution, Error *error)
{
    const Language *language = solution->language;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return FAIL_ERRNO(error, "cannot copy %s", solution->given);
    if (language->adapt)
        language->adapt(&solution->source, solution->entry.name, out);
    else
        fputs(solution->source.text, out);
    bool written = !ferror(out);
    bool ok = ((fclose(out) == 0 && written) || FAIL(error, "out of memory")) &&
              scratch_write(&solution->scratch, staged_name(solution).text, text, size, error);
    free(text);
    for (const DriverFile *file = language->files; ok && file->name; file++)
        ok = scratch_write(&solution->scratch, file->name, file->text, strlen(file->text), error);
    return ok;
}

bool solution_build(Solution *solution, const Progress *progress, Error *error)
{
    const Language *language = solution->language;
    if (!scratch_open(&solution->scratch, error) || (language && !stage_source(solution, error)))
        return false;
    return !language || !*language->compile ||
           solution_compile(solution, language->compile, progress, error);
}
