#include "cli/job/job.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/job/internal.h"
#include "cli/terminal.h"

typedef struct {
    const JobSettings *settings;
    SubmissionSet submissions;
    StrategySet set;
    VerifyOptions verifying;
    Run run;
} Job;

static bool has_users_code(const JobSettings *settings)
{
    return settings->paths->count || settings->submissions.exec;
}

static bool plan_game(const Job *job, const Game *game, Error *error)
{
    const VerifyOptions *verifying = &job->verifying;
    if (job->settings->kind != JOB_RUN && job->settings->games_given &&
        !strategy_set_count(&job->set, game->kind) && !submissions_play(&job->submissions, game))
        terminal_say("Nothing that was given plays %s, so it is left out.", game->name);
    if (game->kind == GAME_COINS) {
        if (verifying->method_given && verifying->method != METHOD_WALK)
            terminal_say("Every pair of %s is checked; --method and --sample are for boards.",
                         game->name);
        return true;
    }
    Method method = METHOD_WALK;
    double seconds = 0;
    if (strategy_set_count(&job->set, GAME_BOARD) &&
        !plan_method(game, verifying, &method, &seconds, error))
        return false;
    if (seconds > 0)
        terminal_say("A proof for %s takes about %s a strategy here.", game->name,
                     duration_text(seconds).text);
    return true;
}

/* Everything that can be refused is refused here, before any long work. */
static bool prepare(Job *job, Error *error)
{
    const JobSettings *settings = job->settings;
    SubmissionSet *submissions = &job->submissions;
    if (!session_begin(&settings->session, &job->run, error) ||
        !submissions_open(submissions, &settings->submissions, settings->paths, error) ||
        !submissions_check_output(submissions, "--output", settings->session.output.path, error) ||
        !submissions_check_output(submissions, "--write-tests", settings->submissions.write_tests,
                                  error))
        return false;
    job->verifying.seed = (uint64_t)job->run.header.seed;
    if (settings->session.cluster && submissions->count)
        return FAIL(error,
                    "everyply-mpi verifies strategies and plugins; use everyply for solutions");
    bool with_builtins = settings->kind != JOB_VERIFY || !has_users_code(settings);
    if (!strategy_set_open(&job->set, settings, with_builtins, &submissions->intake.plugins, error))
        return false;
    FOR_EACH (game, settings->games)
        if (!plan_game(job, game, error))
            return false;
    return true;
}

/* Given only users' code, the default games shrink to those that it plays. */
static bool is_wanted(const Job *job, const Game *game)
{
    FOR_EACH (row, &job->run.verifications)
        if (game_equal(&row->game, game) && problem_is_built_in(row->problem) &&
            (row->status == STATUS_PASS || row->status == STATUS_UNPROVED))
            return true;
    return !has_users_code(job->settings) || job->settings->games_given ||
           (game->kind == GAME_BOARD && job->set.plugins.count);
}

/* Times either the problem that the built-in strategies solve, or the game's other problems. Each
 * row whose code broke down gets its new verdict. */
static bool time_game(Job *job, const Game *game, bool beside_builtins, Error *error)
{
    TimingParams params = {.game = *game,
                           .max = job->verifying.max,
                           .seed = job->verifying.seed,
                           .quick = job->run.header.quick,
                           .cpu = job->verifying.cpu};
    ShortText task = short_text("timing %s", beside_builtins ? game->name : "solutions");
    Progress progress = terminal_progress(task.text);
    TimingSources sources = {0};
    TimingFaults faults = {0};
    bool ok =
        submissions_timing_sources(&job->submissions, game, beside_builtins, &sources, error) &&
        (!beside_builtins || strategy_set_timing_sources(&job->set, &sources, error)) &&
        bench_game(&params, &sources, &job->run.timings, &faults, &progress, error);
    FOR_EACH (fault, &faults) {
        Verification *row = &job->run.verifications.items[fault->row];
        verification_settle(row, fault->finding);
        TEXT_SET(row->reason, "%s", fault->reason);
    }
    free(faults.items);
    free(sources.items);
    return ok;
}

