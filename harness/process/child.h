/* Running another program within limits, and leaving nothing of it behind.
 *
 * The program gets requests on descriptor 3 and writes replies to 4, so that what it prints or
 * reads of its own accord cannot be mistaken for either. Its standard input is empty. It runs
 * under a supervisor (supervisor.c), with every BENCHMARK_* variable removed. No shell is involved.
 */
#pragma once

#include <stdint.h>

#include "core/base/progress.h"
#include "core/base/text.h"
#include "core/finding.h"
#include "harness/process/scratch.h"

enum { REQUEST_FD = 3, REPLY_FD = 4, PAGE_FD = 5, PAGE_BYTES = 4096 };

/* A shared page starts zeroed, is mapped by both sides, and can still be read after the child has
 * crashed. Any change in it counts as a sign of life. */
typedef struct {
    int descriptor;
    void *memory;
} SharedPage;

bool shared_page_open(SharedPage *page, Error *error);
void shared_page_close(SharedPage *page);

/* A limit of zero is no limit. */
typedef struct {
    double seconds;  /* the longest wait for a reply or another sign of life */
    uint64_t memory; /* the resident bytes of the child and its descendants together */
    uint64_t output; /* the bytes that it may print */
} Limits;

/* A confined child has these two folders within its own. */
#define PRIVATE_HOME "home"
#define PRIVATE_TMPDIR "tmp"

/* Tells whether the kernel has Landlock. Without it, a confined child only has folders of its own,
 * and can still reach others by their full names. */
bool can_confine(void);

typedef struct {
    const char *const *argv;      /* ends with NULL; argv[0] is looked up in PATH */
    const char *const *variables; /* optional; each is "NAME=value", and NULL ends them */
    const char *directory;        /* where it runs; NULL means the current folder */
    const Scratch *confined;      /* if not NULL, the one folder in which it can change anything */
    const char *terminal;         /* if not NULL, a device that it may write too */
    Limits limits;
    double startup_seconds; /* if not 0, the time limit until its first reply or sign of life */
    const SharedPage *page; /* optional; the child finds it at PAGE_FD */
    bool standard_streams;  /* requests and replies use its standard input and output instead */

    /* Each callback may be NULL. Requests and replies flow at the same time, so a program that
     * buffers either cannot cause a deadlock. */
    void *context;
    size_t (*send)(void *context, uint8_t *buffer, size_t capacity);   /* 0 ends the requests */
    bool (*receive)(void *context, const uint8_t *bytes, size_t size); /* false stops the program */
    double (*done)(void *context);                                     /* its progress, 0 to 1 */
} Child;

/* `send` is always offered this much room. */
enum { CHILD_BUFFER = 65536 };

/* `send` returns this to be asked again after the program's next reply. */
#define SEND_LATER SIZE_MAX

typedef enum {
    ENDING_EXITED,      /* `code` is its exit status */
    ENDING_SIGNALLED,   /* `code` is the signal */
    ENDING_NOT_STARTED, /* `code` is the errno */
    ENDING_TIMED_OUT,
    ENDING_TOO_MUCH_MEMORY,
    ENDING_TOO_MUCH_OUTPUT,
    ENDING_STOPPED, /* `receive` returned false */
} EndingKind;

typedef struct {
    EndingKind kind;
    int code;
    uint64_t printed;            /* how many bytes it printed in all */
    char head[4096], tail[4096]; /* the start and the end of what it printed */
} Ending;

/* Runs the program and records in `ending` how it ended. This fails only if everyply is interrupted
 * or cannot set the program up. SIGPIPE must be ignored. Several threads may call it at once. */
bool child_run(const Child *child, Ending *ending, const Progress *progress, Error *error);

/* A Connection is everyply's side of one running child. */
typedef struct Connection Connection;

/* Starts a program that the caller talks to itself, through two descriptors that do not block. Its
 * callbacks and its time limit are not used. Returns NULL on failure. */
Connection *child_start(const Child *child, Error *error);
int child_requests(const Connection *connection);
int child_replies(const Connection *connection);

/* Has the program killed, which ends its replies. Call child_stop all the same. */
void child_kill(const Connection *connection);

/* Kills whatever is left of the program, tells how it ended, and frees the connection. Returns
 * false if it never started; what it printed then says why. */
bool child_stop(Connection *connection, Ending *ending);

static inline bool ended_well(const Ending *ending)
{
    return ending->kind == ENDING_EXITED && ending->code == 0;
}

/* What it says of a user's code that it ended so before its work was done. */
static inline Finding ending_finding(const Ending *ending)
{
    bool at_limit = ending->kind == ENDING_TIMED_OUT || ending->kind == ENDING_TOO_MUCH_MEMORY ||
                    ending->kind == ENDING_TOO_MUCH_OUTPUT;
    return at_limit ? FINDING_LIMIT : FINDING_CRASH;
}

/* This follows the description of a time-out, where the limit is the user's to set. */
#define TIMEOUT_ADVICE " (--timeout sets this limit)"

/* Describes an ending, as in "crashed (Segmentation fault)" or "gave no answer for 10 s". */
ShortText ending_text(const Ending *ending, const Limits *limits);
