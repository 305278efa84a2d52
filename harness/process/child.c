#include "harness/process/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/list.h"
#include "harness/process/supervisor.h"

enum { FIRST_FREE_FD = 10, POLL_MILLISECONDS = 50 };

/* Moves a descriptor clear of the numbers that a child's are given. */
static int moved_up(int descriptor)
{
    if (descriptor < 0)
        return -1;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_FREE_FD);
    (void)close(descriptor);
    return moved;
}

static void close_once(int *descriptor)
{
    if (*descriptor >= 0)
        (void)close(*descriptor); /* pipes and memory hold nothing that could be lost */
    *descriptor = -1;
}

bool shared_page_open(SharedPage *page, Error *error)
{
    *page = (SharedPage){.descriptor = moved_up(memfd_create("everyply", MFD_CLOEXEC))};
    void *memory = MAP_FAILED;
    if (page->descriptor >= 0 && ftruncate(page->descriptor, PAGE_BYTES) == 0)
        memory = mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, page->descriptor, 0);
    if (memory == MAP_FAILED) {
        error_set_errno(error, "cannot make shared memory");
        close_once(&page->descriptor);
        return false;
    }
    page->memory = memory;
    return true;
}

void shared_page_close(SharedPage *page)
{
    if (page->memory)
        (void)munmap(page->memory, PAGE_BYTES);
    page->memory = NULL;
    close_once(&page->descriptor);
}

enum { REQUESTS, REPLIES, OUTPUT, VERDICT, PIPES };

typedef struct {
    const Child *child;
    Ending *ending;
    struct pollfd ours[PIPES];
    bool cut_short;  /* everyply has decided the ending */
    double deadline; /* for its next sign of life, or 0 */
    uint8_t last_page[PAGE_BYTES];
    size_t sent, unsent; /* within `requests` */
    uint8_t requests[CHILD_BUFFER], incoming[CHILD_BUFFER];
} Pump;

static void cut_short(Pump *pump, EndingKind kind)
{
    if (!pump->cut_short)
        pump->ending->kind = kind;
    pump->cut_short = true;
}

static void allow(Pump *pump, double seconds)
{
    pump->deadline = seconds > 0 ? clock_seconds() + seconds : 0;
}

static void send_more(Pump *pump)
{
    const Child *child = pump->child;
    if (pump->unsent == 0) {
        pump->sent = 0;
        pump->unsent = child->send ? child->send(child->context, pump->requests, CHILD_BUFFER) : 0;
    }
    int *descriptor = &pump->ours[REQUESTS].fd;
    ssize_t size = pump->unsent ? write(*descriptor, pump->requests + pump->sent, pump->unsent) : 0;
    if (size > 0) {
        pump->sent += (size_t)size;
        pump->unsent -= (size_t)size;
    } else if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
        close_once(descriptor); /* all is sent, or the child has stopped listening */
    }
}

/* The number of bytes now in `incoming`. */
static size_t read_more(Pump *pump, int stream)
{
    int *descriptor = &pump->ours[stream].fd;
    ssize_t size = *descriptor < 0 ? 0 : read(*descriptor, pump->incoming, CHILD_BUFFER);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        close_once(descriptor);
    return size > 0 ? (size_t)size : 0;
}

static bool receive_more(Pump *pump)
{
    const Child *child = pump->child;
    size_t size = pump->cut_short ? 0 : read_more(pump, REPLIES);
    if (size == 0)
        return false;
    if (child->receive && !child->receive(child->context, pump->incoming, size))
        cut_short(pump, ENDING_STOPPED);
    allow(pump, child->limits.seconds);
    return true;
}

static bool keep_output(Pump *pump)
{
    Ending *ending = pump->ending;
    const size_t room = sizeof ending->head - 1;
    size_t size = read_more(pump, OUTPUT);
    size_t held = MIN(ending->printed, room);
    size_t fresh = MIN(size, room);
    size_t kept = MIN(held, room - fresh);
    memcpy(ending->head + held, pump->incoming, MIN(size, room - held));
    memmove(ending->tail, ending->tail + held - kept, kept);
    memcpy(ending->tail + kept, pump->incoming + size - fresh, fresh);
    ending->printed += size;
    if (pump->child->limits.output && ending->printed > pump->child->limits.output)
        cut_short(pump, ENDING_TOO_MUCH_OUTPUT);
    return size > 0;
}

static void check_heartbeat(Pump *pump)
{
    const Child *child = pump->child;
    if (child->page && memcmp(pump->last_page, child->page->memory, PAGE_BYTES) != 0) {
        memcpy(pump->last_page, child->page->memory, PAGE_BYTES);
        allow(pump, child->limits.seconds);
    }
    if (pump->deadline > 0 && clock_seconds() > pump->deadline)
        cut_short(pump, ENDING_TIMED_OUT);
}

