/* Telling code that is too new for this machine's toolchain from code that is wrong. */
#include <fnmatch.h>
#include <string.h>

#include "harness/solution/solution.h"

bool solution_toolchain_version(Solution *solution, Version *version, const Progress *progress,
                                Error *error)
{
    Ending ending;
    if (!solution_launch(solution, solution->language->version_command, "",
                         &(Child){.limits = {.seconds = 60}}, &ending, progress, error))
        return false;
    const char *at = ending.head + strcspn(ending.head, "0123456789");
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

static bool mentions(const Verification *verification, const char *phrase)
{
    return fnmatch(short_text("*%s*", phrase).text, verification->reason, 0) == 0;
}

bool solution_check_toolchain(Solution *solution, const Progress *progress, Error *error)
{
    const Language *language = solution->language;
    Verification *verification = &solution->verification;
    if (!language || !language->newer_features || verification->status != STATUS_ERROR)
        return true;
    const NewerFeature *feature = language->newer_features;
    while (feature->phrase && !mentions(verification, feature->phrase))
        feature++;
    bool may_be_too_new =
        language->usual_version && mentions(verification, "does not compile") &&
        (mentions(verification, "undefined") || mentions(verification, "cannot find") ||
         mentions(verification, "invalid syntax"));
    Version version = 0;
    if ((feature->phrase || may_be_too_new) &&
        !solution_toolchain_version(solution, &version, progress, error))
        return false;
    const char *program = language->version_command[0];
    if (version && version < feature->version) {
        char reason[sizeof verification->reason];
        TEXT_SET(reason,
                 "`%s` is version %s here, which is too old for this code; put %s or later "
                 "first on PATH. As it is, %s",
                 program, version_text(version).text, version_text(feature->version).text,
                 verification->reason);
        TEXT_SET(verification->reason, "%s", reason);
        verification->status = STATUS_SKIPPED;
        verification->counterexample = (Input){0};
        *verification->expected = '\0';
    } else if (version && may_be_too_new && version < language->usual_version) {
        TEXT_APPEND(verification->reason,
                    "\n`%s` is version %s here and %s on LeetCode, so it may be too old", program,
                    version_text(version).text, version_text(language->usual_version).text);
    }
    return true;
}
