#include "cli/job/job.h"

#include <stdlib.h>

#include "cli/job/internal.h"
#include "cli/terminal.h"

#define DEFAULT_MEMORY_LIMIT ((uint64_t)2 << 30)
#define OUTPUT_LIMIT ((uint64_t)1 << 30)

typedef struct {
    JobKind kind;
    const Options *options;
    Submissions submissions;
    Solutions solutions;
    StrategySet set;
    VerifyOptions settings;
    Run run;
} Job;

static bool has_users_code(const Options *options)
{
    return options->arguments.count || options->exec;
}

static bool plan_game(const Job *job, const Game *game, Error *error)
{
    const VerifyOptions *settings = &job->settings;
    if (job->kind != JOB_RUN && (job->options->given & OPTION(GAME)) &&
        !strategy_set_serves(&job->set, game->kind) && !solutions_play(&job->solutions, game))
        terminal_say("Nothing that was given plays %s, so it is left out.", game->name);
    if (game->kind == GAME_COINS) {
        if (settings->method_given && settings->method != METHOD_WALK)
            terminal_say("Every pair of %s is checked; --method and --sample are for boards.",
                         game->name);
        return true;
    }
    Method method = METHOD_WALK;
    double seconds = 0;
    if (strategy_set_serves(&job->set, GAME_BOARD) &&
        !plan_method(game, settings, &method, &seconds, error))
        return false;
    if (seconds > 0)
        terminal_say("A proof for %s takes about %s a strategy here.", game->name,
                     duration_text(seconds).text);
    return true;
}

/* Everything that can be refused is refused here, before any long work. */
static bool prepare(Job *job, Error *error)
{
    const Options *options = job->options;
    Limits limits = {.seconds = options->timeout,
                     .memory = options->memory ? options->memory : DEFAULT_MEMORY_LIMIT,
                     .output = OUTPUT_LIMIT};
    StrategyChoice choice = {.games = &options->games,
                             .names = &options->strategies,
                             .with_builtins = job->kind != JOB_VERIFY || !has_users_code(options)};
    if (!session_begin(options, &job->run, error))
        return false;
    job->settings =
        (VerifyOptions){.method_given = options->given & (OPTION(METHOD) | OPTION(SAMPLE)),
                        .method = options->sample ? METHOD_SAMPLE : options->method,
                        .may_sample = job->kind != JOB_VERIFY,
                        .samples = options->sample,
                        .seed = (uint64_t)job->run.header.seed,
                        .max = options->max,
                        .cpu = options_cpu(options),
                        .jobs = options->jobs,
                        .cluster = options->cluster};
    if (!submissions_find(&options->arguments, options->entry, &job->submissions, error) ||
        !submissions_spare(&job->submissions, "--output", options->output, error) ||
        !submissions_spare(&job->submissions, "--write-tests", options->write_tests, error))
        return false;
    if (options->cluster && (job->submissions.sources.count || options->exec))
        return FAIL(error,
                    "everyply-mpi verifies strategies and plugins; use everyply for solutions");
    SolutionSettings solution_settings = {
        .program = {.hints = {options->entry,
                              options->given & OPTION(PROBLEM) ? problems[options->problem] : NULL},
                    .layout = options->given & OPTION(BOARD) ? (BoardLayout)options->board
                                                             : LAYOUT_UNKNOWN,
                    .marks = options->marks,
                    .call = options->call,
                    .starters = 1U + options->first,
                    .sides = options->given & OPTION(AS) ? 1U + options->as : 0,
                    .games = &options->games,
                    .timeout_given = options->given & OPTION(TIMEOUT)},
        .timed = job->kind == JOB_BENCH,
        .exec = options->exec,
        .write_tests = options->write_tests,
        .grading = {.limits = limits, .max = options->max, .seed = job->settings.seed},
        .jobs = options->jobs};
    if (!solutions_open(&job->solutions, &solution_settings, &job->submissions.sources, error) ||
        !strategy_set_open(&job->set, choice, &job->submissions.plugins, limits, error))
        return false;

    FOR_EACH (game, &options->games)
        if (!plan_game(job, game, error))
            return false;
    return true;
}

/* Given only users' code, the default games shrink to those that it plays. */
static bool is_wanted(const Job *job, const Game *game)
{
    const Options *options = job->options;
    return !has_users_code(options) || (options->given & OPTION(GAME)) ||
           (game->kind == GAME_BOARD && job->set.plugins.count) ||
           solutions_rival_builtins(&job->solutions, game);
}

