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

#include "core/base/count.h"
#include "core/base/list.h"
#include "harness/process/internal.h"

enum { FIRST_FREE_FD = 10, POLL_MILLISECONDS = 50 };

/* Gives a descriptor a number above those that a child expects, so that setting up one of the
 * child's descriptors cannot overwrite the source of another. */
static int renumber(int descriptor)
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
    *page = (SharedPage){.descriptor = renumber(memfd_create("everyply", MFD_CLOEXEC))};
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

enum { REQUESTS, REPLIES, OUTPUT, REPORT, PIPES };

struct Connection {
    Child child;
    Ending ending;
    pid_t supervisor;
    struct pollfd ours[PIPES];
    bool stopped;    /* everyply has decided to stop the child, and has recorded why */
    double deadline; /* the time by which it must show a sign of life; 0 means never */
    uint8_t last_page[PAGE_BYTES];
    size_t sent, unsent; /* these count the bytes of `requests` */
    uint8_t requests[CHILD_BUFFER], incoming[CHILD_BUFFER];
};

static void stop_child(Connection *connection, EndingKind kind)
{
    if (!connection->stopped)
        connection->ending.kind = kind;
    connection->stopped = true;
}

static void set_deadline(Connection *connection, double seconds)
{
    connection->deadline = seconds > 0 ? clock_seconds() + seconds : 0;
}

static void send_more(Connection *connection)
{
    const Child *child = &connection->child;
    if (connection->unsent == 0) {
        connection->sent = 0;
        connection->unsent =
            child->send ? child->send(child->context, connection->requests, CHILD_BUFFER) : 0;
    }
    if (connection->unsent == SEND_LATER) {
        connection->unsent = 0;
        connection->ours[REQUESTS].events = 0;
        if (!(connection->ours[REQUESTS].revents & (POLLERR | POLLHUP)))
            return;
    }
    int *descriptor = &connection->ours[REQUESTS].fd;
    ssize_t size = connection->unsent ? write(*descriptor, connection->requests + connection->sent,
                                              connection->unsent)
                                      : 0;
    if (size > 0) {
        connection->sent += (size_t)size;
        connection->unsent -= (size_t)size;
    } else if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
        close_once(descriptor); /* all is sent, or the child has stopped listening */
    }
}

/* Reads from one pipe into `incoming`, and returns the number of bytes read. */
static size_t read_more(Connection *connection, int stream)
{
    int *descriptor = &connection->ours[stream].fd;
    ssize_t size = *descriptor < 0 ? 0 : read(*descriptor, connection->incoming, CHILD_BUFFER);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        close_once(descriptor);
    return size > 0 ? (size_t)size : 0;
}

static bool receive_more(Connection *connection)
{
    const Child *child = &connection->child;
    size_t size = connection->stopped ? 0 : read_more(connection, REPLIES);
    if (size == 0)
        return false;
    if (child->receive && !child->receive(child->context, connection->incoming, size))
        stop_child(connection, ENDING_STOPPED);
    connection->ours[REQUESTS].events = POLLOUT;
    set_deadline(connection, child->limits.seconds);
    return true;
}

static bool keep_output(Connection *connection)
{
    Ending *ending = &connection->ending;
    const size_t room = sizeof ending->head - 1;
    size_t size = read_more(connection, OUTPUT);
    size_t held = MIN(ending->printed, room);
    size_t fresh = MIN(size, room);
    size_t kept = MIN(held, room - fresh);
    memcpy(ending->head + held, connection->incoming, MIN(size, room - held));
    memmove(ending->tail, ending->tail + held - kept, kept);
    memcpy(ending->tail + kept, connection->incoming + size - fresh, fresh);
    ending->printed += size;
    if (connection->child.limits.output && ending->printed > connection->child.limits.output)
        stop_child(connection, ENDING_TOO_MUCH_OUTPUT);
    return size > 0;
}

static void check_heartbeat(Connection *connection)
{
    const Child *child = &connection->child;
    if (child->page && memcmp(connection->last_page, child->page->memory, PAGE_BYTES) != 0) {
        memcpy(connection->last_page, child->page->memory, PAGE_BYTES);
        set_deadline(connection, child->limits.seconds);
    }
    if (connection->deadline > 0 && clock_seconds() > connection->deadline)
        stop_child(connection, ENDING_TIMED_OUT);
}

