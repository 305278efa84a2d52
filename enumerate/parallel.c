#include "enumerate/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/list.h"

typedef struct {
    UnitWork *work;
    void *context;
    uint64_t units;
    atomic_uint_fast64_t next;
    atomic_int workers;
} Queue;

static void *do_units(void *argument)
{
    Queue *queue = argument;
    int worker = ++queue->workers;
    for (uint64_t unit = queue->next++; unit < queue->units; unit = queue->next++)
        queue->work(queue->context, unit, worker);
    return NULL;
}

bool parallel_for(int jobs, uint64_t units, UnitWork *work, void *context, const Progress *progress,
                  Error *error)
{
    Queue queue = {.work = work, .context = context, .units = units};
    size_t wanted = MIN((uint64_t)jobs, units);
    pthread_t *helpers = allocate(wanted, sizeof *helpers, error);
    if (!helpers)
        return false;

    /* A thread that cannot be had only makes the work slower. */
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, do_units, &queue) == 0)
        started++;

    bool going = true;
    for (uint64_t unit = queue.next++; unit < units; unit = queue.next++) {
        going = progress_report(progress, (double)unit / (double)units, error);
        if (going)
            work(context, unit, 0);
        else
            queue.next = units;
    }
    while (started > 0)
        (void)pthread_join(helpers[--started], NULL); /* cannot fail: it is ours, and joinable */
    free(helpers);
    return going;
}
