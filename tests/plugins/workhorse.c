/* A right strategy that does a known share of extra work, for measuring how often timing notices:
 * after each batch it does the first EXTRA_PERCENT of the batch again. */
#include <everyply/strategy.h>

#ifndef NAME
#define NAME "workhorse"
#endif
#ifndef EXTRA_PERCENT
#define EXTRA_PERCENT 0
#endif

EVERYPLY_INLINE bool has_line(const void *tables, uint64_t marks)
{
    static const uint64_t lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    (void)tables;
    for (int line = 0; line < 8; line++)
        if ((marks & lines[line]) == lines[line])
            return true;
    return false;
}

EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    return has_line(tables, *(uint64_t *)state |= (uint64_t)1 << cell);
}

EVERYPLY_REPLAY(replay_once, uint64_t, everyply_no_start, play)

static void replay(const void *tables, const uint8_t *cells, const uint8_t *lengths, size_t count,
                   uint8_t *winners)
{
    /* Through a pointer, so that all builds run the very same loop. */
    static __typeof__(replay_once) *volatile const loop = replay_once;
    loop(tables, cells, lengths, count, winners);
    loop(tables, cells, lengths, count * EXTRA_PERCENT / 100, winners);
}

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    if (host->rows != 3 || host->columns != 3 || host->k != 3)
        return "it is for tic-tac-toe only";
    detector->state_size = sizeof(uint64_t);
    detector->play = play;
    detector->replay = replay;
    return NULL;
}

const everyply_strategy *const *everyply_strategies(void)
{
    static const everyply_strategy workhorse = {
        .size = sizeof(everyply_strategy), .name = NAME, .prepare = prepare};
    static const everyply_strategy *const strategies[] = {&workhorse, NULL};
    return strategies;
}