/* Solutions of a problem that no built-in strategy solves are timed in tables of their own. */
static bool time_other_problems(Job *job, Error *error)
{
    if (job->settings->submissions.exec)
        terminal_say("The --exec command is verified but not timed: from outside, its answers "
                     "cannot be told from its start-up and parsing.");
    FOR_EACH (game, job->settings->games)
        if (!time_game(job, game, false, error))
            return false;
    return true;
}

/* A board that is too large to solve can still be verified and timed. */
static bool solve_game(Job *job, const Game *game, Error *error)
{
    Error why;
    if (session_can_solve(&job->settings->solving, game, &why))
        return session_solve(&job->settings->solving, game, &job->run, error);
    terminal_say("Not solved: %s.", why.message);
    return true;
}

static bool work(Job *job, Error *error)
{
    if (!submissions_verify(&job->submissions, &job->run, error) ||
        (job->settings->kind == JOB_BENCH && !time_other_problems(job, error)))
        return false;
    FOR_EACH (game, job->settings->games) {
        if (!is_wanted(job, game))
            continue;
        if (!strategy_set_verify(&job->set, game, &job->verifying, &job->run.verifications,
                                 error) ||
            (job->settings->kind == JOB_RUN && !solve_game(job, game, error)) ||
            (job->settings->kind != JOB_VERIFY && !time_game(job, game, true, error)))
            return false;
    }
    return true;
}

/* A strategy that does not fit a board is skipped as a matter of course, and so is a file in a
 * foreign language. A game that cannot be played is excused if its functions were checked. Any
 * other skip leaves the job undone. */
static bool is_complete(const Job *job)
{
    FOR_EACH (check, &job->submissions) {
        bool has_verdict = false;
        FOR_EACH (row, &check->rows)
            has_verdict |= row->verification.status != STATUS_SKIPPED;
        FOR_EACH (row, &check->rows)
            if (row->verification.status == STATUS_SKIPPED &&
                row->verification.finding != FINDING_OTHER_LANGUAGE &&
                !(row->is_played && has_verdict))
                return false;
    }
    FOR_EACH (plugin, &job->set.plugins)
        if (plugin->finding == FINDING_MACHINE)
            return false;
    return !job->submissions.tests_lost;
}

Exit job_exit(const Run *run, bool complete, Error *error)
{
    bool checked = run->analyses.count;
    FOR_EACH (verification, &run->verifications) {
        if (status_is_fault(verification->status))
            return EXIT_WRONG;
        checked |= verification->status == STATUS_PASS || verification->status == STATUS_UNPROVED;
        complete &= verification->status != STATUS_UNCHECKED;
    }
    if (!checked)
        error_set(error, "nothing could be checked");
    return checked && complete ? EXIT_FINE : EXIT_UNABLE;
}

/* Tells a teacher who has graded a class in a terminal how to get the same results as a page. The
 * command is not folded, so that it can be pasted. */
static void suggest_page(const Job *job)
{
    const Presentation *output = &job->settings->session.output;
    if (job->settings->kind != JOB_VERIFY || job->submissions.count < 2 || !job->run.header.id ||
        output->format != FORMAT_TEXT || output->path || !isatty(STDOUT_FILENO))
        return;
    char db[PATH_MAX] = "";
    if (job->settings->db_given)
        TEXT_SET(db, " --db '%s'", strchr(output->db, '\'') ? "FILE" : output->db);
    write_text(&(TextWriter){.out = stderr}, STYLE_PLAIN,
               "A page for the class: everyply report %" PRId64
               "%s --format html --output class.html\n",
               job->run.header.id, db);
}

Exit job_do(const JobSettings *settings, Error *error)
{
    Job job = {.settings = settings, .verifying = settings->verifying};
    const Cluster *cluster = settings->session.cluster;
    bool ready = prepare(&job, error);
    void *agreed = cluster_gather(cluster, ready, &ready, sizeof ready, error);
    Exit status = agreed && work(&job, error) ? EXIT_FINE : EXIT_UNABLE;
    if (status == EXIT_FINE && cluster_rank(cluster) == 0) { /* The first rank gives the outcome. */
        bool delivered = session_finish(&settings->session, &job.run);
        suggest_page(&job);
        status = job_exit(&job.run, delivered && is_complete(&job), error);
    }
    free(agreed);
    strategy_set_close(&job.set);
    submissions_close(&job.submissions);
    run_free(&job.run);
    return status;
}
