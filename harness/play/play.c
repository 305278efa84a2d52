#include "harness/play/play.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/play/console.h"
#include "harness/solution/driver_run.h"

enum { SHORTEST_SIDE = 3 };

typedef struct {
    const PlayRequest *request;
    const PlaySettings *settings;
    Verifications *rows;
    Solution program;
    Seats seats;
    Console consoles[MOST_SEATS];
    WaySearch search;
    bool mentions_chance;
} Sitting;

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

static bool add_unplayed_program(const Sitting *sitting, Finding finding, const char *reason,
                                 Error *error)
{
    return add_unplayed(sitting->request, finding, reason, sitting->search.stuck.text,
                        sitting->rows, error);
}

static bool add_played(const Sitting *sitting, Verification *row, const WayIn *way, Error *error)
{
    if (!row->status)
        return true;
    row->options.size = 0;
    way_in_add_options(way, &row->options);
    if (sitting->mentions_chance || row->finding == FINDING_CHANCE ||
        (way->has_bot && !is_tictactoe(way->game)))
        arguments_add_option(&row->options, "--seed",
                             short_text("%" PRIu64, sitting->search.seed).text);
    if (sitting->program.unsanitized && row->status == STATUS_PASS)
        TEXT_APPEND(row->reason, "\nundefined behaviour was not looked for: %s",
                    sitting->program.unsanitized);
    return LIST_ADD(sitting->rows, *row, error);
}

/* A crash before anything is typed is the program's own, unless it wants something that is not
 * here. */
static bool explain_no_way_in(const Sitting *sitting, Error *error)
{
    const View *start = &sitting->search.start;
    const char *excuse = start->fault ? program_excuse(&sitting->program, start->words) : NULL;
    if (excuse)
        return add_unplayed_program(sitting, FINDING_MACHINE, excuse, error);
    if (start->fault && start->fault != FINDING_LIMIT && !sitting->settings->before &&
        !sitting->request->has_rivals)
        return add_unplayed_program(sitting, start->fault, start->trouble, error);
    if (start->stopped && !start->fault && !*start->words && sitting->request->root)
        return true;
    if (!start->stopped && (reads_as_connect4(sitting->request, start->words) ||
                            reads_as_connect4(sitting->request, sitting->search.stuck.text)))
        return add_unplayed_program(sitting, FINDING_NO_WAY_IN, CONNECT4_ADVICE, error);
    return add_unplayed_program(
        sitting, FINDING_NO_WAY_IN,
        start->stopped ? "it was not played, since it never waits for a move"
                       : "it was not played, since no way to type moves was found that shows "
                         "them on a board; if there is one, give it with --before and --cells",
        error);
}

static Match match_for(Sitting *sitting, const WayIn *way)
{
    const Language *language = sitting->program.language;
    Match match = way_in_use(way, &sitting->seats, false, sitting->search.seed);
    match.exhaustive = sitting->settings->deep || (language && language->toolchain->native);
    for (int seat = 0; seat < sitting->seats.count; seat++)
        sitting->consoles[seat].program.limits.seconds =
            reply_seconds(sitting->request, way->has_bot);
    match.unhurried = sitting->settings->deep;
    match.mentions_chance = sitting->mentions_chance;
    return match;
}

static bool judge_modes(Sitting *sitting, Error *error)
{
    const PlayRequest *request = sitting->request;
    const WayIn *ways = sitting->search.ways;
    const WayIn *first = NULL;
    ModeVerdicts verdicts = {0};
    for (int mode = 0; mode < MODES; mode++) {
        if (!sitting->search.found[mode])
            continue;
        first = first ? first : &ways[mode];
        Match match = match_for(sitting, &ways[mode]);
        if (!mode_judge(request, &match, mode, &verdicts, error))
            return false;
    }
    bool ok = add_played(sitting, &verdicts.game.row, &ways[verdicts.game_mode], error);
    if (ok && request->input) {
        Match match = match_for(sitting, first);
        Verification row = played_row(request, "input");
        ok = bad_input_judge(&match, first, &row, error) && add_played(sitting, &row, first, error);
    }
    for (int mode = BOT_SECOND; ok && mode < MODES; mode++)
        ok = add_played(sitting, &verdicts.bots[mode].row, &ways[mode], error);
    return ok;
}

static void close_consoles(Sitting *sitting)
{
    for (; sitting->seats.count; sitting->seats.count--)
        console_close(&sitting->consoles[sitting->seats.count - 1]);
}

/* A game spends much of its time waiting for its turn on a core, so each core gets two seats. */
static bool build_and_search(Sitting *sitting, const char *unsanitized, const Progress *progress,
                             Error *error)
{
    const PlayRequest *request = sitting->request;
    Solution *program = &sitting->program;
    solution_from_command(program, &request->origin, problem_named("game"), request->grading);
    program->unsanitized = unsanitized;
    if (!(request->root ? solution_build_whole(program, progress, error)
                        : solution_build(program, progress, error)))
        return false;
    sitting->search = (WaySearch){.game = request->rules,
                                  .before = sitting->settings->before,
                                  .cells = sitting->settings->cells,
                                  .seed = request->grading.seed};
    /* The games of a command share one folder, so they are played one at a time. */
    int seats = !solution_is_unsettled(program) ? 0
                : request->root                 ? MIN(2 * sitting->settings->jobs, MOST_SEATS)
                                                : 1;
    while (sitting->seats.count < seats) {
        Console *console = &sitting->consoles[sitting->seats.count];
        sitting->seats.players[sitting->seats.count++] = &console->player;
        if (!console_open(console, program, request->root, &sitting->seats.progress, error))
            return false;
    }
    return !seats || way_in_search(&sitting->search, &sitting->seats, error);
}

static bool sit(Sitting *sitting, const Progress *progress, Error *error)
{
    Solution *program = &sitting->program;
    if (!build_and_search(sitting, NULL, progress, error))
        return false;
    if (sitting->seats.count && !sitting->consoles->pty.last_program &&
        solution_is_sanitized(program)) {
        close_consoles(sitting);
        solution_close(program);
        if (!build_and_search(sitting, "the sanitizers could not start here", progress, error))
            return false;
    }
    if (!solution_is_unsettled(program))
        return add_unplayed_program(sitting, program->verification.finding,
                                    program->verification.reason, error);
    const bool *found = sitting->search.found;
    sitting->mentions_chance = solution_may_use_chance(program);
    return found[TWO_PLAYERS] || found[BOT_SECOND] || found[BOT_FIRST]
               ? judge_modes(sitting, error)
               : explain_no_way_in(sitting, error);
}

bool play_program(const PlayRequest *request, const PlaySettings *settings, Verifications *rows,
                  const Progress *progress, Error *error)
{
    Sitting *sitting = allocate(1, sizeof *sitting, error);
    if (!sitting)
        return false;
    sitting->request = request;
    sitting->settings = settings;
    sitting->rows = rows;
    seats_begin(&sitting->seats, progress);
    Progress building = progress_part(progress, NULL, 0, 0);
    bool ok = sit(sitting, &building, error);
    close_consoles(sitting);
    solution_close(&sitting->program);
    free(sitting);
    return ok;
}
