#include "cli/job/internal.h"

#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "cli/terminal.h"
#include "harness/play/page/browser.h"

static bool check_usage(const SubmissionSettings *settings, const Intake *intake, Error *error)
{
    const CheckSettings *checking = &settings->checking;
    const ProgramSettings *program = &checking->program;
    const char *entry = program->hints.entry;
    if (settings->exec && !checking->problems) {
        error_set(error, "--exec needs --problem: ");
        text_append_choices(error->message, sizeof error->message, problem_names);
        return false;
    }
    enum { FOR_FILES = 1, FOR_EXEC, FOR_BOTH };
    static const char *const uses[] = {"", "source files", "the bot of --exec",
                                       "source files and --exec"};
    const struct {
        const char *name;
        bool is_given;
        int use;
    } options[] = {{"--entry", entry, FOR_FILES},
                   {"--source", settings->source, FOR_FILES},
                   {"--call", program->call, FOR_FILES},
                   {"--marks", program->marks, FOR_FILES},
                   {"--board", program->layout != LAYOUT_UNKNOWN, FOR_FILES},
                   {"--problem", checking->problems, FOR_BOTH},
                   {"--write-tests", settings->write_tests, FOR_BOTH},
                   {"--as", program->sides, FOR_BOTH},
                   {"--first", program->starters != SIDE_X, FOR_BOTH},
                   {"--answers", program->answers, FOR_BOTH},
                   {"--before", checking->play.before, FOR_BOTH},
                   {"--cells", checking->play.cells, FOR_BOTH},
                   {"--deterministic", checking->grading.bots.deterministic, FOR_EXEC}};
    int given = (intake->submissions.count ? FOR_FILES : 0) | (settings->exec ? FOR_EXEC : 0);
    for (size_t i = 0; i < LENGTH(options); i++)
        if (options[i].is_given && !(options[i].use & given))
            return FAIL(error, "%s is for %s, and none was given", options[i].name,
                        uses[options[i].use]);
    if (entry && !entry_is_name(entry))
        return FAIL(error, "--entry takes a bare name or Class.method, not '%.200s'", entry);
    bool has_pages = false;
    FOR_EACH (file, &intake->survey.files)
        has_pages |= (*file)->kind == FILE_PAGE;
    return program_settings_check(program, error) &&
           play_settings_check(&checking->play, has_pages && !settings->exec, error);
}

/* Returns NULL for an ordinary program or a project, which may be for any board. */
static const Problem *problem_of(const SubmissionSet *set, const Submission *submission)
{
    return submission->root ? submission->root->solves
                            : set->settings.checking.program.hints.problem;
}

static bool plays(const Problem *problem, const Game *game)
{
    Game standard = problem ? problem->game() : *game;
    return problem && problem->any_board ? game->kind == GAME_BOARD : game_equal(game, &standard);
}

static bool check_game(const SubmissionSet *set, const Submission *submission, Error *error)
{
    const Problem *problem = problem_of(set, submission);
    FOR_EACH (game, set->settings.checking.program.games)
        if (plays(problem, game))
            return true;
    if (problem && problem->any_board)
        return FAIL(error, "%.700s solves `%s`, which is for boards, and --game gives none",
                    submission->path, problem->name);
    return !problem ||
           FAIL(error,
                "%.700s solves `%s`, which is for the standard game %s, and --game leaves that out",
                submission->path, problem->name, problem->game().name);
}

bool submissions_open(SubmissionSet *set, const SubmissionSettings *settings, const Strings *paths,
                      Error *error)
{
    const ProgramSettings *program = &settings->checking.program;
    *set = (SubmissionSet){.settings = *settings,
                           .intake = {.survey = {.hints = program->hints, .call = program->call},
                                      .source = settings->source}};
    Intake *intake = &set->intake;
    FOR_EACH (path, paths) {
        Error how;
        if (!intake_add(intake, *path, &how, error))
            return false;
        if (*how.message)
            terminal_say("%s", how.message);
    }
    bool ok = check_usage(settings, intake, error);
    for (size_t i = 0; ok && settings->exec && i < settings->exec->count; i++)
        ok = intake_add_command(intake, settings->exec->items[i], error);
    if (!ok || !(set->items = allocate(intake->submissions.count, sizeof *set->items, error)))
        return false;
    FOR_EACH (submission, &intake->submissions) {
        set->items[set->count++].submission = submission;
        if (!check_game(set, submission, error))
            return false;
    }
    return true;
}

