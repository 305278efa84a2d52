#include "harness/submission/checker.h"

#include <math.h>
#include <stdlib.h>

/* A submission may take this many times the limit on one call, and never less than a minute. */
enum { ALLOWED_TIMEOUTS = 18, LEAST_ALLOWANCE = 60 };

/* The coin game is allowed more in proportion, past a million pairs. */
static double allowance(const CheckSettings *settings)
{
    double thousands = MAX(1, settings->grading.max / 1000.0);
    return MAX(LEAST_ALLOWANCE, ALLOWED_TIMEOUTS * settings->grading.limits.seconds) * thousands *
           thousands;
}

Origin origin_of(const Checker *checker, const ProjectFile *file)
{
    Origin origin = {.file = file, .workspace = file ? &checker->check->workspace : NULL};
    TEXT_SET(origin.given, "%s", submission_file_name(checker->submission, file).text);
    return origin;
}

/* A program none of whose functions could be called may simply not compile. Its rows then give way
 * to the compiler's message. A file that needs LeetCode's includes or a build of its own would not
 * compile either, so one with no such function is tried only if it is a script or looks broken. */
static bool check_syntax(const Checker *checker, const Solution *solution, const Outline *outline,
                         ProgramRows *rows, Error *error)
{
    const ProjectFile *file = solution->origin.file;
    if (!file || !*file->language->check || file->is_header || file->unreadable ||
        checker->played.count)
        return true;
    Finding finding = solution->verification.finding;
    bool is_script =
        file == checker->submission->root && !file->language->project.has_main_function;
    bool is_suspect = rows->count || (finding == FINDING_NOTHING_TO_CHECK && file->has_checks) ||
                      ((finding == FINDING_NOTHING_TO_CHECK || finding == FINDING_UNCLEAR_CALL) &&
                       (is_script || outline->is_unbalanced));
    FOR_EACH (row, rows)
        is_suspect &= row->verification.finding == FINDING_UNCLEAR_CALL;
    if (!is_suspect)
        return true;
    Solution whole = {.origin = solution->origin,
                      .language = solution->language,
                      .entry.problem = problems[0],
                      .limits = solution->limits};
    ProgramRow row = {.verification =
                          rows->count ? rows->items->verification : solution->verification};
    bool ok = solution_check_syntax(&whole, &checker->allowance.progress, error);
    solution_close(&whole);
    if (!ok || whole.verification.finding != FINDING_DOES_NOT_COMPILE)
        return ok;
    verification_settle(&row.verification, FINDING_DOES_NOT_COMPILE);
    TEXT_SET(row.verification.reason, "%s", whole.verification.reason);
    row.verification.options.size = 0;
    *row.verification.entry = '\0';
    rows->count = 0;
    return LIST_ADD(rows, row, error);
}

static bool add_row(Checker *checker, const ProjectFile *file, ProgramRow *row, Error *error)
{
    Verification *verdict = &row->verification;
    if (!*row->form.call && *verdict->entry && has_verdict(row))
        arguments_add_option(&verdict->options, "--entry", verdict->entry);
    complete_options(checker, file, verdict);
    if (!LIST_ADD(&checker->check->rows, *row, error))
        return false;
    row->runner = NULL;
    return true;
}

/* Checks the functions of a file, for one problem, or with NULL for any. */
static bool check_functions(Checker *checker, const ProjectFile *file, const Problem *problem,
                            Error *error)
{
    ProgramSettings settings = checker->settings->program;
    settings.hints.problem = problem;
    Origin origin = origin_of(checker, file);
    Solution *solution = allocate(1, sizeof *solution, error);
    if (!solution)
        return false;
    Outline outline = {0};
    ProgramRows rows = {0};
    solution_from_command(solution, &origin, problem ? problem : problems[0],
                          checker->settings->grading);
    if (file)
        solution_read(solution, &settings.hints, &outline);
    const Progress *progress = &checker->allowance.progress;
    bool ok = route_solution(solution, &outline, &settings, &rows, progress, error) &&
              check_syntax(checker, solution, &outline, &rows, error);
    FOR_EACH (row, &rows)
        ok = ok && (!checker->settings->timed ||
                    program_build_timed(solution, row, checker->progress, error));
    ProgramRow own = {.verification = solution->verification};
    if (checker->allowance.expired) {
        /* An ordinary program's win checks come first, and then its bots. */
        if (!problem)
            problem = *own.verification.entry ? solution->entry.problem
                                              : problem_named(rows.count ? "unbeatable" : "winner");
        error_set(
            error,
            "it was stopped after the %s that one submission may take, and has no verdict; --deep "
            "lifts that limit",
            duration_text(allowance(checker->settings)).text);
        ok = LIST_ADD(
            &rows, skipped_row(checker, file, problem, FINDING_OUT_OF_TIME, error->message), error);
    } else if (ok && !rows.count) {
        own.runner = has_verdict(&own) && checker->settings->keeps_solutions ? solution : NULL;
        ok = LIST_ADD(&rows, own, error);
    }
    FOR_EACH (row, &rows)
        ok = ok && add_row(checker, file, row, error);
    outline_free(&outline);
    if (!own.runner || !rows.count) {
        solution_close(solution);
        free(solution);
    }
    program_rows_free(&rows);
    return ok;
}

