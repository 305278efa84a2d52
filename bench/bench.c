#include "bench/bench.h"

#include <stdlib.h>
#include <string.h>

#include "bench/internal.h"
#include "harness/process/machine.h"

/* Six processes are the fewest that give a 95% interval. */
enum { PROCESSES = 20, QUICK_PROCESSES = 6 };

/* Processes that take turns are in memory together, so a class of solutions goes in batches. */
enum { MOST_AT_ONCE = 8 };

struct TimingTable {
    const TimingParams *params;
    Timings rows;
};

bool timing_table_add(TimingTable *table, const Measurement *measurement, Error *error)
{
    const TimingParams *params = table->params;
    Timing fresh = {.game = params->game,
                    .workload = measurement->workload,
                    .order = measurement->order,
                    .max = params->game.kind == GAME_COINS ? params->max : 0};
    TEXT_SET(fresh.strategy, "%s", measurement->strategy);
    TEXT_SET(fresh.timer, "%s", measurement->timer);
    const Timing *found = timing_find(&table->rows, &fresh, fresh.order, fresh.strategy);
    if (!found && !LIST_ADD(&table->rows, fresh, error))
        return false;
    Timing *row = found ? (Timing *)found : &table->rows.items[table->rows.count - 1];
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

/* Sources whose processes take turns with each other. */
typedef struct {
    const TimingSource *sources;
    TimingTable *table;
    TimingFaults *faults;
    Progress progress;
    bool ok;
    Error *error;
} SourceBatch;

static void sample_source(void *context, size_t index, Turn *turn)
{
    SourceBatch *batch = context;
    const TimingSource *source = &batch->sources[index];
    if (!batch->ok || has_fault(batch->faults, source))
        return;
    TimingFault fault = {.row = source->row};
    Error error;
    bool ok = source->sample(source->context, batch->table->params, batch->table, &fault, turn,
                             &batch->progress, &error) &&
              (!fault.finding || LIST_ADD(batch->faults, fault, &error));
    if (batch->ok && !ok) {
        batch->ok = false;
        *batch->error = error;
    }
}

bool bench_game(const TimingParams *params, const TimingSources *sources, Timings *timings,
                TimingFaults *faults, const Progress *progress, Error *error)
{
    int processes = params->quick ? QUICK_PROCESSES : PROCESSES;
    size_t batches = (sources->count + MOST_AT_ONCE - 1) / MOST_AT_ONCE;
    size_t steps = (size_t)processes * batches;
    TimingParams current = *params;
    TimingTable table = {.params = &current};
    bool ok = true;
    for (size_t step = 0; ok && step < steps; step++) {
        size_t from = sources->count * (step % batches) / batches;
        size_t to = sources->count * (step % batches + 1) / batches;
        current.process = (int)(step / batches);
        current.core = sources->count > 1 ? cpu_current() : -1;
        SourceBatch batch = {.sources = sources->items + from,
                             .table = &table,
                             .faults = faults,
                             .progress = progress_step(progress, NULL, step, steps),
                             .ok = true,
                             .error = error};
        ok = turns_run(to - from, sample_source, &batch, error) && batch.ok;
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
