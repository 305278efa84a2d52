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

/* Checks a command, or a LeetCode-style function, neither of which needs a form. */
static bool check_directly(Solution *solution, const ProgramSettings *settings,
                           const Problem *problem, bool guessed, Verification *row,
                           const Progress *progress, Error *error)
{
    Callee callee = {.solution = solution, .progress = progress};
    BoardFunction function = function_of(&callee, settings, &row->game);
    function.counts_from_0 = true;
    if (solution->language) {
        function.answers_cells = true;
        function.guessed = guessed;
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

static bool plays_any(const Problem *problem, const Games *games)
{
    FOR_EACH (game, games)
        if (plays(problem, game))
            return true;
    return false;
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
        ok = check_directly(solution, settings, problem, false, &row.verification, progress, error);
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
    if (!check_directly(solution, settings, related, false, &row, progress, error))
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

static bool has_leetcode_name(const Outline *outline, const Function *function)
{
    ShortText name = word_at(outline, function->name);
    for (const Problem *const *problem = problems; *problem; problem++)
        if (!(*problem)->check && text_find((*problem)->functions, name.text) >= 0)
            return true;
    return false;
}

/* A solution whose function was not found must not pass on the strength of a helper, and a game's
 * own `tic_tac_toe()` is no solution. */
static bool is_leetcode_solution(const Solution *solution, const Outline *outline)
{
    bool found = *solution->verification.entry;
    FOR_EACH (function, &outline->functions) {
        bool takes_nothing = is_word(outline, function->parameters + 1, ")");
        if (found && token_is(token_at(outline, function->name)->text, solution->entry.name))
            return !takes_nothing;
        if (!found && !takes_nothing && has_leetcode_name(outline, function) &&
            !same_word(outline, function->name, function->owner))
            return true;
        if (!found && name_has(outline, function->name, "tictactoe tic_tac_toe") &&
            (is_word(outline, function->owner, "Solution") ||
             find_word(outline, function->parameters, function->body, "moves") != NONE))
            return true;
    }
    return found;
}

/* A `best_move` outside LeetCode's class that fails may want another form of board. It does not if
 * it mostly makes legal moves in LeetCode's form. */
static bool wants_another_form(Solution *solution, const Verification *verdict,
                               const ProgramSettings *settings, bool *wants,
                               const Progress *progress, Error *error)
{
    const Problem *problem = solution->entry.problem;
    bool ran = verdict->counterexample.kind != INPUT_NONE;
    *wants = problem->check && strcmp(solution->entry.owner, "Solution") != 0 &&
             (verdict->status == STATUS_SKIPPED || status_is_fault(verdict->status));
    if (!*wants || !ran)
        return true;
    Verification row = {.game = problem->game()};
    bool ok = check_directly(solution, settings, problem->related ? problem->related : problem,
                             true, &row, progress, error);
    *wants = row.status == STATUS_SKIPPED;
    return ok;
}

static bool has_verdict_on_bot(const ProgramRows *rows)
{
    FOR_EACH (row, rows)
        if (row->verification.status != STATUS_SKIPPED &&
            problem_named(row->verification.problem)->chooses_moves)
            return true;
    return false;
}

/* A `bestMove` that was graded as LeetCode would gets rows instead, if it turns out to be in
 * another form. A verdict on `bestmove` stands unless that form makes sense, or the file is a whole
 * game. */
static bool try_other_forms(Solution *solution, Outline *outline, const ProgramSettings *settings,
                            ProgramRows *rows, const Progress *progress, Error *error)
{
    Verification verdict = rows->count ? rows->items->verification : solution->verification;
    bool wants = false;
    ProgramRows other = {0};
    bool ok = wants_another_form(solution, &verdict, settings, &wants, progress, error) &&
              (!wants || check_program(solution, outline, settings, &other, progress, error));
    bool is_game =
        find_word(outline, 0, (int)outline->tokens.count, READS_INPUT " document") != NONE;
    if (wants && (rows->count || has_verdict_on_bot(&other) || (is_game && other.count))) {
        if (!other.count)
            solution_settle(solution, STATUS_SKIPPED, "no function of it chooses legal moves");
        program_rows_free(rows);
        *rows = other;
    } else {
        program_rows_free(&other);
    }
    return ok;
}

/* Grades a command, or a function in LeetCode's form. */
static bool grade_as_given(Solution *solution, const ProgramSettings *settings, ProgramRows *rows,
                           const Progress *progress, Error *error)
{
    const Problem *problem = solution->entry.problem;
    bool has_sides = settings->sides || settings->starters != SIDE_X;
    if (!solution_is_unsettled(solution))
        return true;
    if (!problem->chooses_moves && problem->check && solution->language) {
        solution_settle(solution, STATUS_SKIPPED, "it has no function to call; use --exec");
        return true;
    }
    if (problem->check && (!problem->related || has_sides))
        return add_direct_rows(solution, settings, rows, progress, error);
    bool ok = solution_grade(solution, progress, error);
    char *reason = solution->verification.reason;
    if (has_sides)
        text_append(reason, sizeof solution->verification.reason,
                    "%s--as and --first were not applied: the problem `%s` fixes the sides",
                    *reason ? "\n" : "", problem->name);
    return ok;
}

static bool grade_outlined(Solution *solution, Outline *outline, const ProgramSettings *settings,
                           ProgramRows *rows, const Progress *progress, Error *error)
{
    const Problem *given = settings->hints.problem;
    if (given && given->check && !plays_any(given, settings->games)) {
        solution_settle(solution, STATUS_SKIPPED,
                        short_text("`%s` is not for this --game", given->name).text);
        return true;
    }
    bool may_be_program =
        outline->syntax && (!given || given->check) && (settings->call || !solution->is_ambiguous);
    bool has_form = settings->call || settings->marks || settings->layout != LAYOUT_UNKNOWN;
    if (may_be_program && (has_form || (given && !given->chooses_moves) ||
                           !is_leetcode_solution(solution, outline))) {
        if (!check_program(solution, outline, settings, rows, progress, error))
            return false;
        if (!rows->count && !solution_is_unsettled(solution) && !settings->hints.entry)
            TEXT_APPEND(
                solution->verification.reason,
                "\nnor does any name suggest a win check or a bot; --entry names those too");
        if (rows->count || !solution_is_unsettled(solution))
            return true;
    }
    return grade_as_given(solution, settings, rows, progress, error) &&
           (!may_be_program ||
            try_other_forms(solution, outline, settings, rows, progress, error)) &&
           (rows->count || append_related(solution, settings, progress, error));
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
