/* A plugin as written for release 1.0. It uses every member and macro that the header had. */
#include <everyply/strategy.h>

/* The state is the cells that a player does not have, so that `start` matters, and alignment. */
EVERYPLY_INLINE void start(const void *tables, void *state)
{
    (void)tables;
    volatile uintptr_t address = (uintptr_t)state;
    *(uint16_t *)state = address % 16 == 0 ? 0777 : 0;
}

EVERYPLY_INLINE bool has_line(const void *tables, uint64_t marks)
{
    return ((const uint8_t *)tables)[marks];
}

EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    uint16_t *missing = state;
    *missing = (uint16_t)(*missing - (1 << cell));
    return has_line(tables, 0777U - *missing);
}

EVERYPLY_REPLAY(replay, uint16_t, start, play)
EVERYPLY_WINS(wins, has_line)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    static const unsigned lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    everyply_no_start(NULL, NULL);
    if (host->size < sizeof *host || detector->size < sizeof *detector || EVERYPLY_MAX_STATE < 2)
        return "the host is older than this plugin";
    if (host->rows != 3 || host->columns != 3 || host->k != 3)
        return "only 3x3";
    uint8_t *table = host->allocate(host, 512);
    if (!table)
        return "out of memory";
    for (unsigned marks = 0; marks < 512; marks++)
        for (int line = 0; line < 8; line++)
            if ((marks & lines[line]) == lines[line])
                table[marks] = host->cpu & EVERYPLY_CPU_AVX2 ? 2 : 1;
    detector->tables = table;
    detector->state_size = sizeof(uint16_t);
    detector->start = start;
    detector->play = play;
    detector->replay = replay;
    detector->wins = wins;
    return NULL;
}

EVERYPLY_EXPORT const everyply_strategy *const *everyply_strategies(void)
{
    static const everyply_strategy frozen = {sizeof frozen, "frozen", "a table", prepare};
    static const everyply_strategy *const strategies[] = {&frozen, NULL};
    return strategies;
}
