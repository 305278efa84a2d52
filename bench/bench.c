#include "bench/bench.h"

#include <stdlib.h>
#include <string.h>

#include "bench/internal.h"

/* Six processes are the fewest that give a 95% interval. */
enum { PROCESSES = 20, QUICK_PROCESSES = 6 };

struct TimingTable {
    const TimingParams *params;
    Timings rows;
};

static Timing *find_row(TimingTable *table, const Measurement *measurement)
{
    FOR_EACH (row, &table->rows)
        if (row->workload == measurement->workload && row->order == measurement->order &&
            strcmp(row->strategy, measurement->strategy) == 0)
            return row;
    return NULL;
}

bool timing_table_add(TimingTable *table, const Measurement *measurement, Error *error)
{
    const TimingParams *params = table->params;
    Timing *row = find_row(table, measurement);
    if (!row) {
        Timing fresh = {.game = params->game,
                        .workload = measurement->workload,
                        .order = measurement->order,
                        .max = params->game.kind == GAME_COINS ? params->max : 0};
        TEXT_SET(fresh.strategy, "%s", measurement->strategy);
        TEXT_SET(fresh.timer, "%s", measurement->timer);
        if (!LIST_ADD(&table->rows, fresh, error))
            return false;
        row = &table->rows.items[table->rows.count - 1];
    }
    if (row->sample_count > params->process)
        return FAIL(error, "two strategies are named %s", measurement->strategy);
    row->samples[row->sample_count++] = measurement->sample;
    return true;
}

/* A row must have every process's sample, and a floor must have such a row above it. */
static bool is_worth_showing(const TimingTable *table, const Timing *row, int processes)
{
    if (row->sample_count < processes)
        return false;
    FOR_EACH (other, &table->rows)
        if (timings_compete(row, other) && !timing_is_floor(other) &&
            other->sample_count == processes)
            return true;
    return false;
}

static bool has_fault(const TimingFaults *faults, const TimingSource *source)
{
    FOR_EACH (fault, faults)
        if (fault->row == source->row)
            return true;
    return false;
}

bool bench_game(const TimingParams *params, const TimingSources *sources, Timings *timings,
                TimingFaults *faults, const Progress *progress, Error *error)
{
    int processes = params->quick ? QUICK_PROCESSES : PROCESSES;
    size_t steps = (size_t)processes * sources->count;
    TimingParams current = *params;
    TimingTable table = {.params = &current};
    bool ok = true;
    for (size_t step = 0; ok && step < steps; step++) {
        const TimingSource *source = &sources->items[step % sources->count];
        if (has_fault(faults, source))
            continue;
        Progress part = progress_step(progress, NULL, step, steps);
        current.process = (int)(step / sources->count);
        TimingFault fault = {.row = source->row};
        ok = source->sample(source->context, &current, &table, &fault, &part, error) &&
             (fault.status == STATUS_UNCHECKED || LIST_ADD(faults, fault, error));
    }

    size_t first = timings->count;
    FOR_EACH (row, &table.rows) {
        if (ok && is_worth_showing(&table, row, processes)) {
            timing_summarise(row);
            ok = LIST_ADD(timings, *row, error);
        }
    }
    if (timings->count > first)
        timings_rank(timings->items + first, timings->count - first);
    free(table.rows.items);
    return ok;
}