/* Times the sources, and gives each row whose code broke down its new verdict. */
static bool time_sources(Job *job, const Game *game, const TimingSources *sources, const char *task,
                         Error *error)
{
    TimingParams params = {.game = *game,
                           .max = job->settings.max,
                           .seed = job->settings.seed,
                           .quick = job->options->quick,
                           .cpu = job->settings.cpu};
    Progress progress = terminal_progress(task);
    TimingFaults faults = {0};
    bool ok = bench_game(&params, sources, &job->run.timings, &faults, &progress, error);
    FOR_EACH (fault, &faults) {
        Verification *row = &job->run.verifications.items[fault->row];
        row->status = fault->status;
        TEXT_SET(row->reason, "%s", fault->reason);
    }
    free(faults.items);
    return ok;
}

static bool time_game(Job *job, const Game *game, Error *error)
{
    TimingSources sources = {0};
    bool ok = solutions_enter(&job->solutions, game, true, &sources, error) &&
              strategy_set_enter(&job->set, &sources, error) &&
              time_sources(job, game, &sources, short_text("timing %s", game->name).text, error);
    free(sources.items);
    return ok;
}

/* Solutions of a problem that no built-in strategy solves are timed in tables of their own. */
static bool time_other_problems(Job *job, Error *error)
{
    if (job->options->exec)
        terminal_say("The --exec command is verified but not timed: from outside, its answers "
                     "cannot be told from its start-up and parsing.");
    bool ok = true;
    FOR_EACH (game, &job->options->games) {
        TimingSources sources = {0};
        ok = ok && solutions_enter(&job->solutions, game, false, &sources, error) &&
             time_sources(job, game, &sources, "timing solutions", error);
        free(sources.items);
    }
    return ok;
}

/* A board that is too large to solve can still be verified and timed. */
static bool solve_game(Job *job, const Game *game, Error *error)
{
    Error why;
    SolveOptions settings = solving_settings(job->options);
    if (analysis_possible(game, &settings, &why))
        return solving_add(&settings, game, &job->run, error);
    terminal_say("Not solved: %s.", why.message);
    return true;
}

static bool work(Job *job, Error *error)
{
    if (!plugins_agree(&job->set.plugins, job->options->cluster, error) ||
        !solutions_verify(&job->solutions, &job->run.verifications, error) ||
        !submissions_skip_foreign(&job->submissions, job->solutions.settings.program.hints.problem,
                                  &job->run.verifications, error) ||
        (job->kind == JOB_BENCH && !time_other_problems(job, error)))
        return false;
    FOR_EACH (game, &job->options->games) {
        if (!is_wanted(job, game))
            continue;
        if (!strategy_set_verify(&job->set, game, &job->settings, &job->run.verifications, error) ||
            (job->kind == JOB_RUN && !solve_game(job, game, error)) ||
            (job->kind != JOB_VERIFY && !time_game(job, game, error)))
            return false;
    }
    return true;
}

/* A strategy that does not fit a board is skipped as a matter of course, and so is a file in a
 * foreign language. Any other file that is skipped leaves the job undone. A solution's row is read,
 * since timing may have changed it. */
static bool is_complete(const Job *job)
{
    for (size_t i = 0; i < job->solutions.row_count; i++)
        if (job->run.verifications.items[i].status == STATUS_SKIPPED)
            return false;
    FOR_EACH (plugin, &job->set.plugins)
        if (plugin->status == STATUS_SKIPPED)
            return false;
    return !job->solutions.tests_lost;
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

Exit job_do(JobKind kind, const Options *options, Error *error)
{
    Job job = {.kind = kind, .options = options};
    bool ready = prepare(&job, error);
    void *agreed = cluster_gather(options->cluster, ready, &ready, sizeof ready, error);
    Exit status = EXIT_UNABLE;
    if (agreed && work(&job, error))
        status =
            cluster_rank(options->cluster) > 0
                ? EXIT_FINE /* the first rank gives the outcome */
                : job_exit(&job.run, session_finish(options, &job.run) && is_complete(&job), error);
    free(agreed);
    strategy_set_close(&job.set);
    solutions_close(&job.solutions);
    submissions_free(&job.submissions);
    run_free(&job.run);
    return status;
}
