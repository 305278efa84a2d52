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
    limits.seconds /= console->searching ? 2 : 1;
    limits.output = console->searching ? MOST_OUTPUT_IN_SEARCH : MOST_OUTPUT;
    return limits;
}

/* Adds the fresh lines to the view's words, and drops the oldest if there is no room. */
static void read_screen(Console *console, View *view)
{
    const Screen *screen = &console->screen;
    bool is_drawing[SCREEN_LINES] = {false};
    Drawing drawing;
    if (console->way->layout.marks[0] &&
        layout_read_screen(&console->way->layout, screen, position_ply(console->board), &drawing,
                           is_drawing)) {
        console->board = drawing.board;
        console->other_mark = drawing.other_mark;
    }
    view->board = console->board;
    for (int i = 0, length = screen_length(screen); i < length; i++) {
        const ScreenLine *line = &screen->lines[i];
        ScreenLine beside;
        if (is_drawing[i]) {
            beside = layout_beside(&console->way->layout, line);
            line = &beside;
        }
        if (!line->fresh || line->typed || !line->length)
            continue;
        char text[sizeof view->words / 2] = "";
        screen_append_line(line, text, sizeof text);
        while (strlen(view->words) + strlen(text) + 2 > sizeof view->words) {
            const char *rest = strchrnul(view->words, '\n');
            memmove(view->words, rest + !!*rest, strlen(rest) + !*rest);
        }
        TEXT_APPEND(view->words, "%s%s", *view->words ? "\n" : "", text + strspn(text, " "));
    }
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
static bool has_trace(const char *words)
{
    static const char *const signs[] = {
        "Traceback (most", "Exception in", "Exception:", "Error:",      "Error)",
        "Error [",         "\nat ",        "goroutine ", "panicked at", "RUST_BACKTRACE"};
    for (size_t i = 0; i < LENGTH(signs); i++)
        if (strstr(words, signs[i]))
            return true;
    return false;
}

static void read_ending(const Console *console, View *view)
{
    const Ending *ending = &console->pty.ending;
    Limits limits = limits_of(console);
    view->stopped = !console->pty.waiting;
    if (view->stopped &&
        (ending->kind != ENDING_EXITED || (ending->code && has_trace(view->words))))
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
    if (!console->searching && console->program.language && view->fault != FINDING_LIMIT)
        read_sanitizer_log(console, view);
}

static bool type_line(Console *console, const char *line, View *view, Error *error)
{
    enum { WIDTH = 72 }; /* With its indent and quotes, a line of these fits in 80 columns. */
    bool is_plain = *line && !strpbrk(line, " \"");
    const char *last_break = strrchr(console->typed, '\n');
    if (*console->typed && strlen(last_break ? last_break : console->typed) + strlen(line) > WIDTH)
        TEXT_APPEND(console->typed, "\n ");
    TEXT_APPEND(console->typed, is_plain ? " %s" : " \"%s\"", line);
    screen_note_typing(&console->screen);
    Limits limits = limits_of(console);
    if (!pty_type(&console->pty, line, &limits, console->progress, error))
        return false;
    read_screen(console, view);
    return true;
}

/* A pause is not a question, so it needs no answer in the way in. "Type a number and press Enter"
 * is no pause, so those words must start a sentence. */
static bool is_pause(const char *words)
{
    const char *line = strrchr(words, '\n') ? strrchr(words, '\n') + 1 : words;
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
    *view = (View){.board = console->board};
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
    *console->typed = '\0';
    *view = (View){0};
    console->board = view->board;
    Random mixer = {seed};
    if (!(console->pty.starter
              ? !console->program.language || workspace_refresh(&console->workspace, error)
              : start_starter(console, error)) ||
        !pty_start(&console->pty, (uint32_t)(random_next(&mixer) >> 33), &limits, console->progress,
                   error))
        return false;
    if (!console->pty.starter)
        screen_write(&console->screen, console->pty.ending.head, strlen(console->pty.ending.head));
    read_screen(console, view);
    if (!pass_pauses(console, view, error))
        return false;
    read_ending(console, view);
    for (const char *answer = console->way->before.text; *answer && !view->stopped;
         answer = strchr(answer, ';') + 1) {
        Typing line;
        TEXT_SET(line.text, "%.*s;", (int)strcspn(answer, ";"), answer);
        console->board = (Position){{0, 0}};
        if (!console_type(console, line.text, view, error))
            return false;
    }
    return true;
}

static bool choose(Player *player, int cell, View *view, Error *error)
{
    Console *console = (Console *)player;
    Position before = console->board;
    if (!console_type(console, console->way->cells[cell % choice_count(console->way->game)].text,
                      view, error))
        return false;
    bool was_refused = has_cell(position_taken(before), cell) &&
                       memcmp(&before, &console->board, sizeof before) == 0;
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

/* What has been cleared away is shown only if it is fresh. */
static void describe(const Player *player, Evidence *evidence)
{
    const Console *console = (const Console *)player;
    const Screen *screen = &console->screen;
    int end = screen_length(screen);
    int rows = console->way->game->shape.rows;
    int first = end;
    for (char text[sizeof evidence->text] = "";
         first > MAX(end - 2 * rows - LINES_AROUND_BOARD, 0) &&
         strlen(text) + strlen(console->typed) < sizeof text * 3 / 4;)
        screen_append_line(&screen->lines[--first], text, sizeof text);
    while (first < MIN(screen->top, end) && !screen->lines[first].fresh)
        first++;
    *evidence->text = '\0';
    if (*console->typed)
        TEXT_SET(evidence->text, "\ntype these, each followed by Enter:\n %s", console->typed);
    TEXT_APPEND(evidence->text, first < end ? "\nits last screen:" : "\nit shows nothing");
    for (int i = first; i < end; i++) {
        if (i == first ? !screen->lines[i].length : repeats(&screen->lines[i], i - first, rows))
            continue;
        TEXT_APPEND(evidence->text, "\n  ");
        char line[4 * PTY_COLUMNS + 8] = "";
        screen_append_line(&screen->lines[i], line, sizeof line);
        if (console->program.language && strchr(line, '/')) {
            workspace_restore_paths(&console->workspace, line);
            workspace_restore_paths(console->built_in, line);
        }
        TEXT_APPEND(evidence->text, "%s", line);
    }
}

static double seconds(const Player *player)
{
    return pty_seconds(&((const Console *)player)->pty);
}

bool console_open(Console *console, const Solution *built, const ProjectFile *root,
                  const Progress *progress, Error *error)
{
    *console = (Console){.player = {start, choose, describe, seconds},
                         .program = *built,
                         .built_in = built->origin.workspace,
                         .progress = progress};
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
