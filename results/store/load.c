/* Reading a run back. */
#include <stdlib.h>
#include <string.h>

#include "core/game/spelling.h"
#include "results/store/internal.h"

static bool no_runs(const char *path, Error *error)
{
    return FAIL(error, "there are no runs in %s yet; make one with `everyply run`", path);
}

Store *store_open(const char *path, const Progress *progress, Error *error)
{
    if (database_is_blank(path)) {
        no_runs(path, error);
        return NULL;
    }
    Store *store = allocate(1, sizeof *store, error);
    int64_t any = 0;
    if (store && database_open(store, path, false, progress, error) &&
        schema_migrate_copy(&current_schema, store, error) &&
        database_execute(store, "PRAGMA query_only = ON", error) &&
        database_integer(store, "SELECT EXISTS (SELECT * FROM run)", NULL, &any, error) &&
        (any || no_runs(path, error)))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store)
{
    if (store)
        database_close(store);
    free(store);
}

/* Each row is read into its place here, and then added to the run. */
typedef struct {
    Store *store;
    Run *run;
    VerificationRow verification;
    Timing timing;
    Sample sample;
    AnalysisRow analysis_row;
    Analysis analysis;
    Ply ply;
    LengthCount length;
} Loader;

static bool damaged(const Loader *loader, const char *what, Error *error)
{
    return FAIL(error, "%s is damaged: a run has an impossible %s", loader->store->path, what);
}

static bool add_verification(void *context, int64_t id, Error *error)
{
    (void)id;
    Loader *loader = context;
    Verification *record = &loader->verification.record;
    if (!input_unspell(record->game.shape, loader->verification.input, &record->counterexample) ||
        (record->game.kind == GAME_COINS && record->counterexample.kind == INPUT_MOVES))
        return damaged(loader, "counterexample", error);
    return LIST_ADD(&loader->run->verifications, *record, error);
}

static bool add_sample(void *context, int64_t process, Error *error)
{
    (void)process;
    Loader *loader = context;
    if (loader->timing.sample_count == MAX_PROCESSES)
        return damaged(loader, "number of samples", error);
    loader->timing.samples[loader->timing.sample_count++] = loader->sample;
    return true;
}

static bool add_timing(void *context, int64_t id, Error *error)
{
    Loader *loader = context;
    loader->timing.sample_count = 0;
    return table_read(loader->store, &sample_table, id, &loader->sample, add_sample, loader,
                      error) &&
           LIST_ADD(&loader->run->timings, loader->timing, error);
}

static bool add_ply(void *context, int64_t ply, Error *error)
{
    Loader *loader = context;
    if (ply < 0 || ply > MAX_SOLVED_CELLS)
        return damaged(loader, "ply", error);
    loader->analysis.plies[ply] = loader->ply;
    return true;
}

static bool add_length(void *context, int64_t length, Error *error)
{
    Loader *loader = context;
    if (length != loader->analysis.length_count || length > MAX_SOLVED_CELLS)
        return damaged(loader, "length", error);
    loader->analysis.lengths[loader->analysis.length_count++] = loader->length;
    return true;
}

static Outcome outcome_of_letter(char letter)
{
    static const char letters[] = OUTCOME_LETTERS;
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (Outcome)(found - letters) : OUTCOME_PENDING;
}

static bool add_analysis(void *context, int64_t id, Error *error)
{
    Loader *loader = context;
    const AnalysisRow *row = &loader->analysis_row;
    Analysis *analysis = &loader->analysis;
    *analysis = (Analysis){.game = row->game,
                           .value = outcome_of_letter(*row->value),
                           .ends_in = row->ends_in,
                           .flawless_games = row->flawless_games,
                           .max = row->max,
                           .pairs = {[OUTCOME_A] = row->pairs_alice, [OUTCOME_B] = row->pairs_bob}};
    if (!input_unspell(row->game.shape, row->longest_win, &analysis->longest_win) ||
        (*row->longest_win && analysis->longest_win.kind != INPUT_BOARD))
        return damaged(loader, "longest win", error);
    for (int cell = 0; row->openings[cell]; cell++)
        analysis->openings[cell] = outcome_of_letter(row->openings[cell]);
    return table_read(loader->store, &ply_table, id, &loader->ply, add_ply, loader, error) &&
           table_read(loader->store, &length_table, id, &loader->length, add_length, loader,
                      error) &&
           table_read(loader->store, &map_table, row->map, analysis->map, NULL, NULL, error) &&
           LIST_ADD(&loader->run->analyses, *analysis, error);
}

static bool find_run(Store *store, const char *name, int64_t *id, Error *error)
{
    bool latest = strcmp(name, "latest") == 0;
    bool numeric = name[strspn(name, "0123456789")] == '\0';
    const char *sql = latest    ? "SELECT max(id) FROM run"
                      : numeric ? "SELECT id FROM run WHERE id = ?"
                                : "SELECT max(id) FROM run WHERE label = ?";
    return database_integer(store, sql, latest ? NULL : name, id, error) &&
           (*id ||
            FAIL(error, "%s has no run '%s'; `everyply history` lists them", store->path, name));
}

bool store_load(Store *store, const char *name, Run *run, Error *error)
{
    *run = (Run){0};
    Loader loader = {.store = store, .run = run};
    int64_t id = 0;
    return find_run(store, name, &id, error) &&
           table_read(store, &run_table, id, &run->header, NULL, NULL, error) &&
           table_read(store, &verification_table, id, &loader.verification, add_verification,
                      &loader, error) &&
           table_read(store, &timing_table, id, &loader.timing, add_timing, &loader, error) &&
           table_read(store, &analysis_table, id, &loader.analysis_row, add_analysis, &loader,
                      error);
}
