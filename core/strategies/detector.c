#include "core/strategies/detector.h"

#include <stdlib.h>

#include "core/base/text.h"

enum { TABLE_ALIGNMENT = 64 };

typedef struct {
    everyply_host public; /* first, so that `allocate` can find the rest */
    Detector *detector;
    bool *exhausted;
} Host;

static void *allocate_table(const everyply_host *public, size_t bytes)
{
    const Host *host = (const Host *)public;
    void *table = NULL;
    Error error;
    if (posix_memalign(&table, TABLE_ALIGNMENT, MAX(bytes, 1)) == 0 &&
        LIST_ADD(&host->detector->tables, table, &error))
        return memset(table, 0, bytes);
    free(table);
    *host->exhausted = true;
    return NULL;
}

static bool check_contract(const everyply_detector *calls, Error *error)
{
    if (!calls->play && !calls->wins)
        return FAIL(error, "`prepare` set neither `play` nor `wins`");
    if (calls->replay && !calls->play)
        return FAIL(error, "`prepare` set `replay` without `play`");
    if (calls->play && (calls->state_size < 1 || calls->state_size > EVERYPLY_MAX_STATE))
        return FAIL(error, "`state_size` is %zu; it must be from 1 to %d", calls->state_size,
                    EVERYPLY_MAX_STATE);
    return true;
}

bool detector_open(Detector *detector, const everyply_strategy *strategy, Shape shape, unsigned cpu,
                   Error *error)
{
    *detector = (Detector){.calls = {.size = sizeof detector->calls}};
    bool exhausted = false;
    Host host = {.public = {.size = sizeof host.public,
                            .rows = shape.rows,
                            .columns = shape.columns,
                            .k = shape.k,
                            .cpu = cpu,
                            .allocate = allocate_table},
                 .detector = detector,
                 .exhausted = &exhausted};
    const char *declined = strategy->prepare(&host.public, &detector->calls);
    if (exhausted)
        return FAIL(error, "out of memory for the tables of %s", strategy->name);
    if (!declined)
        return check_contract(&detector->calls, error);
    TEXT_SET(detector->declined, "%s", *declined ? declined : "declined without a reason");
    return true;
}

void detector_close(Detector *detector)
{
    FOR_EACH (table, &detector->tables)
        free(*table);
    free(detector->tables.items);
    *detector = (Detector){0};
}

size_t detector_state_blocks(const Detector *detector)
{
    size_t bytes = detector->calls.play ? detector->calls.state_size : sizeof(Marks);
    return (bytes + sizeof(StateBlock) - 1) / sizeof(StateBlock);
}

void detector_start(const Detector *detector, StateBlock *state)
{
    const everyply_detector *calls = &detector->calls;
    memset(state, 0, detector_state_blocks(detector) * sizeof *state);
    if (calls->play && calls->start)
        calls->start(calls->tables, state);
}

void detector_replay(const Detector *detector, const uint8_t *cells, const uint8_t *lengths,
                     size_t count, uint8_t *winners)
{
    if (detector->calls.replay) {
        detector->calls.replay(detector->calls.tables, cells, lengths, count, winners);
        return;
    }
    StateBlock states[2][MAX_STATE_BLOCKS];
    for (size_t game = 0; game < count; cells += lengths[game++]) {
        detector_start(detector, states[0]);
        detector_start(detector, states[1]);
        winners[game] = 0;
        for (int ply = 0; ply < lengths[game] && !winners[game]; ply++)
            if (detector_play(detector, states[ply % 2], cells[ply]))
                winners[game] = (uint8_t)(1 + ply % 2);
    }
}