static bool check_each_problem(Checker *checker, const ProjectFile *file, Error *error)
{
    const CheckSettings *settings = checker->settings;
    if (settings->play.before || settings->play.cells || (!file && must_play(settings)))
        return true;
    bool ok = settings->problems || check_functions(checker, file, NULL, error);
    FOR_EACH_CELL (problem, settings->problems)
        ok = ok && (checker->allowance.expired || problems[problem]->is_played ||
                    check_functions(checker, file, problems[problem], error));
    return ok;
}

static bool file_is_checkable(const ProjectFile *file)
{
    return file->language && file->kind != FILE_PLUGIN && !file->left_out;
}

/* A LeetCode solution's helpers are not checked by themselves, and --entry and --call are for the
 * files that define what they name. */
static bool choose_files(const Submission *submission, ProjectFiles *files, Error *error)
{
    const ProjectFile *root = submission->only ? submission->only : submission->root;
    bool ok = files_reached(root, submission->only || root->solves ? 0 : VIA_ENTRIES | VIA_CODE,
                            files, error);
    bool any_named = false;
    bool only_solutions = true;
    bool any_solves = false;
    FOR_EACH (file, files) {
        if (!file_is_checkable(*file))
            continue;
        any_named |= (*file)->is_named;
        any_solves |= (*file)->solves != NULL;
        only_solutions &= (*file)->solves || (*file)->is_needed;
    }
    size_t kept = 0;
    FOR_EACH (file, files)
        if (file_is_checkable(*file) && ((*file)->is_named || !any_named) &&
            ((*file)->solves || (*file)->is_named || !(any_solves && only_solutions)))
            files->items[kept++] = *file;
    files->count = kept;
    return ok;
}

/* A command is checked as a project would be whose one file is NULL. */
static bool check_files(Checker *checker, ProjectFiles *files, Error *error)
{
    const ProjectFile *root = checker->submission->root;
    ProgramRows *rows = &checker->check->rows;
    bool ok = root ? workspace_open(&checker->check->workspace, root, error) &&
                         choose_files(checker->submission, files, error)
                   : LIST_ADD(files, NULL, error);
    ok = ok && play_games(checker, root ? files : NULL, error);
    time_limit_begin(&checker->allowance, checker->progress,
                     checker->settings->play.deep ? INFINITY : allowance(checker->settings));
    for (size_t i = 0; ok && i < files->count && !checker->allowance.expired; i++) {
        ok = check_each_problem(checker, files->items[i], error);
        if (root)
            drop_idle_rows(rows);
    }
    FOR_EACH (row, &checker->played)
        ok = ok && LIST_ADD(rows, *row, error);
    if (root)
        drop_idle_rows(rows);
    if (root && root->kind == FILE_FOLDER && rows->count &&
        rows->items->verification.finding == FINDING_NOTHING_TO_CHECK)
        rows->count = 0;
    return ok;
}

bool submission_check(SubmissionCheck *check, const CheckSettings *settings,
                      const Progress *progress, Error *error)
{
    const Submission *submission = check->submission;
    Checker checker = {
        .check = check, .submission = submission, .settings = settings, .progress = progress};
    ProjectFiles files = {0};
    bool ok =
        (submission->root && submission->root->too_large) || check_files(&checker, &files, error);
    ok = ok && (check->rows.count ||
                LIST_ADD(&check->rows, explain_nothing(&checker, files.count > 0), error));
    free(files.items);
    free(checker.played.items);
    bool runs_again = false;
    FOR_EACH (row, &check->rows) {
        TEXT_SET(row->verification.submission, "%s", submission->path);
        runs_again |= row->runner != NULL;
    }
    if (!runs_again)
        workspace_close(&check->workspace);
    return ok;
}

void submission_check_close(SubmissionCheck *check)
{
    program_rows_free(&check->rows);
    free(check->screenshots.items);
    workspace_close(&check->workspace);
}
