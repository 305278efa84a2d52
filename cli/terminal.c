#include "cli/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/base/text.h"
#include "results/render/text_writer.h"

#define REDRAW_SECONDS 0.1
#define FIRST_DRAW_SECONDS 0.3
#define LOG_SECONDS 10.0
#define FIRST_ESTIMATE_SECONDS 1.5

enum { BAR_WIDTH = 20 };

static volatile sig_atomic_t interruption;

static struct {
    bool in_cluster, has_bar, has_log, bar_shown;
    int rank;
    double started, next_draw;
} screen;

static void note_signal(int number)
{
    interruption = number;
}

static bool is_capable_terminal(int descriptor)
{
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_open(const Cluster *cluster, Error *error)
{
    screen.rank = cluster_rank(cluster);
    screen.in_cluster = cluster;
    screen.has_log = cluster && screen.rank == 0;
    screen.has_bar = !cluster && is_capable_terminal(STDERR_FILENO);

    /* Ignoring SIGPIPE and SIGXFSZ turns them into errors from write(). SIGHUP stays ignored under
     * nohup. SIGCHLD must not be, or children could not be waited for. */
    const struct sigaction stop = {.sa_handler = note_signal};
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    const struct sigaction usual = {.sa_handler = SIG_DFL};
    struct sigaction hangup;
    if (sigaction(SIGINT, &stop, NULL) || sigaction(SIGTERM, &stop, NULL) ||
        sigaction(SIGPIPE, &ignore, NULL) || sigaction(SIGXFSZ, &ignore, NULL) ||
        sigaction(SIGCHLD, &usual, NULL) || sigaction(SIGHUP, NULL, &hangup) ||
        (hangup.sa_handler != SIG_IGN && sigaction(SIGHUP, &stop, NULL)))
        return FAIL_ERRNO(error, "cannot handle signals");
    return true;
}

int terminal_interrupted(void)
{
    return interruption;
}

/* mpirun passes for a terminal even when its output is redirected. */
bool terminal_has_colour(int descriptor)
{
    const char *refusal = getenv("NO_COLOR");
    return !screen.in_cluster && is_capable_terminal(descriptor) && !(refusal && *refusal);
}

void terminal_clear(void)
{
    if (screen.bar_shown)
        fputs("\r\033[K", stderr);
    screen.bar_shown = false;
}

static void draw_bar(const char *task, double done, double elapsed)
{
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 0.5 < done * BAR_WIDTH ? '#' : '.';
    char line[PAGE_WIDTH] = "";
    struct winsize window = {0};
    size_t room = sizeof line;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        room = MIN(room, window.ws_col);
    if (done > 0) /* A search cannot tell how far it has to go. */
        text_append(line, room, "[%s] %3.0f%%  ", bar, 100 * done);
    else
        text_append(line, room, "%s so far  ", duration_text(elapsed).text);
    if (elapsed >= FIRST_ESTIMATE_SECONDS && done > 0)
        text_append(line, room, "%s left  ", duration_text(elapsed * (1 - done) / done).text);
    text_append(line, room, "%s", task);
    fputs(screen.has_bar ? "\r" : "", stderr);
    write_cell(&(TextWriter){.out = stderr}, STYLE_PLAIN, line, 0);
    fputs(screen.has_bar ? "\033[K" : "\n", stderr);
    screen.bar_shown = screen.has_bar;
}

static bool report(void *context, const char *task, double done)
{
    (void)context;
    if (!screen.has_bar && !screen.has_log)
        return !interruption;
    double now = clock_seconds();
    double elapsed = now - screen.started;
    if (now >= screen.next_draw) {
        /* A log's lines come ever more rarely, so that a job of days leaves a page or two. */
        screen.next_draw = now + (screen.has_log ? MAX(LOG_SECONDS, elapsed / 8) : REDRAW_SECONDS);
        draw_bar(task, MIN(MAX(done, 0), 1), elapsed);
    }
    return !interruption;
}

Progress terminal_progress(const char *task)
{
    screen.started = clock_seconds();
    screen.next_draw = screen.started + (screen.has_log     ? LOG_SECONDS
                                         : screen.bar_shown ? 0
                                                            : FIRST_DRAW_SECONDS);
    return (Progress){.report = report, .task = task, .to = 1};
}

static bool is_uninterrupted(void *context, const char *task, double done)
{
    (void)context;
    (void)task;
    (void)done;
    return !interruption;
}

const Progress terminal_until_interrupted = {.report = is_uninterrupted};

void terminal_say(const char *format, ...)
{
    char message[4096] = "";
    va_list arguments;
    va_start(arguments, format);
    text_append_list(message, sizeof message, format, arguments);
    va_end(arguments);
    terminal_clear();
    if (screen.rank == 0)
        write_paragraph(&(TextWriter){.out = stderr}, STYLE_PLAIN, "", message);
}

void terminal_complain(const Error *error)
{
    terminal_clear();
    /* Most errors strike every rank alike. The others give the first a moment to report it and end
     * the job, which sends them SIGTERM, so that it is printed once. */
    if (screen.rank > 0 && !interruption)
        (void)sleep(2);
    if (screen.rank > 0 && interruption == SIGTERM)
        return;
    ShortText who = screen.rank > 0 ? short_text("rank %d: ", screen.rank) : (ShortText){""};
    write_text(&(TextWriter){.out = stderr}, STYLE_PLAIN, "everyply: %s%s\n", who.text,
               error->message);
}
