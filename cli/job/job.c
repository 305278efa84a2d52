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
    Solutions *solutions;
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
        !strategy_set_serves(&job->set, game->kind) && !solutions_play(job->solutions, game))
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
    if (!submissions_find(options, &job->submissions, error))
        return false;
    if (options->cluster && (job->submissions.sources.count || options->exec))
        return FAIL(error,
                    "everyply-mpi verifies strategies and plugins; use everyply for solutions");
    job->solutions = solutions_open(options, &job->submissions.sources, limits, error);
    if (!job->solutions ||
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
           solutions_rival_builtins(job->solutions, game);
}

static bool time_game(Job *job, const Game *game, Error *error)
{
    TimingParams params = {.game = *game,
                           .max = job->settings.max,
                           .seed = job->settings.seed,
                           .quick = job->options->quick,
                           .cpu = job->settings.cpu};
    ShortText task = short_text("timing %s", game->name);
    Progress progress = terminal_progress(task.text);
    TimingSources sources = {0};
    bool ok = solutions_enter(job->solutions, game, &sources, error) &&
              strategy_set_enter(&job->set, &sources, error) &&
              bench_game(&params, &sources, &job->run.timings, &progress, error);
    free(sources.items);
    strategy_set_settle(&job->set);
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

/* Each row is added once, after timing, when its verdict can no longer change. */
static bool add_rows(Job *job, Error *error)
{
    bool ok = solutions_add_rows(job->solutions, &job->run.verifications, error);
    FOR_EACH (row, &job->set.rows)
        ok = ok && LIST_ADD(&job->run.verifications, *row, error);
    return ok;
}

static bool work(Job *job, Error *error)
{
    if (!plugins_agree(&job->set.plugins, job->options->cluster, error) ||
        !solutions_verify(job->solutions, error) ||
        (job->kind == JOB_BENCH && !solutions_time_apart(job->solutions, &job->run, error)))
        return false;
    FOR_EACH (game, &job->options->games) {
        if (!is_wanted(job, game))
            continue;
        if (!strategy_set_verify(&job->set, game, &job->settings, error) ||
            (job->kind == JOB_RUN && !solve_game(job, game, error)) ||
            (job->kind != JOB_VERIFY && !time_game(job, game, error)))
            return false;
    }
    return add_rows(job, error);
}

static Exit judge_outcome(const Job *job, bool delivered, Error *error)
{
    bool checked = job->run.analyses.count;
    bool incomplete = solutions_incomplete(job->solutions);
    FOR_EACH (verification, &job->run.verifications) {
        if (status_is_fault(verification->status))
            return EXIT_WRONG;
        checked |= verification->status == STATUS_PASS || verification->status == STATUS_UNPROVED;
        incomplete |= verification->status == STATUS_UNCHECKED;
    }
    FOR_EACH (plugin, &job->set.plugins)
        incomplete |= plugin->status == STATUS_SKIPPED;
    if (!checked)
        error_set(error, "nothing could be checked");
    return checked && delivered && !incomplete ? EXIT_FINE : EXIT_UNABLE;
}

Exit job_do(JobKind kind, const Options *options, Error *error)
{
    Job job = {.kind = kind, .options = options};
    bool ready = prepare(&job, error);
    void *agreed = cluster_gather(options->cluster, ready, &ready, sizeof ready, error);
    Exit status = EXIT_UNABLE;
    if (agreed && work(&job, error))
        status = cluster_rank(options->cluster) > 0
                     ? EXIT_FINE /* the first rank gives the outcome */
                     : judge_outcome(&job, session_finish(options, &job.run), error);
    free(agreed);
    strategy_set_close(&job.set);
    solutions_close(job.solutions);
    submissions_free(&job.submissions);
    run_free(&job.run);
    return status;
}
