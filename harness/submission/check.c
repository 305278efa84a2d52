#include "harness/submission/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/submission/names.h"
#include "harness/submission/pages.h"

/* A submission may take this many times the limit on one call, and never less than a minute. */
enum { ALLOWED_TIMEOUTS = 18, LEAST_ALLOWANCE = 60 };

typedef struct {
    SubmissionCheck *check;
    const CheckSettings *settings;
    const Progress *outer;
    Progress progress; /* It asks to stop when the allowance is spent. */
    double deadline;
    bool expired;
    const Game *rules;  /* those by which games are being played */
    ProgramRows played; /* Games are played first, and their rows come last. */
} Checker;

/* The coin game is allowed more in proportion, past a million pairs. */
static double allowance(const CheckSettings *settings)
{
    double thousands = MAX(1, settings->grading.max / 1000.0);
    return MAX(LEAST_ALLOWANCE, ALLOWED_TIMEOUTS * settings->grading.limits.seconds) * thousands *
           thousands;
}

static bool until_deadline(void *context, const char *task, double done)
{
    (void)task;
    Checker *checker = context;
    Error ignored;
    if (!progress_report(checker->outer, done, &ignored))
        return false;
    checker->expired = !checker->settings->play.deep && clock_seconds() > checker->deadline;
    return !checker->expired;
}

static Origin origin_of(const Checker *checker, const ProjectFile *file)
{
    Origin origin = {.file = file, .workspace = file ? &checker->check->workspace : NULL};
    TEXT_SET(origin.given, "%s", submission_file_name(checker->check->submission, file).text);
    return origin;
}

static const Problem *first_problem(const CheckSettings *settings)
{
    return problems[settings->problems ? first_cell(settings->problems) : 0];
}

static bool add_skipped(Checker *checker, const ProjectFile *file, const Problem *problem,
                        Finding finding, const char *reason, Error *error)
{
    ProgramRow row = {.verification.game = problem->game()};
    verification_settle(&row.verification, finding);
    TEXT_SET(row.verification.problem, "%s", problem->name);
    TEXT_SET(row.verification.strategy, "%s", origin_of(checker, file).given);
    TEXT_SET(row.verification.reason, "%s", reason);
    return LIST_ADD(&checker->check->rows, row, error);
}

