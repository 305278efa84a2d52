#include "cli/job/internal.h"

#include <stdlib.h>
#include <string.h>

#include "cli/terminal.h"

static bool check_usage(const SolutionSettings *settings, const Strings *paths, Error *error)
{
    bool has_problem = settings->program.hints.problem;
    bool any = paths->count || settings->exec;
    if (settings->exec && !has_problem) {
        error_set(error, "--exec needs --problem: ");
        text_append_choices(error->message, sizeof error->message, problem_names);
        return false;
    }
    if (settings->exec && strlen(settings->exec) >= NAME_SIZE)
        return FAIL(error, "--exec may have up to %d bytes; put the rest in a script",
                    NAME_SIZE - 1);
    if (settings->program.hints.entry && !paths->count)
        return FAIL(error, "--entry names a function in a source file, and none was given");
    if (settings->program.hints.entry && !entry_is_name(settings->program.hints.entry))
        return FAIL(error, "--entry takes a bare name or Class.method, not '%.200s'",
                    settings->program.hints.entry);
    if (!any && (has_problem || settings->write_tests))
        return FAIL(error, "%s is for source files and --exec, and none was given",
                    has_problem ? "--problem" : "--write-tests");
    const ProgramSettings *program = &settings->program;
    if (!paths->count && (program->call || program->marks || program->layout != LAYOUT_UNKNOWN))
        return FAIL(error, "--call, --board and --marks are for source files, and none was given");
    if (!any && (program->sides || program->starters != SIDE_X))
        return FAIL(error, "--as and --first are for source files and --exec, and none was given");
    if (!program_settings_check(program, error))
        return false;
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

static bool check_game(const Games *games, const Solution *solution, Error *error)
{
    const Verification *verification = &solution->verification;
    FOR_EACH (game, games)
        if (game_equal(game, &verification->game))
            return true;
    return !solution_is_unsettled(solution) || solution->entry.problem->any_board ||
           FAIL(error,
                "%.700s solves `%s`, which is for the standard game %s, and --game leaves that out",
                solution->given, verification->problem, verification->game.name);
}

bool solutions_open(Solutions *solutions, const SolutionSettings *settings, const Strings *paths,
                    Error *error)
{
    *solutions = (Solutions){.settings = *settings};
    if (!check_usage(settings, paths, error) ||
        !(solutions->items = allocate(paths->count + 1, sizeof *solutions->items, error)) ||
        !(solutions->functions = allocate(paths->count + 1, sizeof *solutions->functions, error)))
        return false;
    FOR_EACH (path, paths)
        solution_from_file(&solutions->items[solutions->count++], *path, &settings->program.hints,
                           settings->grading);
    if (settings->exec)
        solution_from_command(&solutions->items[solutions->count++], settings->exec,
                              settings->program.hints.problem, settings->grading);
    FOR_EACH (solution, solutions)
        if (!check_game(settings->program.games, solution, error))
            return false;
    return true;
}

void solutions_close(Solutions *solutions)
{
    for (size_t i = 0; i < solutions->count; i++) {
        program_rows_free(&solutions->functions[i]);
        solution_close(&solutions->items[i]);
    }
    free(solutions->functions);
    free(solutions->items);
}

bool solutions_play(const Solutions *solutions, const Game *game)
{
    FOR_EACH (solution, solutions)
        if (game_equal(&solution->verification.game, game) ||
            (game->kind == GAME_BOARD &&
             (!*solution->verification.entry || solution->entry.problem->any_board)))
            return true;
    return false;
}

bool solutions_timing_sources(const Solutions *solutions, const Game *game, bool beside_builtins,
                              TimingSources *sources, Error *error)
{
    size_t row = 0;
    bool ok = true;
    for (size_t i = 0; i < solutions->count; i++) {
        const Solution *solution = &solutions->items[i];
        const Verification *verification = &solution->verification;
        if (solution_seems_right(solution) && solution->language &&
            problem_is_timed(solution->entry.problem) && game_equal(&verification->game, game) &&
            beside_builtins == problem_is_built_in(verification->problem))
            ok = ok && LIST_ADD(sources, solution_timing_source(solution, row), error);
        row += !solutions->functions[i].count;
        FOR_EACH (function, &solutions->functions[i]) {
            if (!beside_builtins && function->runner.language &&
                game_equal(&function->verification.game, game))
                ok = ok && LIST_ADD(sources, program_timing_source(function, row), error);
            row++;
        }
    }
    return ok;
}

bool solutions_rank_with_builtins(const Solutions *solutions, const Game *game)
{
    FOR_EACH (solution, solutions) {
        const Verification *verification = &solution->verification;
        if (solution_seems_right(solution) && game_equal(&verification->game, game) &&
            problem_is_built_in(verification->problem))
            return true;
    }
    return false;
}

/* The verdicts are worth having even if the tests cannot be written. */
static bool write_tests(Solutions *solutions, Error *error)
{
    const char *path = solutions->settings.write_tests;
    solutions->tests_lost =
        path && !grading_write_tests(solutions->items, solutions->count, path, error);
    if (terminal_interrupted())
        return FAIL(error, "interrupted");
    if (solutions->tests_lost)
        terminal_complain(error);
    *error->message = '\0';
    return true;
}

bool solutions_verify(Solutions *solutions, Verifications *rows, Error *error)
{
    if (solutions->count == 0)
        return true;
    bool ok = grading_do(solutions, error) && write_tests(solutions, error);
    for (size_t i = 0; i < solutions->count; i++) {
        ProgramRows *functions = &solutions->functions[i];
        ok = ok && (functions->count || LIST_ADD(rows, solutions->items[i].verification, error));
        FOR_EACH (function, functions)
            ok = ok && LIST_ADD(rows, function->verification, error) &&
                 (!solutions->settings.timed ||
                  program_build_timed(&solutions->items[i], function, &terminal_until_interrupted,
                                      error));
    }
    solutions->row_count = rows->count;
    return ok;
}
