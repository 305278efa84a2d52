#include "harness/play/console.h"

#include <stdlib.h>
#include <string.h>

/* A program may print this much between two prompts. A wrong guess often starts an endless loop, so
 * the search allows less. */
enum { MOST_OUTPUT = 4 << 20, MOST_OUTPUT_IN_SEARCH = 256 << 10 };

enum { MOST_PAUSES = 4, LINES_AROUND_BOARD = 10 };

static Limits limits_of(const Console *console)
{
    Limits limits = console->program.limits;
    limits.seconds = console->way->is_found ? console->seats->reply_seconds : limits.seconds / 2;
    limits.output = console->way->is_found ? MOST_OUTPUT : MOST_OUTPUT_IN_SEARCH;
    return limits;
}

/* Reports the first finding in the log, with the first place in the user's files that it names. */
static void read_sanitizer_log(const Console *console, View *view)
{
    FILE *file =
        fopen(scratch_path(&console->workspace.scratch,
                           short_text(SANITIZER_LOG ".%d", (int)console->pty.last_program).text)
                  .text,
              "re");
    if (!file)
        return;
    char log[8192];
    log[fread(log, 1, sizeof log - 1, file)] = '\0';
    (void)fclose(file);
    const char *undefined = strstr(log, "runtime error: ");
    const char *address = strstr(log, "ERROR: AddressSanitizer: ");
    bool is_address = address && (!undefined || address < undefined);
    const char *what = is_address ? address : undefined;
    if (!what)
        return;
    what = strchr(what + strlen("ERROR: "), ':') + 2;
    const char *place = strstr(log, workspace_path(console->built_in, "/").text);
    view->fault = FINDING_UNDEFINED_BEHAVIOUR;
    TEXT_SET(view->trouble, "it has undefined behaviour");
    if (place) {
        char path[PATH_MAX];
        TEXT_SET(path, "%.*s", (int)strcspn(place, ":\n") + 1, place);
        TEXT_APPEND(view->trouble, " at %s%ld", strrchr(path, '/') + 1,
                    strtol(place + strlen(path), NULL, 10));
    }
    TEXT_APPEND(view->trouble, ": %.*s", (int)strcspn(what, is_address ? " \n" : "\n"), what);
}

/* Many right programs exit with a status other than 0, so that is a crash only with a trace. */
static void read_ending(const Console *console, View *view)
{
    static const char *const traces[] = {
        "Traceback (most", "Exception in", "Exception:",  "Error:",         "Error)", "Error [",
        "\nat ",           "goroutine ",   "panicked at", "RUST_BACKTRACE", NULL};
    const Ending *ending = &console->pty.ending;
    Limits limits = limits_of(console);
    view->stopped = !console->pty.waiting;
    if (view->stopped &&
        (ending->kind != ENDING_EXITED || (ending->code && text_has_any(view->words, traces))))
        view->fault = ending_finding(ending);
    if (view->fault && ending->kind == ENDING_EXITED)
        TEXT_SET(view->trouble, "it stops with an uncaught error");
    else if (view->fault && ending->kind == ENDING_TIMED_OUT)
        TEXT_SET(view->trouble,
                 "it hangs: it neither asks for input nor ends in %g s" TIMEOUT_ADVICE,
                 limits.seconds);
    else if (view->fault && ending->kind == ENDING_TOO_MUCH_OUTPUT)
        TEXT_SET(view->trouble, "it prints without end");
    else if (view->fault)
        TEXT_SET(view->trouble, "it %s", ending_text(ending, &limits).text);
    if (console->way->is_found && console->program.language && view->fault != FINDING_LIMIT)
        read_sanitizer_log(console, view);
}

static bool type_line(Console *console, const char *line, View *view, Error *error)
{
    evidence_add_key(&console->game, line);
    screen_note_typing(&console->screen);
    Limits limits = limits_of(console);
    if (!pty_type(&console->pty, line, &limits, &console->seats->progress, error))
        return false;
    layout_read_screen(&console->way->layout, &console->screen, &console->drawing, view);
    return true;
}