void submissions_close(SubmissionSet *set)
{
    FOR_EACH (check, set)
        submission_check_close(check);
    free(set->items);
    intake_free(&set->intake);
}

/* An earlier report that lies in a project's folder may be replaced, unless a program names it. */
bool submissions_check_output(const SubmissionSet *set, const char *option, const char *path,
                              Error *error)
{
    bool is_input = false;
    for (size_t i = 0; path && i < set->intake.survey.files.count; i++) {
        const ProjectFile *file = set->intake.survey.files.items[i];
        is_input |= (file->language || file->kind == FILE_PLUGIN ||
                     (file->has_script && !file->left_out)) &&
                    same_file(file->path, path);
        FOR_EACH (named, &file->data)
            is_input |= same_file((*named)->path, path);
    }
    return !is_input || FAIL(error, "%s %s would overwrite an input", option, path);
}

bool submissions_play(const SubmissionSet *set, const Game *game)
{
    FOR_EACH (check, set)
        if (plays(problem_of(set, check->submission), game))
            return true;
    return false;
}

bool submissions_timing_sources(const SubmissionSet *set, const Game *game, bool beside_builtins,
                                TimingSources *sources, Error *error)
{
    size_t number = 0;
    bool ok = true;
    FOR_EACH (check, set) {
        FOR_EACH (row, &check->rows) {
            const Solution *runner = row->runner;
            size_t place = number++;
            if (!ok || !runner || !runner->language || !game_equal(&row->verification.game, game) ||
                beside_builtins != problem_is_built_in(row->verification.problem))
                continue;
            if (*row->form.call)
                ok = LIST_ADD(sources, program_timing_source(row, place), error);
            else if (solution_seems_right(runner) && problem_is_timed(runner->entry.problem))
                ok = LIST_ADD(sources, solution_timing_source(runner, place), error);
        }
    }
    return ok;
}

/* The verdicts are worth having even if the tests cannot be written. */
static bool write_tests(SubmissionSet *set, Error *error)
{
    set->tests_lost = set->settings.write_tests && !grading_write_tests(set, error);
    if (terminal_interrupted())
        return FAIL(error, "interrupted");
    if (set->tests_lost)
        terminal_complain(error);
    *error->message = '\0';
    return true;
}

/* A command's bot that was played can be proved only on the user's word, like one that was asked.
 */
static void apply_deterministic(const BotSettings *settings, ProgramRow *row)
{
    Verification *verdict = &row->verification;
    if (!problem_named(verdict->problem)->chooses_moves || !verdict->options.size)
        return;
    if (settings->deterministic) {
        arguments_add_option(&verdict->options, "--deterministic", NULL);
    } else if (row->is_played && verdict->status == STATUS_PASS) {
        *verdict->reason = '\0';
        doubt_command(verdict);
    }
    for (int side = 0; side < 2 && row->is_played && !settings->deterministic; side++)
        verdict->sides[side] = side_unmeasured(verdict->sides[side].played);
}

bool submissions_verify(SubmissionSet *set, Run *run, Error *error)
{
    Browser browser = BROWSER_CLOSED;
    Exams exams = {.lock = PTHREAD_MUTEX_INITIALIZER};
    set->settings.checking.play.browser = &browser;
    set->settings.checking.grading.bots.exams = &exams;
    bool ok = !set->count || (grading_do(set, error) && write_tests(set, error));
    set->settings.checking.play.browser = NULL;
    set->settings.checking.grading.bots.exams = NULL;
    browser_close(&browser);
    exams_free(&exams);
    FOR_EACH (check, set) {
        FOR_EACH (row, &check->rows) {
            if (!check->submission->root)
                apply_deterministic(&set->settings.checking.grading.bots, row);
            ok = ok && LIST_ADD(&run->verifications, row->verification, error);
        }
        FOR_EACH (screenshot, &check->screenshots)
            ok = ok && LIST_ADD(&run->screenshots, *screenshot, error);
    }
    return ok;
}
