#include "cli/job/internal.h"

#include <stdlib.h>
#include <string.h>

#include "bench/solution.h"
#include "cli/terminal.h"

struct Solutions {
    const Options *options;
    Solution *items;
    size_t count;
    bool tests_lost;
};

bool solutions_recognise(const char *path)
{
    return language_of(path) != NULL;
}

static bool check_usage(const Options *options, const Strings *paths, Error *error)
{
    bool has_problem = options->given & OPTION(PROBLEM);
    bool any = paths->count || options->exec;
    if (options->exec && !has_problem) {
        error_set(error, "--exec needs --problem: ");
        text_append_choices(error->message, sizeof error->message, problem_names);
        return false;
    }
    if (options->exec && strlen(options->exec) >= NAME_SIZE)
        return FAIL(error, "--exec may have up to %d bytes; put the rest in a script",
                    NAME_SIZE - 1);
    if (options->entry && !paths->count)
        return FAIL(error, "--entry names a function in a source file, and none was given");
    if (options->entry && !entry_is_name(options->entry))
        return FAIL(error, "--entry takes the bare name of a function, not '%.200s'",
                    options->entry);
    if (!any && (has_problem || options->write_tests))
        return FAIL(error, "%s is for source files and --exec, and none was given",
                    has_problem ? "--problem" : "--write-tests");
    FOR_EACH (path, paths) {
        if (!language_of(*path)) {
            error_set(error, "%.800s is in no known language; use --exec, or end its name in ",
                      *path);
            languages_append_extensions(error->message, sizeof error->message);
            return false;
        }
    }
    return true;
}

static bool check_game(const Options *options, const Solution *solution, Error *error)
{
    const Verification *verification = &solution->verification;
    FOR_EACH (game, &options->games)
        if (game_equal(game, &verification->game))
            return true;
    return !solution_is_unsettled(solution) ||
           FAIL(error,
                "%.700s solves `%s`, which is for the standard game %s, and --game leaves that out",
                solution->given, verification->problem, verification->game.name);
}

Solutions *solutions_open(const Options *options, const Strings *paths, Limits limits, Error *error)
{
    Solutions *solutions =
        check_usage(options, paths, error) ? allocate(1, sizeof *solutions, error) : NULL;
    if (!solutions)
        return NULL;
    solutions->options = options;
    solutions->items = allocate(paths->count + 1, sizeof *solutions->items, error);
    bool ok = solutions->items;
    Hints hints = {options->entry,
                   options->given & OPTION(PROBLEM) ? problems[options->problem] : NULL};
    for (size_t i = 0; ok && i < paths->count + (options->exec != NULL); i++) {
        Solution *solution = &solutions->items[solutions->count++];
        if (i < paths->count)
            solution_from_file(solution, paths->items[i], &hints, limits, options->max);
        else
            solution_from_command(solution, options->exec, hints.problem, limits, options->max);
        ok = check_game(options, solution, error);
    }
    if (ok)
        return solutions;
    solutions_close(solutions);
    return NULL;
}

void solutions_close(Solutions *solutions)
{
    if (!solutions)
        return;
    FOR_EACH (solution, solutions)
        solution_close(solution);
    free(solutions->items);
    free(solutions);
}

bool solutions_play(const Solutions *solutions, const Game *game)
{
    FOR_EACH (solution, solutions)
        if (game_equal(&solution->verification.game, game))
            return true;
    return false;
}

/* `beside_builtins` chooses between the problems that the built-in strategies solve too, and those
 * that have tables of their own. */
static bool enter(Solutions *solutions, const Game *game, bool beside_builtins,
                  TimingSources *sources, Error *error)
{
    FOR_EACH (solution, solutions) {
        const Verification *verification = &solution->verification;
        if (verification->status == STATUS_PASS && solution->language &&
            game_equal(&verification->game, game) &&
            beside_builtins == problem_is_built_in(verification->problem) &&
            !LIST_ADD(sources, solution_timing_source(solution), error))
            return false;
    }
    return true;
}

bool solutions_rival_builtins(const Solutions *solutions, const Game *game)
{
    FOR_EACH (solution, solutions) {
        const Verification *verification = &solution->verification;
        if (verification->status == STATUS_PASS && game_equal(&verification->game, game) &&
            problem_is_built_in(verification->problem))
            return true;
    }
    return false;
}

bool solutions_time_apart(Solutions *solutions, Run *run, Error *error)
{
    const Options *options = solutions->options;
    if (options->exec)
        terminal_say("The --exec command is verified but not timed: from outside, its answers "
                     "cannot be told from its start-up and parsing.");
    TimingParams params = {
        .game = game_tictactoe(), .seed = (uint64_t)run->header.seed, .quick = options->quick};
    Progress progress = terminal_progress("timing solutions");
    TimingSources sources = {0};
    bool ok = enter(solutions, &params.game, false, &sources, error) &&
              bench_game(&params, &sources, &run->timings, &progress, error);
    free(sources.items);
    return ok;
}

/* The verdicts are worth having even if the tests cannot be written. */
static bool write_tests(Solutions *solutions, Error *error)
{
    const char *path = solutions->options->write_tests;
    solutions->tests_lost =
        path && !grading_write_tests(solutions->items, solutions->count, path, error);
    if (terminal_interrupted())
        return FAIL(error, "interrupted");
    if (solutions->tests_lost)
        terminal_complain(error);
    *error->message = '\0';
    return true;
}

bool solutions_verify(Solutions *solutions, Error *error)
{
    const Options *options = solutions->options;
    if (solutions->count == 0)
        return true;
    return grading_do(solutions->items, solutions->count, options->jobs, error) &&
           write_tests(solutions, error);
}

bool solutions_enter(Solutions *solutions, const Game *game, TimingSources *sources, Error *error)
{
    return enter(solutions, game, true, sources, error);
}

bool solutions_add_rows(const Solutions *solutions, Verifications *rows, Error *error)
{
    FOR_EACH (solution, solutions)
        if (!LIST_ADD(rows, solution->verification, error))
            return false;
    return true;
}

bool solutions_incomplete(const Solutions *solutions)
{
    FOR_EACH (solution, solutions)
        if (solution->verification.status == STATUS_SKIPPED)
            return true;
    return solutions->tests_lost;
}
