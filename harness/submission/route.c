/* Deciding whether a file is a LeetCode solution or an ordinary program, and grading it as that. */
#include <stdlib.h>
#include <string.h>

#include "harness/submission/checker.h"

static bool plays(const Problem *problem, const Game *game)
{
    Game standard = problem->game();
    return problem->any_board
               ? game->kind == GAME_BOARD && (problem->chooses_moves || !game->misere)
               : game_equal(game, &standard);
}

static bool is_other_board(const Game *game)
{
    Game standard = game_tictactoe();
    return game->kind == GAME_BOARD && !game_equal(game, &standard);
}

/* LeetCode's form of a bot is for the standard game alone. */
static bool needs_other_board(const Solution *solution, const Games *games)
{
    FOR_EACH (game, games)
        if (solution->entry.problem->chooses_moves && is_other_board(game))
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
        if (solution->language && is_other_board(game)) {
            verification_settle(&row.verification, FINDING_DECLINED);
            TEXT_SET(row.verification.reason,
                     "a bot in %s is called only on 3x3; give --exec a command that runs it",
                     solution->language->name);
        } else {
            ok = program_check_directly(solution, settings, problem, &row.verification, progress,
                                        error);
        }
        solution_restore_names(solution, row.verification.reason);
        ok = ok && LIST_ADD(rows, row, error);
    }
    return ok;
}

/* A solution gains the figures of a related problem, and the first line of that verdict if either
 * is a fault. One that is at fault only there has answered in two ways. */
static bool append_related(Solution *solution, const ProgramSettings *settings,
                           const Progress *progress, Error *error)
{
    const Problem *related = solution->entry.problem->related;
    Verification *verification = &solution->verification;
    if (!related || (verification->status != STATUS_FAIL && !solution_seems_right(solution)))
        return true;
    Verification row = {.game = verification->game};
    if (!program_check_directly(solution, settings, related, &row, progress, error))
        return false;
    memcpy(verification->sides, row.sides, sizeof row.sides);
    bool varied = row.failures || (!solution->language && row.finding == FINDING_CHANCE);
    if (verification->status == STATUS_PASS && varied) {
        verification_settle(verification, FINDING_CHANCE);
        TEXT_SET(verification->reason,
                 "it was right on every case, but gave other answers when asked again");
    }
    if (row.failures || (row.status == STATUS_PASS && verification->status == STATUS_FAIL))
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
        if (named && before > 0 && rows->count > before && has_verdict(&rows->items[before]))
            rows->items[0] = rows->items[before];
        if (named && before > 0)
            rows->count = before;
        if (named && rows->count && has_verdict(rows->items))
            break;
    }
    return true;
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
    BotHabits habits = {0};
    bool ok = program_probe(solution, settings, &habits, progress, error);
    *wants = habits.legal < MOSTLY_LEGAL;
    return ok;
}

/* A `bestMove` that was graded as LeetCode would gets rows instead, if it turns out to be in
 * another form. A verdict on `bestmove` stands unless that form makes sense, or the file is a whole
 * game, or a part of one that does not compile alone. */
static bool try_other_forms(Solution *solution, Outline *outline, const ProgramSettings *settings,
                            ProgramRows *rows, const Progress *progress, Error *error)
{
    Verification verdict = rows->count ? rows->items->verification : solution->verification;
    bool wants = false;
    ProgramRows other = {0};
    bool ok = wants_another_form(solution, &verdict, settings, &wants, progress, error) &&
              (!wants || check_program(solution, outline, settings, &other, progress, error));
    bool has_bot = false;
    FOR_EACH (row, &other)
        has_bot |= has_verdict(row) && problem_named(row->verification.problem)->chooses_moves;
    bool is_game =
        solution->origin.file->reads_input ||
        find_word(outline, 0, (int)outline->tokens.count, "document mainloop JFrame") != NONE;
    if (wants &&
        (rows->count || has_bot || (is_game && other.count) ||
         (solution->origin.file->is_needed && verdict.finding == FINDING_DOES_NOT_COMPILE))) {
        if (!other.count)
            solution_settle(solution, FINDING_UNCLEAR_CALL,
                            "no function of it chooses legal moves");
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
        solution_settle(solution, FINDING_NOTHING_TO_CHECK,
                        "it has no function to call; use --exec");
        return true;
    }
    bool is_direct = problem->check && (!problem->related || has_sides ||
                                        needs_other_board(solution, settings->games));
    BotHabits habits = {0};
    if (!is_direct && problem->check && !solution->language &&
        !(solution_build(solution, progress, error) &&
          program_probe(solution, settings, &habits, progress, error)))
        return false;
    if (is_direct || habits.gives_lists)
        return add_direct_rows(solution, settings, rows, progress, error);
    bool ok = solution_grade(solution, progress, error);
    char *reason = solution->verification.reason;
    if (has_sides)
        text_append(reason, sizeof solution->verification.reason,
                    "%s\n--as and --first were not applied: the problem `%s` fixes the sides",
                    *reason ? "" : "right on every case", problem->name);
    return ok;
}

bool route_solution(Solution *solution, Outline *outline, const ProgramSettings *settings,
                    ProgramRows *rows, const Progress *progress, Error *error)
{
    const Problem *given = settings->hints.problem;
    if (solution->entry.problem->check && solution->language && !settings->timeout_given &&
        *solution->verification.entry)
        solution->limits.seconds *= SEARCH_PATIENCE;
    bool is_for_game = !given || !given->check;
    FOR_EACH (game, settings->games)
        is_for_game = is_for_game || plays(given, game);
    if (!is_for_game) {
        solution_settle(solution, FINDING_NOTHING_TO_CHECK,
                        short_text("`%s` is not for this --game", given->name).text);
        return true;
    }
    bool may_be_program = outline->syntax && outline->syntax->calls && (!given || given->check) &&
                          (settings->call || !solution->is_ambiguous);
    bool has_form = settings->call || settings->marks || settings->layout != LAYOUT_UNKNOWN ||
                    needs_other_board(solution, settings->games);
    if (may_be_program &&
        (has_form || (given && !given->chooses_moves) ||
         !entry_is_leetcode(outline, *solution->verification.entry ? &solution->entry : NULL))) {
        ProgramSettings own = *settings;
        if (!own.sides && solution->entry.problem->chooses_moves &&
            strcmp(solution->entry.owner, "Solution") == 0)
            own.sides = BOTH_SIDES; /* as in LeetCode's form */
        if (!check_program(solution, outline, &own, rows, progress, error))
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
