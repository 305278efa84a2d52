/* Putting into words how a solution's process ended. */
#include <inttypes.h>
#include <string.h>

#include "harness/solution/driver_run.h"

enum { QUOTED_LINES = 10, QUOTED_BYTES = 1000 };

/* Appends " at FILE:LINE" if the text names a place in the user's file. */
static void append_first_place(DriverRun *run, const char *lead, const char *text)
{
    const char *place = strstr(text, STAGED_STEM);
    int length = place ? (int)strcspn(place, " \n") : 0;
    if (place && !memchr(place, '?', (size_t)length))
        TEXT_APPEND(run->fault, "%s at %.*s", lead, length - (place[length - 1] == ':'), place);
}

/* Appends the place of the innermost call that is in the user's file, if that can be had. */
static bool append_place(DriverRun *run, const Solution *solution, const DriverPage *page,
                         const Progress *progress, Error *error)
{
    enum { OWN_WORDS = 3 };
    ShortText addresses[LENGTH(page->calls)];
    const char *argv[OWN_WORDS + LENGTH(addresses) + 1] = {"addr2line", "-sie", "solution"};
    for (size_t i = 0; i < LENGTH(addresses); i++) {
        addresses[i] = short_text("%" PRIx64, page->calls[i]);
        argv[OWN_WORDS + i] = addresses[i].text;
    }
    Child finder = {.argv = argv, .directory = solution->scratch.path, .limits = {.seconds = 10}};
    Ending found;
    if (!child_run(&finder, &found, progress, error))
        return false;
    append_first_place(run, "", found.head);
    return true;
}

/* Of a runtime's fatal error, this quotes the first paragraph, and the first place in the user's
 * file after it. Otherwise it quotes the last lines. */
static void append_printed(DriverRun *run, const Language *language, const Ending *ending)
{
    const char *marker = language ? language->last_words : NULL;
    const char *words = marker ? strstr(ending->head, marker) : NULL;
    if (marker && !words)
        words = strstr(ending->tail, marker);
    if (words) {
        const char *gap = strstr(words, "\n\n");
        size_t length = MIN(gap ? (size_t)(gap - words) : strlen(words), QUOTED_BYTES);
        TEXT_APPEND(run->fault, ":\n%.*s", (int)length, words);
        append_first_place(run, "\n ", words + length);
        return;
    }
    const char *end = strchr(ending->tail, '\0');
    while (end > ending->tail && end[-1] == '\n')
        end--;
    const char *start = end;
    for (int lines = 0; start > ending->tail && end - start < QUOTED_BYTES; start--)
        if (start[-1] == '\n' && ++lines == QUOTED_LINES)
            break;
    if (start < end && ending->kind != ENDING_TOO_MUCH_OUTPUT)
        TEXT_APPEND(run->fault, "; the last it printed was:\n%.*s", (int)(end - start), start);
}

/* Returns what a sanitizer or a checked container has reported, or else an empty text. */
static Error undefined_behaviour(const Ending *ending)
{
    static const struct {
        const char *lead, *ends, *preface;
    } reports[] = {{"SUMMARY: AddressSanitizer: ", " \n", ""},
                   {": runtime error: ", "\n", ""},
                   {": Assertion '", "'\n", "the standard library requires "}};
    Error found = {""};
    for (size_t i = 0; ending->kind == ENDING_SIGNALLED && !*found.message && i < LENGTH(reports);
         i++) {
        const char *report = strstr(ending->tail, reports[i].lead);
        if (report && text_skip(&report, reports[i].lead))
            error_set(&found, "%s%.*s", reports[i].preface, (int)strcspn(report, reports[i].ends),
                      report);
    }
    /* An answer that was kept in a local array is read by the driver, so no call is the user's. */
    const char *mark = strstr(ending->tail, " <== Memory access");
    const char *variable = mark;
    while (variable && variable > ending->tail && !(variable[0] == '\'' && variable[-1] == ' '))
        variable--;
    if (mark && strcmp(found.message, "stack-use-after-return") == 0)
        TEXT_APPEND(found.message, " of the local variable %.*s", (int)(mark - variable), variable);
    return found;
}

bool solution_is_sanitized(const Solution *solution)
{
    return solution->language && !solution->unsanitized &&
           text_find(solution->language->compile, SANITIZERS) >= 0;
}

bool driver_explain(DriverRun *run, Solution *solution, const Ending *ending,
                    const DriverPage *page, const Progress *progress, Error *error)
{
    const Language *language = solution->language;
    if (ending->kind == ENDING_NOT_STARTED) { /* solution_launch has skipped it, and said why */
        TEXT_SET(run->fault, "it %s", ending_text(ending, &solution->limits).text);
        return true;
    }
    /* Machine code may run its initialisers before the driver, but an interpreter never does. */
    if (language && page->step == STEP_STARTING && !language->toolchain->native) {
        TEXT_SET(run->fault, "`%s` could not start here, so %s: it %s", language->run[0],
                 ending->kind == ENDING_TOO_MUCH_MEMORY ? "raise --memory"
                                                        : "check its installation and settings",
                 ending_text(ending, &solution->limits).text);
        append_printed(run, language, ending);
        solution_settle(solution, FINDING_MACHINE, run->fault);
        return true;
    }
    /* Sanitizers need much memory and address space, which is not the code's fault. */
    solution->sanitizers_hindered |=
        solution_is_sanitized(solution) &&
        (page->step == STEP_STARTING || ending->kind == ENDING_TOO_MUCH_MEMORY);
    bool is_checked = language && text_find(language->compile, SANITIZERS) >= 0;
    Error fault = is_checked ? undefined_behaviour(ending) : (Error){""};
    run->finding = *fault.message ? FINDING_UNDEFINED_BEHAVIOUR : run->finding;
    if (*fault.message)
        TEXT_SET(run->fault, "it has undefined behaviour");
    else if (language && page->step == STEP_STARTING && ending->kind == ENDING_TIMED_OUT)
        TEXT_SET(run->fault, "%s took too long to start", solution->language->name);
    else
        TEXT_SET(run->fault, "it %s", ending_text(ending, &solution->limits).text);
    if (*page->calls && !append_place(run, solution, page, progress, error))
        return false;
    if (*fault.message && !*page->calls) {
        const char *summary = strstr(ending->tail, "SUMMARY: ");
        append_first_place(run, "", summary ? summary : ending->tail);
    }
    if (solution->language && page->step == STEP_LOADING)
        TEXT_APPEND(run->fault, " while loading");
    else if (ending->kind == ENDING_EXITED)
        TEXT_APPEND(run->fault, " before it had answered every case");
    if (ending->kind == ENDING_TIMED_OUT && (!language || page->step != STEP_STARTING))
        TEXT_APPEND(run->fault, TIMEOUT_ADVICE);
    if (*fault.message)
        TEXT_APPEND(run->fault, ": %s", fault.message);
    else
        append_printed(run, solution->language, ending);
    return true;
}
