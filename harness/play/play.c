#include "harness/play/play.h"

#include <stdlib.h>
#include <string.h>

#include "harness/play/console.h"
#include "harness/solution/driver_run.h"

enum { SHORTEST_SIDE = 3 };

bool play_settings_check(const PlaySettings *settings, bool has_pages, Error *error)
{
    Typing cells[MAX_CELLS];
    bool is_for_page = has_pages && cells_are_selector(settings->cells);
    if (settings->cells && !is_for_page && cells_split(settings->cells, cells) < SHORTEST_SIDE)
        return FAIL(error, CELLS_ADVICE);
    size_t longest = sizeof cells->text - 2;
    if (is_for_page && strlen(settings->cells) > longest)
        return FAIL(error, "--cells may have up to %zu bytes", longest);
    return !settings->before || strlen(settings->before) <= longest ||
           FAIL(error, "--before may have up to %zu bytes", longest);
}

bool play_suits(const PlaySettings *settings, const Game *game)
{
    Typing cells[MAX_CELLS];
    Shape shape = game->shape;
    return game->kind == GAME_BOARD && !game->misere &&
           MIN(MIN(shape.rows, shape.columns), shape.k) >= SHORTEST_SIDE &&
           (!settings->cells || cells_are_selector(settings->cells) ||
            cells_split(settings->cells, cells) == choice_count(game));
}

static bool add_unplayed(const ConsoleSitting *all, Finding finding, const char *reason,
                         Error *error)
{
    return sitting_add_unplayed(&all->sitting, finding, reason, all->stuck.text, error);
}

static bool add_played(const ConsoleSitting *all, Verdict *verdict, Error *error)
{
    if (all->program.unsanitized && verdict->row.status == STATUS_PASS)
        TEXT_APPEND(verdict->row.reason, "\nundefined behaviour was not looked for: %s",
                    all->program.unsanitized);
    return sitting_add(&all->sitting, verdict, error);
}

/* A crash before anything is typed is the program's own, unless it wants something that is not
 * here. */
static bool explain_no_way_in(const ConsoleSitting *all, Error *error)
{
    const PlayRequest *request = all->sitting.request;
    const View *start = &all->start;
    const char *excuse = start->fault ? program_excuse(&all->program, start->words) : NULL;
    if (excuse)
        return add_unplayed(all, FINDING_MACHINE, excuse, error);
    if (start->fault && start->fault != FINDING_LIMIT && !all->sitting.settings->before &&
        !request->has_rivals)
        return add_unplayed(all, start->fault, start->trouble, error);
    if (start->stopped && !start->fault && !*start->words && request->root)
        return true;
    const char *reason = "it was not played, since no way was found to put a move on its board; "
                         "--before and --cells say what to type";
    if (start->stopped)
        reason = "it was not played, since it never waits for a move";
    else if (reads_as_connect4(request, start->words) ||
             reads_as_connect4(request, all->stuck.text))
        reason = CONNECT4_ADVICE;
    return add_unplayed(all, FINDING_NO_WAY_IN, reason, error);
}

/* Bad input is tried in the first mode that was found. */
static bool judge_modes(ConsoleSitting *all, Error *error)
{
    Sitting *sitting = &all->sitting;
    const Language *language = all->program.language;
    Verdict input = {0};
    for (int mode = 0; mode < MODES; mode++) {
        all->way = all->ways[mode];
        if (!all->way.is_found)
            continue;
        Match match = console_match(all);
        match.exhaustive |= language && language->toolchain->native;
        match.mentions_chance = solution_may_use_chance(&all->program);
        if (!sitting_judge(sitting, &match, mode, error))
            return false;
        if (*input.row.problem)
            continue;
        input = sitting_verdict(sitting, &match, mode, "input");
        if (sitting->request->input && !bad_input_judge(&match, &all->way, &input.row, error))
            return false;
    }
    if (!*input.row.problem)
        return explain_no_way_in(all, error);
    return add_played(all, sitting->verdicts, error) && add_played(all, &input, error) &&
           add_played(all, &sitting->verdicts[BOT_SECOND], error) &&
           add_played(all, &sitting->verdicts[BOT_FIRST], error);
}

static void close_program(ConsoleSitting *all)
{
    for (Seats *seats = &all->sitting.seats; seats->count; seats->count--)
        console_close(&all->consoles[seats->count - 1]);
    solution_close(&all->program);
}

/* A game spends much of its time waiting for its turn on a core, so each core gets two seats. The
 * games of a command share one folder, so they are played one at a time. */
static bool sit(ConsoleSitting *all, const char *unsanitized, const Progress *progress,
                Error *error)
{
    const PlayRequest *request = all->sitting.request;
    Solution *program = &all->program;
    solution_from_command(program, &request->origin, problem_named("game"), request->grading);
    program->unsanitized = unsanitized;
    if (!(request->root ? solution_build_whole : solution_build)(program, progress, error))
        return false;
    if (!solution_is_unsettled(program))
        return sitting_add_unplayed(&all->sitting, program->verification.finding,
                                    program->verification.reason, "", error);
    int seats = request->root ? MIN(2 * all->sitting.settings->jobs, MOST_SEATS) : 1;
    while (all->sitting.seats.count < seats)
        if (!console_open(all, error))
            return false;
    if (!way_in_search(all, error))
        return false;
    if (all->consoles->pty.last_program || !solution_is_sanitized(program) || unsanitized)
        return judge_modes(all, error);
    close_program(all);
    return sit(all, "the sanitizers could not start here", progress, error);
}

bool play_program(const PlayRequest *request, const PlaySettings *settings, Verifications *rows,
                  const Progress *progress, Error *error)
{
    ConsoleSitting *all = allocate(1, sizeof *all, error);
    if (!all)
        return false;
    sitting_begin(&all->sitting, request, settings, rows, progress);
    Progress building = progress_part(progress, NULL, 0, 0);
    bool ok = sit(all, NULL, &building, error);
    close_program(all);
    free(all);
    return ok;
}
