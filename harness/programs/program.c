/* Deciding whether a file is a LeetCode solution or an ordinary program, and grading it as that. */
#include <stdlib.h>
#include <string.h>

#include "harness/programs/internal.h"
#include "harness/solution/driver_run.h"

bool program_settings_check(const ProgramSettings *settings, Error *error)
{
    Form form;
    const Problem *problem = settings->hints.problem;
    if (settings->marks && !marks_split(settings->marks, &form))
        return FAIL(error, "--marks takes X, O and an empty cell, such as 'X,O, ' or 1,-1,0");
    if (settings->call && (strlen(settings->call) >= sizeof form.call / 2 ||
                           strchr(settings->call, '\n') || !*settings->call))
        return FAIL(error, "--call takes one line of code, of fewer than %zu bytes",
                    sizeof form.call / 2);
    if (problem && !problem->check && (settings->call || settings->marks))
        return FAIL(error, "--call and --marks are not for `%s`, whose form is LeetCode's",
                    problem->name);
    return true;
}

void program_rows_free(ProgramRows *rows)
{
    FOR_EACH (row, rows)
        solution_close(&row->runner);
    free(rows->items);
    *rows = (ProgramRows){0};
}

typedef struct {
    const Queries *queries;
    Answers *answers;
    bool ok;
    Error *error;
} SolutionQueries;

static Request request_for(void *context, uint64_t index)
{
    const Query *query = &((SolutionQueries *)context)->queries->items[index];
    return request_from(&(Input){.kind = INPUT_BOARD, .board = query_board(query)});
}

static void keep_answer(void *context, uint64_t index, const char *answer)
{
    (void)index;
    SolutionQueries *asking = context;
    asking->ok = asking->ok && answers_add(asking->answers, answer, asking->error);
}

/* A BoardFunction's `ask`, for a LeetCode-style function that has been built. */
static bool ask_solution(const BoardFunction *function, const Queries *queries, double patience,
                         Answers *answers, Error *error)
{
    (void)patience;
    const Asked *asked = function->context;
    SolutionQueries asking = {queries, answers, true, error};
    DriverRun run = {.count = queries->count,
                     .batch = 1,
                     .context = &asking,
                     .ask = request_for,
                     .mark = keep_answer};
    bool ok = driver_run(&run, asked->solution, asked->progress, error) && asking.ok;
    char fault[sizeof run.fault + 1];
    TEXT_SET(fault, "!%s", run.fault);
    while (ok && answers->starts.count < queries->count)
        ok = answers_add(answers, fault, error);
    return ok;
}

/* Checks a command, or a LeetCode-style function, neither of which needs a form. */
static bool check_directly(Solution *solution, const ProgramSettings *settings,
                           const Problem *problem, Verification *row, const Progress *progress,
                           Error *error)
{
    Asked asked = {.solution = solution, .progress = progress};
    BoardFunction function = function_asked(&asked, settings, &row->game);
    if (solution->language) {
        function.ask = ask_solution;
        function.answers_cells = true;
        function.mentions_chance = solution_may_use_chance(solution);
    }
    return problem->check(&function, row, error);
}

static bool plays(const Problem *problem, const Game *game)
{
    Game standard = problem->game();
    return problem->any_board ? game->kind == GAME_BOARD && !game->misere
                              : game_equal(game, &standard);
}

static bool add_direct_rows(Solution *solution, const ProgramSettings *settings, ProgramRows *rows,
                            const Progress *progress, Error *error)
{
    const Problem *problem = solution->entry.problem;
    bool ok = solution_build(solution, progress, error);
    FOR_EACH (game, settings->games) {
        if (!ok || !solution_is_unsettled(solution) || !plays(problem, game))
            continue;
        ProgramRow row = {.verification = solution->verification};
        row.verification.game = *game;
        ok = check_directly(solution, settings, problem, &row.verification, progress, error);
        solution_settle(solution, STATUS_UNCHECKED, row.verification.reason);
        TEXT_SET(row.verification.reason, "%s", solution->verification.reason);
        ok = ok && LIST_ADD(rows, row, error);
    }
    return ok;
}

/* A solution keeps its verdict, and gains the first line of its verdict on a related problem. */
static bool append_related(Solution *solution, const ProgramSettings *settings,
                           const Progress *progress, Error *error)
{
    const Problem *related = solution->entry.problem->related;
    Verification *verification = &solution->verification;
    if (!related || verification->status != STATUS_FAIL)
        return true;
    Verification row = {.game = verification->game};
    if (!check_directly(solution, settings, related, &row, progress, error))
        return false;
    if (row.status == STATUS_PASS || row.failures)
        TEXT_APPEND(verification->reason, "\n%s%.*s (see --problem %s)",
                    row.failures ? "" : "even so, ", (int)strcspn(row.reason, "\n"), row.reason,
                    related->name);
    return true;
}

