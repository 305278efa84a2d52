/* Taking turns. A machine's speed changes from one moment to the next, so rows can be paired only
 * if they are timed at nearly the same moments. Each source keeps its own process, since users'
 * code may crash. The processes are therefore alive together, and only one works at a time.
 *
 * A thread looks after each process. Only the thread that has the turn runs, so they can share
 * data without further locks.
 */
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "bench/internal.h"

typedef struct {
    Turn *turns;
    size_t count;
    TurnTask *task;
    void *context;
} TurnOrder;

struct Turn {
    TurnOrder *order;
    pthread_t thread;
    sem_t granted;
    double done; /* the share of its work that it has finished */
    bool ended;
};

/* The turn goes to whichever has done least, and so all advance together. A semaphore that only
 * counts to 1 can fail in no way but by an interrupted wait. */
static void pass_on(TurnOrder *order)
{
    Turn *next = NULL;
    for (Turn *turn = order->turns; turn < order->turns + order->count; turn++)
        if (!turn->ended && (!next || turn->done < next->done))
            next = turn;
    if (next)
        (void)sem_post(&next->granted);
}

static void await(Turn *turn)
{
    while (sem_wait(&turn->granted) != 0 && errno == EINTR) {
    }
}

void turn_yield(void *context, double done)
{
    Turn *turn = context;
    turn->done = done;
    pass_on(turn->order);
    await(turn);
}

static void *take_turns(void *context)
{
    Turn *turn = context;
    TurnOrder *order = turn->order;
    await(turn);
    order->task(order->context, (size_t)(turn - order->turns), turn);
    turn->ended = true;
    pass_on(order);
    return NULL;
}

bool turns_run(size_t count, TurnTask *task, void *context, Error *error)
{
    TurnOrder order = {
        .turns = allocate(count, sizeof *order.turns, error), .task = task, .context = context};
    if (!order.turns)
        return false;

    /* The first task runs on this thread. A `done` of -1 lets all start before any is timed. */
    int failure = 0;
    while (!failure && order.count < count) {
        Turn *turn = &order.turns[order.count];
        *turn = (Turn){.order = &order, .done = -1};
        (void)sem_init(&turn->granted, 0, 0);
        failure = order.count ? pthread_create(&turn->thread, NULL, take_turns, turn) : 0;
        order.count += !failure;
    }
    pass_on(&order);
    take_turns(order.turns);
    for (size_t i = 1; i < order.count; i++)
        (void)pthread_join(order.turns[i].thread, NULL); /* Each is ours, and joinable. */
    free(order.turns);
    return !failure || FAIL(error, "cannot start a thread for timing: %s", strerror(failure));
}