/* A pause is not a question, so it needs no answer in the way in. "Type a number and press Enter"
 * is no pause, so those words must start a sentence. */
static bool is_pause(const char *words)
{
    const char *line = prompt_of(words);
    const char *request = strstr(line, "Press ");
    bool asks_for_key = strcasestr(line, "any key") || strcasestr(line, "enter to continue") ||
                        strcasestr(line, "return to continue") ||
                        (request && strcasestr(request, "Press enter") == request &&
                         !strpbrk(line, "0123456789(") && !strcasestr(line, "confirm"));
    return asks_for_key && !strcasestr(line, " or ") && !strcasestr(line, "other");
}

static bool pass_pauses(Console *console, View *view, Error *error)
{
    bool ok = true;
    for (int i = 0; ok && i < MOST_PAUSES && console->pty.waiting && is_pause(view->words); i++) {
        size_t before = strlen(view->words);
        ok = type_line(console, "", view, error);
        if (strlen(view->words) == before)
            break;
    }
    return ok;
}

bool console_type(Console *console, const char *lines, View *view, Error *error)
{
    *view = (View){.board = console->drawing.board};
    for (int length = 0; *lines && console->pty.waiting; lines += length + 1) {
        length = (int)strcspn(lines, ";");
        Typing line;
        TEXT_SET(line.text, "%.*s", length, lines);
        if (!type_line(console, line.text, view, error) || !pass_pauses(console, view, error))
            return false;
    }
    read_ending(console, view);
    return true;
}

static bool start_starter(Console *console, Error *error)
{
    Solution *program = &console->program;
    const char *const shell[] = {STARTER_WITHOUT_SLEEP, "/bin/sh", "-c", program->origin.given,
                                 NULL};
    Child starter = {.limits.memory = program->limits.memory, .terminal = console->pty.path.text};
    console->pty.starter = solution_start(
        program, program->language ? program->language->run : shell, &starter, error);
    return console->pty.starter;
}

/* The words of the answers' own questions are no part of the game. */
static bool start(Player *player, uint64_t seed, View *view, Error *error)
{
    Console *console = (Console *)player;
    Limits limits = limits_of(console);
    pty_stop(&console->pty);
    screen_reset(&console->screen);
    console->screen.heeds_colour = console->way->heeds_colour;
    console->game = (Evidence){0};
    *view = (View){0};
    console->drawing = (Drawing){0};
    if (!(console->pty.starter
              ? !console->program.language || workspace_refresh(&console->workspace, error)
              : start_starter(console, error)) ||
        !pty_start(&console->pty, (uint32_t)small_seed(seed), &limits, &console->seats->progress,
                   error))
        return false;
    if (!console->pty.starter)
        screen_write(&console->screen, console->pty.ending.head, strlen(console->pty.ending.head));
    layout_read_screen(&console->way->layout, &console->screen, &console->drawing, view);
    if (!pass_pauses(console, view, error))
        return false;
    read_ending(console, view);
    for (const char *answer = console->way->before.text; *answer && !view->stopped;
         answer = strchr(answer, ';') + 1) {
        Typing line;
        TEXT_SET(line.text, "%.*s;", (int)strcspn(answer, ";"), answer);
        console->drawing = (Drawing){0};
        if (!console_type(console, line.text, view, error))
            return false;
    }
    return true;
}

static bool choose(Player *player, int cell, View *view, Error *error)
{
    Console *console = (Console *)player;
    Position before = console->drawing.board;
    if (!console_type(console, console->way->cells[cell % choice_count(console->way->game)].text,
                      view, error))
        return false;
    bool was_refused = has_cell(position_taken(before), cell) && same_board(before, view->board);
    return !was_refused || !console->way->pauses_on_refusal || view->stopped ||
           console_type(console, ";", view, error);
}