static bool check_program(const Solution *solution, Outline *outline,
                          const ProgramSettings *settings, ProgramRows *rows,
                          const Progress *progress, Error *error)
{
    const Problem *given = settings->hints.problem;
    bool named = settings->call || settings->hints.entry;
    for (const Problem *const *problem = problems; *problem; problem++) {
        if (given ? *problem != given : !(*problem)->check || (*problem)->related)
            continue;
        size_t before = rows->count;
        FOR_EACH (game, settings->games)
            if (plays(*problem, game) &&
                !program_check(solution, outline, settings, *problem, game, rows, progress, error))
                return false;
        /* A function that the user names has one job: the first that it makes sense for. */
        if (named && before > 0 && rows->count > before &&
            rows->items[before].verification.status != STATUS_SKIPPED)
            rows->items[0] = rows->items[before];
        if (named && before > 0)
            rows->count = before;
        if (named && rows->count && rows->items->verification.status != STATUS_SKIPPED)
            break;
    }
    return true;
}

/* A game's own `tic_tac_toe()` takes no moves, and a `best_move` that fails before it has answered
 * may want another form of board. */
static bool may_be_ordinary(const Solution *solution, const Outline *outline, bool graded)
{
    const Verification *verification = &solution->verification;
    FOR_EACH (function, &outline->functions)
        if (token_is(token_at(outline, function->name)->text, solution->entry.name) && !graded)
            return is_word(outline, function->parameters + 1, ")");
    return graded && solution->entry.problem->check && strcmp(solution->entry.owner, "Solution") &&
           (verification->status == STATUS_SKIPPED ||
            (verification->status == STATUS_ERROR &&
             !position_taken(verification->counterexample.board)));
}

static bool has_verdict_on_bot(const ProgramRows *rows)
{
    FOR_EACH (row, rows)
        if (row->verification.status != STATUS_SKIPPED &&
            !problem_named(row->verification.problem)->any_board)
            return true;
    return false;
}

static bool grade_outlined(Solution *solution, Outline *outline, const ProgramSettings *settings,
                           ProgramRows *rows, const Progress *progress, Error *error)
{
    const Problem *given = settings->hints.problem;
    const Problem *problem = solution->entry.problem;
    bool possible = outline->syntax && (!given || given->check);
    bool has_form = settings->call || settings->marks || settings->layout != LAYOUT_UNKNOWN;
    if (possible && (has_form || !*solution->verification.entry || problem->any_board ||
                     may_be_ordinary(solution, outline, false))) {
        if (!check_program(solution, outline, settings, rows, progress, error))
            return false;
        if (rows->count || !solution_is_unsettled(solution))
            return true;
    }
    if (problem->any_board && solution->language) {
        solution_settle(solution, STATUS_SKIPPED, "it has no function to call; use --exec");
        return true;
    }
    if (problem->check && !problem->related && solution_is_unsettled(solution)) {
        if (!add_direct_rows(solution, settings, rows, progress, error))
            return false;
    } else if (!solution_grade(solution, progress, error)) {
        return false;
    }
    Verification before = solution->verification;
    if (rows->count)
        solution->verification = rows->items->verification;
    bool retry = possible && may_be_ordinary(solution, outline, true);
    solution->verification = before;
    ProgramRows other = {0};
    bool ok = retry ? check_program(solution, outline, settings, &other, progress, error)
                    : rows->count || append_related(solution, settings, progress, error);
    if (has_verdict_on_bot(&other)) {
        program_rows_free(rows);
        *rows = other;
    } else {
        program_rows_free(&other);
    }
    return ok;
}

bool program_grade(Solution *solution, const ProgramSettings *settings, ProgramRows *rows,
                   const Progress *progress, Error *error)
{
    const Language *language = solution->language;
    if (solution->entry.problem->check && language && !settings->timeout_given &&
        *solution->verification.entry)
        solution->limits.seconds *= SEARCH_PATIENCE;
    Outline outline = {0};
    bool ok = (!language || !language->program || !solution->source.code ||
               outline_read(&outline, &solution->source, language, error)) &&
              grade_outlined(solution, &outline, settings, rows, progress, error);
    outline_free(&outline);
    return ok;
}
