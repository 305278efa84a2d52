#include "harness/play/player.h"

#include <stdatomic.h>

#include "enumerate/parallel.h"

bool take_line(const char **words, WordsLine *line)
{
    int length = (int)strcspn(*words, "\n");
    TEXT_SET(line->text, "%.*s", length, *words);
    bool taken = **words;
    *words += length + ((*words)[length] == '\n');
    return taken;
}

void evidence_add_key(Evidence *evidence, const char *key)
{
    enum { WIDTH = 72 }; /* With its indent and quotes, a line of these fits in 80 columns. */
    if (*evidence->keys && strlen(prompt_of(evidence->keys)) + strlen(key) >= WIDTH)
        TEXT_APPEND(evidence->keys, "\n ");
    TEXT_APPEND(evidence->keys, *key && !strpbrk(key, " \"") ? " %s" : " \"%s\"", key);
}

static bool report(void *context, const char *task, double done)
{
    (void)task;
    Seats *seats = context;
    (void)pthread_mutex_lock(&seats->lock);
    seats->done = MIN(seats->done + done, 1);
    bool goes_on = progress_report(seats->outer, seats->done, &(Error){0});
    (void)pthread_mutex_unlock(&seats->lock);
    return goes_on;
}

void seats_begin(Seats *seats, const Progress *progress)
{
    *seats = (Seats){.progress = {.report = report, .context = seats, .to = 1},
                     .outer = progress,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
}

typedef struct {
    Seats *seats;
    SeatWork *work;
    void *context;
    double step;
    atomic_bool failed;
    Error error; /* This is set by the thread that set `failed`. */
} Sharing;

static void do_piece(void *context, uint64_t unit, int worker)
{
    Sharing *sharing = context;
    Error error;
    bool ok = sharing->failed ||
              (sharing->work(sharing->context, unit, sharing->seats->players[worker], &error) &&
               progress_report(&sharing->seats->progress, sharing->step, &error));
    if (!ok && !atomic_exchange(&sharing->failed, true))
        sharing->error = error;
}

bool seats_share(Seats *seats, size_t count, SeatWork *work, void *context, double share,
                 Error *error)
{
    Sharing sharing = {
        .seats = seats, .work = work, .context = context, .step = share / (double)MAX(count, 1)};
    if (!parallel_for(seats->count, count, do_piece, &sharing, NULL, error))
        return false;
    if (sharing.failed)
        *error = sharing.error;
    return !sharing.failed;
}

double seats_seconds(const Seats *seats)
{
    double seconds = 0;
    for (int seat = 0; seat < seats->count; seat++)
        seconds += seats->players[seat]->seconds(seats->players[seat]);
    return seconds;
}
