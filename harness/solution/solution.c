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
    const Language *language = solution->language;
    Error why;
    EntryResult result = ENTRY_UNCLEAR;
    if (source_read(&solution->source, path, &language->syntax, &why))
        result =
            entry_find(&solution->source, hints, !*language->around_class, &solution->entry, &why);
    bool found = result == ENTRY_FOUND;
    set_problem(solution, found            ? solution->entry.problem
                          : hints->problem ? hints->problem
                                           : problems[0]);
    solution->is_ambiguous = result == ENTRY_UNCLEAR && solution->source.code && !hints->problem &&
                             source_find(&solution->source, "Solution").length;
    if (found)
        TEXT_SET(solution->verification.entry, "%s", entry_label(&solution->entry).text);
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

/* These notes qualify a verdict on a function that has run. */
static void append_notes(Solution *solution)
{
    Verification *verification = &solution->verification;
    char notes[sizeof verification->reason] = "";
    if (verification->status == STATUS_FAIL && solution->language->append_hint)
        solution->language->append_hint(&solution->source, notes, sizeof notes);
    entry_append_others(&solution->entry, verification->entry, notes, sizeof notes);
    if (solution->unsanitized)
        TEXT_APPEND(notes, "\nundefined behaviour was not looked for: %s", solution->unsanitized);
    TEXT_APPEND(verification->reason, "%s", notes + (*notes && !*verification->reason));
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
    if (solution->language && status != STATUS_SKIPPED &&
        !strstr(verification->reason, "does not compile"))
        append_notes(solution);
}

void solution_settle_other_form(Solution *solution, const char *detail)
{
    Verification *verification = &solution->verification;
    verification->counterexample = (Input){0};
    *verification->expected = *verification->actual = '\0';
    verification->cases = verification->failures = verification->checks = 0;
    char reason[sizeof verification->reason];
    TEXT_SET(reason, "its %s has another form", verification->entry);
    if (*detail)
        TEXT_APPEND(reason, " (%.*s)", (int)strcspn(detail, "\n"), detail);
    TEXT_APPEND(reason, ": ");
    entry_append_form(solution->entry.problem, reason, sizeof reason);
    solution_settle(solution, STATUS_SKIPPED, reason);
}

static bool stage_source(Solution *solution, const Progress *progress, Error *error)
{
    const Language *language = solution->language;
    Version version = 0;
    if (language->adapts_to_version &&
        !solution_toolchain_version(solution, &version, progress, error))
        return false;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return FAIL_ERRNO(error, "cannot copy %s", solution->given);
    fputs(language->prelude ? language->prelude : "", out);
    if (language->adapt)
        language->adapt(&solution->source, version, out);
    else
        fputs(solution->source.text, out);
    bool written = !ferror(out);
    bool ok = ((fclose(out) == 0 && written) || FAIL(error, "out of memory")) &&
              scratch_write(&solution->scratch, staged_name(solution).text, text, size, error);
    free(text);
    for (const DriverFile *file = language->files; ok && file->name; file++)
        ok = scratch_write(&solution->scratch, file->name, file->text, strlen(file->text), error);
    return ok && solution_write_call(solution, error);
}

bool solution_build_with(Solution *solution, const char *const *compile, const Progress *progress,
                         Error *error)
{
    return scratch_open(&solution->scratch, error) && stage_source(solution, progress, error) &&
           (!*compile || !solution_is_unsettled(solution) ||
            solution_compile(solution, compile, progress, error));
}

bool solution_build(Solution *solution, const Progress *progress, Error *error)
{
    return solution->language
               ? solution_build_with(solution, solution->language->compile, progress, error)
               : scratch_open(&solution->scratch, error);
}