/* Moves bytes until the supervisor reports or the child must be stopped. */
static bool exchange_until_end(Connection *connection, const Progress *progress, Error *error)
{
    const Child *child = &connection->child;
    set_deadline(connection,
                 child->startup_seconds > 0 ? child->startup_seconds : child->limits.seconds);
    while (!connection->stopped) {
        if (poll(connection->ours, PIPES, POLL_MILLISECONDS) < 0 && errno != EINTR)
            return FAIL_ERRNO(error, "cannot wait for %s", child->argv[0]);
        if (!progress_report(progress, child->done ? child->done(child->context) : 0, error))
            return false;
        if (connection->ours[REPORT].revents)
            break;
        if (connection->ours[REQUESTS].revents)
            send_more(connection);
        if (connection->ours[REPLIES].revents)
            (void)receive_more(connection);
        if (connection->ours[OUTPUT].revents)
            (void)keep_output(connection);
        check_heartbeat(connection);
    }
    return true;
}

/* The supervisor has not been reaped, so no other process can have taken its number. */
void child_kill(const Connection *connection)
{
    (void)kill(connection->supervisor, SIGTERM);
}

static bool open_pipe(Connection *connection, int stream, int *theirs, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL_ERRNO(error, "cannot make a pipe");
    bool writing = stream == REQUESTS;
    connection->ours[stream] =
        (struct pollfd){.fd = ends[writing], .events = writing ? POLLOUT : POLLIN};
    *theirs = renumber(ends[!writing]);
    if (*theirs < 0 || fcntl(ends[writing], F_SETFL, O_NONBLOCK) != 0)
        return FAIL_ERRNO(error, "cannot set up a pipe");
    return true;
}

static void connection_free(Connection *connection)
{
    for (int stream = 0; stream < PIPES; stream++)
        close_once(&connection->ours[stream].fd);
    free(connection);
}

Connection *child_start(const Child *child, Error *error)
{
    Connection *connection = allocate(1, sizeof *connection, error);
    if (!connection)
        return NULL;
    connection->child = *child;
    int theirs[PIPES];
    bool ok = true;
    for (int stream = 0; stream < PIPES; stream++) {
        theirs[stream] = connection->ours[stream].fd = -1;
        ok = ok && open_pipe(connection, stream, &theirs[stream], error);
    }
    SupervisorPipes pipes = {theirs[REQUESTS], theirs[REPLIES], theirs[OUTPUT], theirs[REPORT]};
    ok = ok && supervisor_start(child, &pipes, &connection->supervisor, error);
    for (int stream = 0; stream < PIPES; stream++)
        close_once(&theirs[stream]);
    if (ok)
        return connection;
    connection_free(connection);
    return NULL;
}

int child_requests(const Connection *connection)
{
    return connection->ours[REQUESTS].fd;
}

int child_replies(const Connection *connection)
{
    return connection->ours[REPLIES].fd;
}

/* Has the supervisor kill whatever is left, then takes what is still in the pipes. */
bool child_stop(Connection *connection, Ending *ending)
{
    pid_t supervisor = connection->supervisor;
    child_kill(connection);
    int status = 0;
    while (waitpid(supervisor, &status, 0) < 0 && errno == EINTR) {
    }
    while (receive_more(connection) || (!connection->stopped && keep_output(connection))) {
    }
    (void)keep_output(connection);
    SupervisorReport outcome = {ENDING_EXITED, WEXITSTATUS(status)};
    bool has_reported = read_more(connection, REPORT) >= sizeof outcome;
    if (has_reported)
        memcpy(&outcome, connection->incoming, sizeof outcome);
    else if (WIFSIGNALED(status))
        outcome = (SupervisorReport){ENDING_SIGNALLED, WTERMSIG(status)};
    *ending = connection->ending;
    if (!connection->stopped) {
        ending->kind = outcome.kind;
        ending->code = outcome.code;
    }
    bool started = has_reported || WIFSIGNALED(status) || connection->stopped;
    connection_free(connection);
    return started;
}

bool child_run(const Child *child, Ending *ending, const Progress *progress, Error *error)
{
    *ending = (Ending){0};
    Connection *connection = child_start(child, error);
    if (!connection)
        return false;
    bool ok = exchange_until_end(connection, progress, error);
    bool started = child_stop(connection, ending);
    return ok && (started || FAIL(error, "%.*s; check this machine's limits (ulimit -a)",
                                  (int)strcspn(ending->head, "\n"), ending->head));
}

ShortText ending_text(const Ending *ending, const Limits *limits)
{
    switch (ending->kind) {
    case ENDING_EXITED: return short_text("exited with status %d", ending->code);
    case ENDING_SIGNALLED:
        if (ending->code == SIGKILL)
            return short_text("was killed, as happens when the machine runs out of memory");
        return short_text("crashed (%s)", strsignal(ending->code));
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