/* Puts what picks out the row's file and problem before the options that its check has added. */
static void complete_options(const Checker *checker, const ProjectFile *file, Verification *row)
{
    const Submission *submission = checker->check->submission;
    if (row->status == STATUS_SKIPPED && !row->options.size)
        return;
    Arguments own = row->options;
    Arguments *options = &row->options;
    options->size = 0;
    if (!file) {
        arguments_add_option(options, "--exec", submission->path);
    } else if (file != submission->root) {
        ScratchPath folder = folder_of(submission->root->path);
        const char *base =
            submission->root->kind == FILE_FOLDER ? submission->root->path : folder.text;
        arguments_add_option(options, "--source",
                             file->path +
                                 (path_is_within(file->path, base) ? strlen(base) + 1 : 0));
    }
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

static bool has_verdict(const ProgramRow *row)
{
    return row->verification.status != STATUS_SKIPPED;
}

/* A program none of whose functions could be called may simply not compile. Its rows then give way
 * to the compiler's message. */
static bool check_syntax(const Solution *solution, ProgramRows *rows, const Progress *progress,
                         Error *error)
{
    bool unsettled = solution->language && *solution->language->check &&
                     (rows->count || solution->verification.finding == FINDING_NOTHING_TO_CHECK);
    FOR_EACH (row, rows)
        unsettled &= row->verification.finding == FINDING_UNCLEAR_CALL;
    if (!unsettled || !(rows->count || solution->origin.file->has_checks) ||
        solution->origin.file->is_header)
        return true;
    Solution whole = {.origin = solution->origin,
                      .language = solution->language,
                      .entry.problem = problems[0],
                      .limits = solution->limits};
    ProgramRow row = {.verification =
                          rows->count ? rows->items->verification : solution->verification};
    bool ok = solution_check_syntax(&whole, progress, error);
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

/* A solution that is kept moves into its row. */
static bool add_solution_row(const Checker *checker, Solution **solution, ProgramRows *rows,
                             Error *error)
{
    ProgramRow row = {.verification = (*solution)->verification};
    bool ran = has_verdict(&row);
    if (ran && checker->settings->keeps_solutions)
        row.runner = *solution;
    if (!LIST_ADD(rows, row, error))
        return false;
    *solution = row.runner ? NULL : *solution;
    return true;
}

static bool add_rows(Checker *checker, const ProjectFile *file, ProgramRows *rows, Error *error)
{
    FOR_EACH (row, rows) {
        Verification *verdict = &row->verification;
        if (!*row->form.call && *verdict->entry && has_verdict(row))
            arguments_add_option(&verdict->options, "--entry", verdict->entry);
        complete_options(checker, file, verdict);
        if (!LIST_ADD(&checker->check->rows, *row, error))
            return false;
        row->runner = NULL;
    }
    return true;
}

static bool add_out_of_time(Checker *checker, const ProjectFile *file, const Problem *problem,
                            Error *error)
{
    char reason[256];
    TEXT_SET(reason,
             "it was stopped after the %s that one submission may take, and has no verdict; --deep "
             "lifts that limit",
             duration_text(allowance(checker->settings)).text);
    return add_skipped(checker, file, problem, FINDING_OUT_OF_TIME, reason, error);
}

/* Checks the functions of a file, or with NULL the command. The problem may be NULL too. */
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
    if (file)
        solution_from_file(solution, &origin, &settings.hints, checker->settings->grading,
                           &outline);
    else
        solution_from_command(solution, &origin, problem, checker->settings->grading);
    const Progress *progress = &checker->progress;
    bool ok = route_solution(solution, &outline, &settings, &rows, progress, error) &&
              (checker->played.count || check_syntax(solution, &rows, progress, error));
    FOR_EACH (row, &rows)
        ok = ok && (!checker->settings->timed ||
                    program_build_timed(solution, row, checker->outer, error));
    /* An ordinary program's win checks come first, and then its bots. */
    if (!problem)
        problem = *solution->verification.entry
                      ? solution->entry.problem
                      : problem_named(rows.count ? "unbeatable" : "winner");
    if (checker->expired)
        ok =
            add_rows(checker, file, &rows, error) && add_out_of_time(checker, file, problem, error);
    else
        ok = ok && (rows.count || add_solution_row(checker, &solution, &rows, error)) &&
             add_rows(checker, file, &rows, error);
    program_rows_free(&rows);
    outline_free(&outline);
    if (solution)
        solution_close(solution);
    free(solution);
    return ok;
}

static bool check_each_problem(Checker *checker, const ProjectFile *file, Error *error)
{
    if (checker->settings->play.before || checker->settings->play.cells)
        return true;
    if (!checker->settings->problems)
        return check_functions(checker, file, NULL, error);
    bool ok = true;
    FOR_EACH_CELL (problem, checker->settings->problems)
        ok = ok && (checker->expired || problems[problem]->is_played ||
                    check_functions(checker, file, problems[problem], error));
    return ok;
}

static bool wants(const CheckSettings *settings, const char *problem)
{
    return !settings->problems || has_cell(settings->problems, text_find(problem_names, problem));
}

/* The user has said that it is to be played, so nothing is guessed about that. */
static bool must_play(const CheckSettings *settings)
{
    return settings->play.before || settings->play.cells ||
           (settings->problems && (wants(settings, "game") || wants(settings, "input")));
}

/* Options that name a function are about that alone, and so is timing. */
static bool may_play(const CheckSettings *settings)
{
    const ProgramSettings *program = &settings->program;
    bool is_for_function = program->call || program->marks || program->layout != LAYOUT_UNKNOWN ||
                           program->hints.entry || program->answers || program->sides ||
                           settings->timed;
    return must_play(settings) || (wants(settings, "unbeatable") && !is_for_function);
}

static bool play(Checker *checker, const ProjectFile *file, bool has_rivals, Error *error)
{
    const CheckSettings *settings = checker->settings;
    PlayRequest request = {checker->rules,
                           origin_of(checker, file),
                           checker->check->submission->root,
                           settings->grading,
                           wants(settings, "game"),
                           wants(settings, "input"),
                           wants(settings, "unbeatable"),
                           has_rivals,
                           settings->program.timeout_given};
    Verifications verdicts = {0};
    bool ok = file && file->kind == FILE_PAGE
                  ? play_page(&request, &settings->play, &verdicts, &checker->check->screenshots,
                              checker->outer, error)
                  : play_program(&request, &settings->play, &verdicts, checker->outer, error);
    FOR_EACH (verdict, &verdicts) {
        complete_options(checker, file, verdict);
        ok = ok && LIST_ADD(&checker->played,
                            ((ProgramRow){.verification = *verdict, .is_played = true}), error);
    }
    free(verdicts.items);
    return ok;
}

static bool add_played_rows(Checker *checker, Error *error)
{
    FOR_EACH (row, &checker->played)
        if (!LIST_ADD(&checker->check->rows, *row, error))
            return false;
    return true;
}

static bool play_programs(Checker *checker, const ProjectFiles *files, Error *error)
{
    if (cells_are_selector(checker->settings->play.cells))
        return true;
    ProjectFiles games;
    bool ok = choose_games(checker->check->submission, files, must_play(checker->settings), &games,
                           error);
    FOR_EACH (game, &games)
        ok = ok && play(checker, *game, games.count > 1, error);
    free(games.items);
    return ok;
}

static bool has_played(const Checker *checker)
{
    FOR_EACH (row, &checker->played)
        if (has_verdict(row))
            return true;
    return false;
}

static bool add_unbuilt(Checker *checker, const ProjectFile *manifest, Error *error)
{
    ScratchPath name = submission_file_name(checker->check->submission, manifest);
    ProgramRow row = {.verification.game = *checker->rules, .is_played = true};
    Verification *verdict = &row.verification;
    verification_settle(verdict, FINDING_MACHINE);
    TEXT_SET(verdict->problem, "%s", wants(checker->settings, "game") ? "game" : "unbeatable");
    TEXT_SET(verdict->strategy, "%s", name.text);
    TEXT_SET(verdict->reason,
             "its page is played once it is built into dist, build or out, and everyply installs "
             "nothing; run this in %s:\n  npm install && npm run build",
             folder_of(name.text).text);
    return LIST_ADD(&checker->played, row, error);
}

/* Pages are tried until one can be played, since the first may lead to the rest. If none can, only
 * the first says why, unless the project has yet to be built. */
static bool play_pages(Checker *checker, Error *error)
{
    const CheckSettings *settings = checker->settings;
    bool is_typed = settings->play.cells && !cells_are_selector(settings->play.cells);
    if (has_played(checker) || is_typed ||
        !(wants(settings, "game") || wants(settings, "unbeatable")))
        return true;
    ProjectFiles pages;
    bool ok = choose_pages(checker->check->submission, &pages, error);
    bool is_built = pages.count && page_is_built(*pages.items);
    const ProjectFile *manifest =
        is_built ? NULL : find_page_build(&checker->check->workspace.files);
    ProgramRows *played = &checker->played;
    size_t kept = played->count + !manifest;
    for (size_t i = 0; ok && i < pages.count; i++) {
        size_t before = played->count;
        ok = play(checker, pages.items[i], pages.count > 1, error);
        if (has_played(checker) || played->count == before)
            break;
        played->count = MIN(played->count, kept);
    }
    free(pages.items);
    return ok && (!manifest || has_played(checker) || add_unbuilt(checker, manifest, error));
}

/* A program plays one game, so the first that gets a verdict stands for all that were asked for. */
static bool play_games(Checker *checker, const ProjectFiles *files, Error *error)
{
    const CheckSettings *settings = checker->settings;
    ProgramRows *played = &checker->played;
    bool ok = true;
    FOR_EACH (game, settings->program.games) {
        if (!ok || has_played(checker) || !play_suits(&settings->play, game))
            continue;
        checker->rules = game;
        played->count = 0;
        ok = files ? play_programs(checker, files, error) && play_pages(checker, error)
                   : play(checker, NULL, false, error);
    }
    if (checker->rules || !must_play(settings))
        return ok;
    return FAIL(error, "%s",
                settings->play.cells ? CELLS_ADVICE
                                     : "a game is played only on a board with at least three rows, "
                                       "three columns and three in a row, and not as misère");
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

static void drop_idle_rows(ProgramRows *rows)
{
    for (size_t i = rows->count; i-- > 0;)
        if (is_idle(rows, &rows->items[i]) || is_outweighed_by_play(rows, &rows->items[i]))
            memmove(&rows->items[i], &rows->items[i + 1],
                    (--rows->count - i) * sizeof *rows->items);
}

static const ProjectFile *find_file(const ProjectFiles *files, bool (*wanted)(const ProjectFile *))
{
    FOR_EACH (file, files)
        if (wanted(*file))
            return *file;
    return NULL;
}

static bool is_foreign(const ProjectFile *file)
{
    return file->kind == FILE_FOREIGN && !file->left_out;
}

static bool is_packed(const ProjectFile *file)
{
    return is_archive(file->name);
}

static bool is_too_large(const ProjectFile *file)
{
    return file->too_large;
}

static bool is_source(const ProjectFile *file)
{
    return file->language;
}

/* Gives the one row of a submission that has nothing to check. */
static bool explain_nothing(Checker *checker, size_t sources, Error *error)
{
    const ProjectFiles *files = &checker->check->workspace.files;
    const Problem *problem = first_problem(checker->settings);
    const ProjectFile *found = NULL;
    Finding finding = FINDING_NOTHING_TO_CHECK;
    char reason[1024];
    if (checker->settings->problems && (problem->is_played || !checker->check->submission->root)) {
        TEXT_SET(reason, "it has no game to play on a terminal");
    } else if (!sources && (found = find_file(files, is_packed))) {
        finding = FINDING_UNREADABLE;
        TEXT_SET(reason, "%.300s is an archive; unpack it", found->name);
    } else if ((found = find_file(files, is_foreign))) {
        finding = FINDING_OTHER_LANGUAGE;
        TEXT_SET(
            reason,
            "everyply cannot run the language of %.300s itself; give --exec a command that runs it",
            found->name);
    } else if (sources) {
        TEXT_SET(reason,
                 "no function in its %s source file%s is LeetCode's, or is named like a win check "
                 "or a bot; --entry names one",
                 count_grouped(sources).text, plural(sources));
    } else {
        TEXT_SET(reason, "%s",
                 find_file(files, is_source)
                     ? "all its code is tests, settings, libraries or minified"
                     : "it has no source file");
    }
    checker->check->rows.count = 0;
    return add_skipped(checker, checker->check->submission->root, problem, finding, reason, error);
}

static bool check_files(Checker *checker, Error *error)
{
    const Submission *submission = checker->check->submission;
    ProgramRows *rows = &checker->check->rows;
    if (!workspace_open(&checker->check->workspace, submission->root, error))
        return false;
    if (submission->root->too_large || (submission->root->kind == FILE_FOLDER &&
                                        find_file(&submission->root->entries, is_too_large))) {
        char reason[256];
        TEXT_SET(reason, "it has more than %s files, %s of source or %d levels of folders",
                 count_grouped(MOST_FILES).text, bytes_text(MOST_SOURCE_BYTES).text,
                 DEEPEST_FOLDER);
        return add_skipped(checker, submission->root, first_problem(checker->settings),
                           FINDING_TOO_LARGE, reason, error);
    }
    ProjectFiles files;
    bool ok = choose_files(submission, &files, error) &&
              (!may_play(checker->settings) || play_games(checker, &files, error));
    checker->deadline = clock_seconds() + allowance(checker->settings);
    for (size_t i = 0; ok && i < files.count && !checker->expired; i++) {
        ok = check_each_problem(checker, files.items[i], error);
        drop_idle_rows(rows);
    }
    ok = ok && add_played_rows(checker, error);
    drop_idle_rows(rows);
    free(files.items);
    bool has_nothing =
        !rows->count || (rows->items->verification.finding == FINDING_NOTHING_TO_CHECK &&
                         submission->root->kind == FILE_FOLDER);
    return ok && (!has_nothing || explain_nothing(checker, files.count, error));
}

static bool check_command(Checker *checker, Error *error)
{
    if (!must_play(checker->settings))
        return check_each_problem(checker, NULL, error);
    return play_games(checker, NULL, error) && add_played_rows(checker, error) &&
           (checker->check->rows.count || explain_nothing(checker, 0, error));
}

bool submission_check(SubmissionCheck *check, const CheckSettings *settings,
                      const Progress *progress, Error *error)
{
    Checker checker = {.check = check,
                       .settings = settings,
                       .outer = progress,
                       .deadline = clock_seconds() + allowance(settings)};
    checker.progress = (Progress){.report = until_deadline, .context = &checker, .to = 1};
    bool ok =
        check->submission->root ? check_files(&checker, error) : check_command(&checker, error);
    free(checker.played.items);
    bool runs_again = false;
    FOR_EACH (row, &check->rows) {
        TEXT_SET(row->verification.submission, "%s", check->submission->path);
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
