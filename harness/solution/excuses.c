/* Telling code that is wrong from code that needs something which is not here, by what its compiler
 * or its runtime has said. */
#include <string.h>

#include "harness/solution/solution.h"

bool solution_toolchain_version(Solution *solution, Version *version, const Progress *progress,
                                Error *error)
{
    Ending ending;
    Child asker = {.argv = solution->origin.file->language->version_command,
                   .directory = solution->scratch.path,
                   .limits = {.seconds = 60}};
    if (!child_run(&asker, &ending, progress, error))
        return false;
    /* The version is on the last line, after any notice such as Java's "Picked up ...". */
    const char *at = ending.tail;
    for (const char *end = NULL; (end = strchr(at, '\n')) && end[1];)
        at = end + 1;
    at += strcspn(at, "0123456789");
    uint64_t major = 0;
    uint64_t minor = 0;
    if (ended_well(&ending) && text_read_number(&at, &major) && text_skip(&at, "."))
        (void)text_read_number(&at, &minor); /* A missing minor number stays 0. */
    *version = major < 1000 && minor < 1000 ? VERSION((int)major, (int)minor) : 0;
    return true;
}

static ShortText version_text(Version version)
{
    int major = version / VERSION(1, 0);
    int minor = version % VERSION(1, 0);
    return minor ? short_text("%d.%d", major, minor) : short_text("%d", major);
}

const char *program_excuse(const Solution *solution, const char *message)
{
    static const struct {
        const char *said, *in_source, *cause;
    } excuses[] = {
        {"call to 'print'|name 'raw_input'|name 'xrange'", NULL, "it is written for Python 2"},
        {"TabError", "raw_input", "it is written for Python 2"},
        {"undeclared|not declared|unknown type|not name a type|undefined reference|not been "
         "declared",
         "indows.h|conio.h", "it is written for Windows"},
        {"Main method not found in|Main method is not static", NULL,
         "its `main` is not `public static void main(String[] args)`, and so needs Java 25"},
        {"No such file or directory|file not found|No module named|$DISPLAY|"
         "document is not|window is not|prompt is not|"
         "HeadlessException|PermissionError|ImportError|error: package |Cannot find module|"
         "MODULE_NOT_FOUND|Could not resolve|no required module|cannot find package|"
         "is not in GOROOT|is not in std|GOPROXY=off|missing go.sum|--offline|offline "
         "mode|unresolved import|"
         "undeclared crate|unlinked crate|can't find crate",
         NULL, "it needs a package or a file that is not here, and everyply installs none"},
        {"undefined reference|multiple definition", NULL,
         "it needs a build of its own, or a library; build it, and play it with --exec"},
        {"requires rustc|lock file version|`edition|` edition|module requires Go|requires go", NULL,
         "it needs a newer toolchain"},
        {"cargo: not found", NULL, "it needs `cargo`; install that package"}};
    /* A compiler quotes the code, which may mention these and yet be at fault. */
    if (solution_is_unsettled(solution) &&
        has_phrase(message, "argv|args[[]|Index 0 out of bounds for length 0"))
        return "it needs arguments; play it with --exec";
    const char *text = solution->source.text ? solution->source.text : "";
    for (size_t i = 0; i < LENGTH(excuses); i++)
        if (has_phrase(message, excuses[i].said) &&
            (!excuses[i].in_source || has_phrase(text, excuses[i].in_source)))
            return excuses[i].cause;
    return NULL;
}

/* Turns a fault into a skip. An error keeps its message, after the cause. */
static void excuse(Verification *verdict, const char *cause)
{
    Verification fault = *verdict;
    TEXT_SET(verdict->reason, "%s", cause);
    if (fault.status == STATUS_ERROR)
        TEXT_APPEND(verdict->reason, ". As it is, %s", fault.reason);
    verification_settle(verdict, FINDING_MACHINE);
    forget_answers(verdict);
}

static bool excuse_lack(Solution *solution, const Progress *progress, Error *error)
{
    const Language *language = solution->origin.file->language;
    Verification *verdict = &solution->verification;
    const Lack *lack = language->lacks;
    while (lack->phrases && !has_phrase(verdict->reason, lack->phrases))
        lack++;
    bool may_be_too_new = language->usual_version && !solution->is_whole &&
                          verdict->finding == FINDING_DOES_NOT_COMPILE &&
                          has_phrase(verdict->reason, "undefined|cannot find|invalid syntax");
    Version needed = language->version_needed ? language->version_needed(&solution->source) : 0;
    needed = MAX(needed, lack->version);
    Version version = 0;
    if ((needed || may_be_too_new) &&
        !solution_toolchain_version(solution, &version, progress, error))
        return false;
    const char *program = *language->version_command;
    Error cause = {""};
    if (lack->library)
        error_set(&cause,
                  "it uses %s, which LeetCode has and everyply does not supply; do without it, or "
                  "give --exec a command that has it",
                  lack->library);
    else if (version && version < needed)
        error_set(&cause,
                  "`%s` is version %s here, which is too old for this code; put %s or later "
                  "first on PATH",
                  program, version_text(version).text, version_text(needed).text);
    else if (version && may_be_too_new && version < language->usual_version)
        TEXT_APPEND(verdict->reason,
                    "\n`%s` is version %s here and %s on LeetCode, so it may be too old", program,
                    version_text(version).text, version_text(language->usual_version).text);
    if (*cause.message)
        excuse(verdict, cause.message);
    return true;
}

bool solution_excuse(Solution *solution, const Progress *progress, Error *error)
{
    Verification *verdict = &solution->verification;
    if (!solution->language || !status_is_fault(verdict->status))
        return true;
    const Language *language = solution->origin.file->language;
    const char *cause = solution->is_whole ? program_excuse(solution, verdict->reason) : NULL;
    if (!cause && language->excuse)
        cause = language->excuse(&solution->source, verdict);
    if (cause)
        excuse(verdict, cause);
    return verdict->status != STATUS_ERROR || excuse_lack(solution, progress, error);
}
