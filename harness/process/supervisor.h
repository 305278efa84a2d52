/* The supervisor: a hidden command of this program that stands between everyply and a child. It
 * adopts whatever the child leaves running, watches their memory, and kills them all when the child
 * ends, when it is told to with SIGTERM, or when everyply dies, even by SIGKILL. */
#pragma once

#include <sys/types.h>

#include "harness/process/child.h"

/* How this program runs itself: SELF_PATH WORKER_FLAG NAME ARGUMENTS... */
#define SELF_PATH "/proc/self/exe"
#define WORKER_FLAG "--worker"

/* What the supervisor writes to `verdict` just before it exits. */
typedef struct {
    EndingKind kind;
    int code;
} SupervisorReport;

/* The child's ends of the pipes. */
typedef struct {
    int requests, replies, output, verdict;
} SupervisorPipes;

bool supervisor_start(const Child *child, const SupervisorPipes *pipes, pid_t *supervisor,
                      Error *error);

/* The hidden command. */
bool supervisor_main(char **arguments, Error *error);
