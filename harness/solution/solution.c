#include "harness/solution/solution.h"

#include <stdlib.h>
#include <string.h>

static void set_problem(Solution *solution, const Problem *problem)
{
    solution->entry.problem = problem;
    TEXT_SET(solution->verification.problem, "%s", problem->name);
    solution->verification.game = problem->game();
}

void solution_from_command(Solution *solution, const Origin *origin, const Problem *problem,
                           GradingSettings settings)
{
    *solution = (Solution){.origin = *origin,
                           .limits = settings.limits,
                           .max = settings.max,
                           .seed = settings.seed,
                           .bots = settings.bots,
                           .verification = {.method = METHOD_WALK}};
    TEXT_SET(solution->verification.strategy, "%s", origin->given);
    set_problem(solution, problem);
}

void solution_read(Solution *solution, const Hints *hints, Outline *outline)
{
    const ProjectFile *file = solution->origin.file;
    const Language *language = solution->language = file->language;
    const Problem *usual = solution->entry.problem;
    Error why;
    EntryResult result = ENTRY_UNCLEAR;
    if (source_read(&solution->source, file->path, &language->syntax, &why) &&
        outline_read(outline, &solution->source, &why))
        result = entry_find(outline, hints, language->driver_finds, &solution->entry, &why);
    set_problem(solution, result == ENTRY_FOUND ? solution->entry.problem : usual);
    solution->is_ambiguous = result == ENTRY_UNCLEAR && !hints->problem &&
                             find_word(outline, 0, INT_MAX, "Solution") != NONE;
    if (result == ENTRY_FOUND)
        TEXT_SET(solution->verification.entry, "%s", entry_label(&solution->entry).text);
    else if (!solution->source.code)
        solution_settle(solution,
                        file->size > LARGEST_SOURCE ? FINDING_TOO_LARGE : FINDING_UNREADABLE,
                        why.message);
    else if (result == ENTRY_ABSENT && !hints->entry && !entry_is_leetcode(outline, NULL))
        solution_settle(solution, FINDING_NOTHING_TO_CHECK, why.message);
    else
        solution_settle(solution, FINDING_UNCLEAR_CALL, why.message);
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
    if (*notes && !*verification->reason)
        TEXT_SET(verification->reason, "right on all %s cases",
                 count_grouped(verification->cases).text);
    TEXT_APPEND(verification->reason, "%s", notes);
}

void solution_restore_names(const Solution *solution, char *reason)
{
    char restored[sizeof solution->verification.reason] = "";
    const char *rest = reason;
    bool is_staged = solution->language && !solution->is_whole;
    ShortText staged =
        short_text(STAGED_STEM "%s", is_staged ? *solution->language->extensions : "");
    for (const char *name = NULL; is_staged && (name = strstr(rest, staged.text));) {
        /* Compilers put ./ or the scratch folder before the name. */
        const char *start = name;
        size_t folder = strlen(solution->scratch.path) + 1;
        if (start - rest >= 2 && strncmp(start - 2, "./", 2) == 0)
            start -= 2;
        if (folder > 1 && (size_t)(start - rest) >= folder &&
            strncmp(start - folder, solution->scratch.path, folder - 1) == 0)
            start -= folder;
        TEXT_APPEND(restored, "%.*s%s", (int)(start - rest), rest, solution->origin.given);
        rest = name + strlen(staged.text);
    }
    TEXT_APPEND(restored, "%s", rest);
    if (solution->origin.workspace)
        workspace_restore_paths(solution->origin.workspace, restored);
    for (char *end = strchr(restored, '\0'); end > restored && end[-1] == '\n';)
        *--end = '\0';
    memcpy(reason, restored, strlen(restored) + 1);
}

void solution_settle(Solution *solution, Finding finding, const char *reason)
{
    Verification *verification = &solution->verification;
    verification_settle(verification, finding);
    TEXT_SET(verification->reason, "%s", reason);
    solution_restore_names(solution, verification->reason);
    if (solution->language && verification->status != STATUS_SKIPPED &&
        finding != FINDING_DOES_NOT_COMPILE)
        append_notes(solution);
}

void forget_answers(Verification *row)
{
    row->counterexample = (Input){0};
    *row->expected = *row->actual = '\0';
    row->cases = row->failures = row->checks = 0;
}

void solution_settle_other_form(Solution *solution, const char *detail)
{
    Verification *verification = &solution->verification;
    forget_answers(verification);
    char reason[sizeof verification->reason];
    TEXT_SET(reason, "its %s has another form", verification->entry);
    TEXT_APPEND(reason, *detail ? " (%.*s): " : "%.*s: ", (int)strcspn(detail, "\n"), detail);
    entry_append_form(solution->entry.problem, reason, sizeof reason);
    solution_settle(solution, FINDING_UNCLEAR_CALL, reason);
}