/* Moves bytes until the supervisor has a verdict or the child must be stopped. */
static bool pump_until_end(Pump *pump, const Progress *progress, Error *error)
{
    const Child *child = pump->child;
    allow(pump, child->startup_seconds > 0 ? child->startup_seconds : child->limits.seconds);
    while (!pump->cut_short) {
        if (poll(pump->ours, PIPES, POLL_MILLISECONDS) < 0 && errno != EINTR)
            return FAIL_ERRNO(error, "cannot wait for %s", child->argv[0]);
        if (!progress_report(progress, child->done ? child->done(child->context) : 0, error))
            return false;
        if (pump->ours[VERDICT].revents)
            break;
        if (pump->ours[REQUESTS].revents)
            send_more(pump);
        if (pump->ours[REPLIES].revents)
            (void)receive_more(pump);
        if (pump->ours[OUTPUT].revents)
            (void)keep_output(pump);
        check_heartbeat(pump);
    }
    return true;
}

/* Has the supervisor kill whatever is left, then takes what is still in the pipes. Returns false if
 * it gave up without starting the program. */
static bool finish(Pump *pump, pid_t supervisor)
{
    (void)kill(supervisor,
               SIGTERM); /* it is ours and not yet reaped, so the number is still its own */
    int status = 0;
    while (waitpid(supervisor, &status, 0) < 0 && errno == EINTR) {
    }
    while (receive_more(pump) || (!pump->cut_short && keep_output(pump))) {
    }
    (void)keep_output(pump);
    SupervisorReport verdict = {ENDING_EXITED, WEXITSTATUS(status)};
    if (read_more(pump, VERDICT) >= sizeof verdict)
        memcpy(&verdict, pump->incoming, sizeof verdict);
    else if (WIFSIGNALED(status))
        verdict = (SupervisorReport){ENDING_SIGNALLED, WTERMSIG(status)};
    else if (!pump->cut_short)
        return false;
    if (!pump->cut_short) {
        pump->ending->kind = verdict.kind;
        pump->ending->code = verdict.code;
    }
    return true;
}

static bool open_pipe(Pump *pump, int stream, int *theirs, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL_ERRNO(error, "cannot make a pipe");
    bool writing = stream == REQUESTS;
    pump->ours[stream] = (struct pollfd){.fd = ends[writing], .events = writing ? POLLOUT : POLLIN};
    *theirs = moved_up(ends[!writing]);
    if (*theirs < 0 || fcntl(ends[writing], F_SETFL, O_NONBLOCK) != 0)
        return FAIL_ERRNO(error, "cannot set up a pipe");
    return true;
}

bool child_run(const Child *child, Ending *ending, const Progress *progress, Error *error)
{
    *ending = (Ending){0};
    Pump *pump = allocate(1, sizeof *pump, error);
    if (!pump)
        return false;
    pump->child = child;
    pump->ending = ending;
    int theirs[PIPES];
    bool ok = true;
    for (int stream = 0; stream < PIPES; stream++) {
        theirs[stream] = pump->ours[stream].fd = -1;
        ok = ok && open_pipe(pump, stream, &theirs[stream], error);
    }
    SupervisorPipes pipes = {theirs[REQUESTS], theirs[REPLIES], theirs[OUTPUT], theirs[VERDICT]};
    pid_t supervisor = 0;
    ok = ok && supervisor_start(child, &pipes, &supervisor, error);
    for (int stream = 0; stream < PIPES; stream++)
        close_once(&theirs[stream]);
    if (ok) {
        ok = pump_until_end(pump, progress, error);
        if (!finish(pump, supervisor) && ok)
            ok = FAIL(error, "%.*s; check this machine's limits (ulimit -a)",
                      (int)strcspn(ending->head, "\n"), ending->head);
    }
    for (int stream = 0; stream < PIPES; stream++)
        close_once(&pump->ours[stream].fd);
    free(pump);
    return ok;
}

ShortText ending_text(const Ending *ending, const Limits *limits)
{
    switch (ending->kind) {
    case ENDING_EXITED: return short_text("exited with status %d", ending->code);
    case ENDING_SIGNALLED: return short_text("crashed (%s)", strsignal(ending->code));
    case ENDING_NOT_STARTED: return short_text("could not be started (%s)", strerror(ending->code));
    case ENDING_TIMED_OUT: return short_text("gave no answer for %g s", limits->seconds);
    case ENDING_TOO_MUCH_MEMORY:
        return short_text("used more than %s of memory", bytes_text((double)limits->memory).text);
    case ENDING_TOO_MUCH_OUTPUT:
        return short_text("printed more than %s", bytes_text((double)limits->output).text);
    case ENDING_STOPPED: break;
    }
    return short_text("was stopped");
}
