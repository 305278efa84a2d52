/* The rows of a submission: their options, which of them are kept, and what is said if none is. */
#include <inttypes.h>
#include <string.h>

#include "harness/submission/checker.h"
#include "harness/submission/names.h"

void complete_options(const Checker *checker, const ProjectFile *file, Verification *row)
{
    const Submission *submission = checker->submission;
    if (row->status == STATUS_SKIPPED && !row->options.size)
        return;
    Arguments own = row->options;
    Arguments *options = &row->options;
    options->size = 0;
    if (!file)
        arguments_add_option(options, "--exec", submission->path);
    else if (file != submission->root)
        arguments_add_option(options, "--source", submission_source_name(submission, file));
    arguments_add_option(options, "--problem", row->problem);
    Game usual = problem_named(row->problem)->game();
    if (!game_equal(&row->game, &usual))
        arguments_add_option(options, "--game", row->game.name);
    FOR_EACH_ARGUMENT (word, &checker->settings->options)
        (void)arguments_add(options, word);
    FOR_EACH_ARGUMENT (word, &own)
        (void)arguments_add(options, word);
    bool has_seed = memmem(own.text, own.size, "--seed", sizeof "--seed");
    if (!has_seed && !problem_named(row->problem)->is_played &&
        (row->finding == FINDING_CHANCE || row->finding == FINDING_INCONSISTENT ||
         row->method == METHOD_SAMPLE))
        arguments_add_option(options, "--seed",
                             short_text("%" PRIu64, checker->settings->grading.seed).text);
}

ProgramRow skipped_row(const Checker *checker, const ProjectFile *file, const Problem *problem,
                       Finding finding, const char *reason)
{
    ProgramRow row = {.verification.game = problem->game()};
    verification_settle(&row.verification, finding);
    TEXT_SET(row.verification.problem, "%s", problem->name);
    TEXT_SET(row.verification.strategy, "%s", origin_of(checker, file).given);
    TEXT_SET(row.verification.reason, "%s", reason);
    return row;
}

/* Once a program has been played, a guess at its functions that came to nothing is of no interest.
 * Nor is a second row that says that it does not compile. */
static bool is_outweighed_by_play(const ProgramRows *rows, const ProgramRow *row)
{
    Finding finding = row->verification.finding;
    bool came_to_nothing =
        !has_verdict(row) && finding != FINDING_OUT_OF_TIME && finding != FINDING_TOO_LARGE;
    FOR_EACH (other, rows)
        if (other->is_played && has_verdict(other) &&
            (came_to_nothing || (!row->is_played && finding == FINDING_DOES_NOT_COMPILE &&
                                 other->verification.finding == finding)))
            return true;
    return false;
}

/* A row that says only that one file could not be used adds nothing if another file could. But one
 * right win check must not hide a second that could not be called. */
static bool is_idle(const ProgramRows *rows, const ProgramRow *row)
{
    Finding finding = row->verification.finding;
    if (finding != FINDING_NOTHING_TO_CHECK && finding != FINDING_UNCLEAR_CALL)
        return false;
    bool chooses_moves = problem_named(row->verification.problem)->chooses_moves;
    FOR_EACH (other, rows) {
        const Verification *rival = &other->verification;
        bool is_alike = strcmp(rival->problem, row->verification.problem) == 0 &&
                        strcmp(rival->strategy, row->verification.strategy) != 0;
        if (finding == FINDING_NOTHING_TO_CHECK
                ? other < row || rival->finding != finding
                : is_alike &&
                      (has_verdict(other) ? chooses_moves || row->is_uncalled : other < row) &&
                      rival->finding != FINDING_NOTHING_TO_CHECK)
            return true;
    }
    return false;
}

void drop_idle_rows(ProgramRows *rows)
{
    for (size_t i = rows->count; i-- > 0;)
        if (is_idle(rows, &rows->items[i]) || is_outweighed_by_play(rows, &rows->items[i]))
            memmove(&rows->items[i], &rows->items[i + 1],
                    (--rows->count - i) * sizeof *rows->items);
}

ProgramRow explain_nothing(const Checker *checker, bool has_sources)
{
    const ProjectFile *root = checker->submission->root;
    const ProjectFile *archive = NULL;
    const ProjectFile *foreign = NULL;
    bool has_code = false;
    FOR_EACH (file, &checker->check->workspace.files) {
        archive = !archive && name_is((*file)->name, NAME_OF_ARCHIVE) ? *file : archive;
        foreign = !foreign && (*file)->kind == FILE_FOREIGN && !(*file)->left_out ? *file : foreign;
        has_code |= (*file)->language != NULL;
    }
    uint64_t asked = checker->settings->problems;
    const Problem *problem = problems[asked ? first_cell(asked) : 0];
    Finding finding = FINDING_NOTHING_TO_CHECK;
    Error why;
    if (root && root->too_large) {
        finding = FINDING_TOO_LARGE;
        error_set(&why, "it has more than %s files, %s of source or %d levels of folders",
                  count_grouped(MOST_FILES).text, bytes_text(MOST_SOURCE_BYTES).text,
                  DEEPEST_FOLDER);
    } else if (problem->is_played || !root) {
        error_set(&why, "it has no game to play on a terminal");
    } else if (archive && !has_sources) {
        finding = FINDING_UNREADABLE;
        error_set(&why, "%s is an archive; unpack it", archive->name);
    } else if (foreign) {
        finding = FINDING_OTHER_LANGUAGE;
        error_set(&why,
                  "everyply cannot run the language of %s itself; give --exec a command that "
                  "runs it",
                  foreign->name);
    } else if (has_sources) {
        error_set(&why,
                  "it has no function that is LeetCode's or is named like a win check or a bot; "
                  "--entry names one");
    } else {
        error_set(&why, has_code ? "all its code is tests, settings, libraries or minified"
                                 : "it has no source file");
    }
    return skipped_row(checker, root, problem, finding, why.message);
}
