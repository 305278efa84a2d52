/* Workers: hidden commands of this program, run as children. Both sides are the same executable,
 * so a request and a reply are each one struct of plain data, sent as it lies in memory. */
#pragma once

#include "core/game/input.h"
#include "harness/process/child.h"

typedef struct {
    const char *name; /* as listed in cli/program.c */
    const void *request;
    size_t request_size;
    void *reply;
    size_t reply_size;
    Limits limits;

    /* Set by the call. */
    bool answered; /* the whole reply came, and the worker then ended well */
    Ending ending;
    Input trail; /* as last left in the link's `trail`, which a user's code may have written over */
} WorkerCall;

bool worker_call(WorkerCall *call, const Progress *progress, Error *error);

/* Says what became of a worker that did not answer, with the end of what it printed. */
void worker_describe_fault(const WorkerCall *call, char *buffer, size_t size);

/* The worker's side. */
typedef struct {
    Progress progress; /* reports to the caller, and counts as a sign of life */
    Input *trail;      /* the caller can read this even after a crash */
} WorkerLink;

bool worker_begin(void *request, size_t size, WorkerLink *link, Error *error);
bool worker_reply(const void *reply, size_t size, Error *error);
