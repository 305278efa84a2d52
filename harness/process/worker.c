#include "harness/process/worker.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/list.h"
#include "harness/process/internal.h"

typedef struct {
    volatile uint64_t heartbeat;
    volatile double done;
    Input trail;
} WorkerPage;

typedef struct {
    WorkerCall *call;
    const WorkerPage *page;
    size_t sent, received;
} WorkerExchange;

static size_t send_request(void *context, uint8_t *buffer, size_t capacity)
{
    WorkerExchange *exchange = context;
    size_t size = MIN(capacity, exchange->call->request_size - exchange->sent);
    memcpy(buffer, (const char *)exchange->call->request + exchange->sent, size);
    exchange->sent += size;
    return size;
}

static bool receive_reply(void *context, const uint8_t *bytes, size_t size)
{
    WorkerExchange *exchange = context;
    if (size > exchange->call->reply_size - exchange->received)
        return false;
    memcpy((char *)exchange->call->reply + exchange->received, bytes, size);
    exchange->received += size;
    return true;
}

static double share_done(void *context)
{
    const WorkerExchange *exchange = context;
    return exchange->page->done;
}

bool worker_call(WorkerCall *call, const Progress *progress, Error *error)
{
    SharedPage page;
    if (!shared_page_open(&page, error))
        return false;
    WorkerExchange exchange = {.call = call, .page = page.memory};
    Child child = {.argv = (const char *const[]){SELF_PATH, WORKER_FLAG, call->name, NULL},
                   .limits = call->limits,
                   .page = &page,
                   .context = &exchange,
                   .send = send_request,
                   .receive = receive_reply,
                   .done = share_done};
    bool ok = child_run(&child, &call->ending, progress, error);
    if (ok && call->ending.kind == ENDING_NOT_STARTED)
        ok = FAIL(error, "cannot start a worker process: %s", strerror(call->ending.code));
    call->answered = ok && ended_well(&call->ending) && exchange.received == call->reply_size;
    call->trail = exchange.page->trail;
    shared_page_close(&page);
    return ok;
}

void worker_describe_fault(const WorkerCall *call, char *buffer, size_t size)
{
    enum { MOST_QUOTED = 600 };
    const char *printed = call->ending.tail;
    size_t length = strlen(printed);
    while (length > 0 && printed[length - 1] == '\n')
        length--;
    size_t quoted = MIN(length, MOST_QUOTED);
    text_append(buffer, size, "%s%s%s%.*s", ending_text(&call->ending, &call->limits).text,
                call->ending.kind == ENDING_TIMED_OUT ? TIMEOUT_ADVICE : "", quoted ? "\n" : "",
                (int)quoted, printed + length - quoted);
}

static bool report_to_caller(void *context, const char *task, double done)
{
    (void)task;
    WorkerPage *page = context;
    page->done = done;
    page->heartbeat++;
    return true;
}

bool worker_begin(void *request, size_t size, WorkerLink *link, Error *error)
{
    WorkerPage *page = mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, PAGE_FD, 0);
    if (page == MAP_FAILED)
        return FAIL(error, "workers are for everyply's own use");
    *link = (WorkerLink){.progress = {.report = report_to_caller, .context = page, .to = 1},
                         .trail = &page->trail};
    for (char *at = request; size > 0;) {
        ssize_t got = read(REQUEST_FD, at, size);
        if (got <= 0)
            return FAIL(error, "the worker's request was cut short");
        at += got;
        size -= (size_t)got;
    }
    return true;
}

bool worker_reply(const void *reply, size_t size, Error *error)
{
    for (const char *at = reply; size > 0;) {
        ssize_t put = write(REPLY_FD, at, size);
        if (put <= 0)
            return FAIL_ERRNO(error, "cannot send the worker's reply");
        at += put;
        size -= (size_t)put;
    }
    return true;
}