/* A board may have all its rows alike, but one more such line or a second blank one is left out. */
static bool repeats(const ScreenLine *line, int lines_above, int rows)
{
    int alike = 0;
    while (alike < lines_above && line[-1 - alike].length == line->length &&
           memcmp(line[-1 - alike].cells, line->cells,
                  (size_t)line->length * sizeof *line->cells) == 0)
        alike++;
    return alike >= (line->length ? rows : 1);
}

static bool is_drawn(const ScreenLine *line)
{
    return line->length && is_drawing(screen_line_text(line).text);
}

/* What has been cleared away is shown only if it is fresh. A drawing that would be cut is left out,
 * unless it is most of what there is. */
static void describe(const Player *player, Evidence *evidence)
{
    const Console *console = (const Console *)player;
    const Screen *screen = &console->screen;
    int end = screen_length(screen);
    int rows = console->way->game->shape.rows;
    int first = end;
    for (size_t size = strlen(console->game.keys);
         first > MAX(end - 2 * rows - LINES_AROUND_BOARD, 0) &&
         size < sizeof evidence->text * 3 / 4;)
        size += strlen(screen_line_text(&screen->lines[--first]).text);
    int whole = first;
    while (first > 0 && whole < end && is_drawn(&screen->lines[whole - 1]) &&
           is_drawn(&screen->lines[whole]))
        whole++;
    first = end - whole > rows ? whole : first;
    while (first < MIN(screen->top, end) && !screen->lines[first].fresh)
        first++;
    *evidence = console->game;
    if (*console->game.keys)
        TEXT_SET(evidence->text, "\ntype these, each followed by Enter:\n %s", console->game.keys);
    TEXT_APPEND(evidence->text, first < end ? "\nits last screen:" : "\nits screen is blank");
    for (int i = first; i < end; i++) {
        if (i == first ? !screen->lines[i].length : repeats(&screen->lines[i], i - first, rows))
            continue;
        LineText line = screen_line_text(&screen->lines[i]);
        if (console->program.language && strchr(line.text, '/')) {
            workspace_restore_paths(&console->workspace, line.text);
            workspace_restore_paths(console->built_in, line.text);
        }
        TEXT_APPEND(evidence->text, "\n  %s", line.text);
    }
}

static double seconds(const Player *player)
{
    return pty_seconds(&((const Console *)player)->pty);
}

bool console_open(ConsoleSitting *all, Error *error)
{
    const ProjectFile *root = all->sitting.request->root;
    Seats *seats = &all->sitting.seats;
    Console *console = &all->consoles[seats->count];
    seats->players[seats->count++] = &console->player;
    *console = (Console){.player = {start, choose, describe, seconds},
                         .program = all->program,
                         .built_in = all->program.origin.workspace,
                         .seats = seats,
                         .way = &all->way};
    console->program.origin.workspace = root ? &console->workspace : NULL;
    bool ok = pty_open(&console->pty, error) && screen_open(&console->screen, error) &&
              (!root || workspace_open(&console->workspace, root, error));
    console->pty.context = &console->screen;
    console->pty.shown = screen_write;
    return ok;
}

void console_close(Console *console)
{
    pty_close(&console->pty);
    screen_close(&console->screen);
    workspace_close(&console->workspace);
}

Match console_match(ConsoleSitting *all)
{
    const WayIn *way = &all->way;
    Match match = sitting_match(&all->sitting, way->has_bot);
    for (int i = 0; i < 2; i++) {
        match.marks[i] = way->heeds_colour ? short_text("the %s colour", i ? "second" : "first")
                                           : character_text(way->layout.marks[i]);
        match.names[i] = strstr(way->before.text, player_names[i]) ? player_names[i] : NULL;
    }
    char cells[MAX_CELLS * sizeof(Typing) / 4] = "";
    for (int cell = 0; cell < choice_count(way->game); cell++)
        TEXT_APPEND(cells, "%s%.*s", cell ? "|" : "", (int)strlen(way->cells[cell].text) - 1,
                    way->cells[cell].text);
    if (*way->before.text)
        arguments_add_option(&match.options, "--before", way->before.text);
    arguments_add_option(&match.options, "--cells", cells);
    return match;
}
