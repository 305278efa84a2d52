#include "results/store/store.h"

#include <math.h>
#include <stdlib.h>

#include "embedded/results.h"
#include "results/format.h"
#include "results/store/internal.h"

bool store_next_summary(Store *store, int64_t after, RunSummary *summary, Error *error)
{
    *summary = (RunSummary){0};
    sqlite3_stmt *query = database_prepare(store, embedded_summary_sql,
                                           PARAMETERS(count_text((Count)after).text), error);
    bool ok = query && progress_report(store->progress, 0, error);
    if (database_next_row(store, query, &ok, error)) {
        const char *games = (const char *)sqlite3_column_text(query, 1);
        TEXT_SET(summary->games, "%s", games ? games : "");
        summary->unproved = sqlite3_column_int(query, 2);
        summary->passed = sqlite3_column_int(query, 3);
        summary->wrong = sqlite3_column_int(query, 4);
        ok = table_read_one(store, &run_table, sqlite3_column_int64(query, 0), &summary->header,
                            error);
    }
    sqlite3_finalize(query);
    return ok;
}

static bool add_point(Store *store, sqlite3_stmt *query, Trend *trend, Error *error)
{
    int64_t id = sqlite3_column_int64(query, 0);
    size_t series = (size_t)sqlite3_column_int64(query, 1);
    double ns = sqlite3_column_double(query, 2);
    if (series >= trend->series.count || !isfinite(ns) || ns <= 0)
        return FAIL(error, "%s is damaged: a run has an impossible timing", store->path);
    bool known = trend->run_count > 0 && trend->runs[trend->run_count - 1].id == id;
    if (!known && !table_read_one(store, &run_table, id, &trend->runs[trend->run_count++], error))
        return false;
    trend->series.items[series].ns[trend->run_count - 1] = ns;
    return true;
}

static bool add_trend(Store *store, const Run *run, const Timing *group, Trends *trends,
                      Error *error)
{
    Trend trend = {.group = group};
    sqlite3_stmt *query =
        database_prepare(store, embedded_trend_sql,
                         PARAMETERS(count_text((Count)run->header.id).text, group->game.name,
                                    workload_names[group->workload], count_text(MAX_POINTS).text),
                         error);
    bool ok = query;
    for (size_t i = 0; ok && i < timing_group_size(&run->timings, group); i++)
        ok = LIST_ADD(&trend.series, (Series){.strategy = group[i].strategy}, error);
    while (database_next_row(store, query, &ok, error))
        ok = add_point(store, query, &trend, error);
    sqlite3_finalize(query);
    bool wanted = trend.run_count > 1;
    ok = ok && (!wanted || LIST_ADD(trends, trend, error));
    if (!ok || !wanted)
        free(trend.series.items);
    return ok;
}

bool store_trends(Store *store, const Run *run, Trends *trends, Error *error)
{
    *trends = (Trends){0};
    bool ok = true;
    for (const Timing *group = NULL; next_shuffled_group(&run->timings, &group);)
        ok = ok && add_trend(store, run, group, trends, error);
    return ok;
}

static void sql_is_built_in(sqlite3_context *context, int count, sqlite3_value **values)
{
    const char *strategy = count ? (const char *)sqlite3_value_text(*values) : NULL;
    sqlite3_result_int(context, strategy && is_built_in(strategy));
}

bool store_last_pair(Store *store, RunPair *pair, Error *error)
{
    int64_t *ids = pair->ids;
    if (!database_integer(store, "SELECT max(id) FROM run", NULL, &pair->latest, error))
        return false;
    if (sqlite3_create_function(store->db, "is_built_in", 1, SQLITE_UTF8, NULL, sql_is_built_in,
                                NULL, NULL) != SQLITE_OK)
        return database_fail(store, error);
    sqlite3_stmt *query = database_prepare(store, embedded_last_comparable_sql, NULL, error);
    bool ok = query;
    bool found = database_next_row(store, query, &ok, error);
    for (int i = 0; found && i < 2; i++)
        ids[i] = sqlite3_column_int64(query, i);
    sqlite3_finalize(query);
    if (!ok || found)
        return ok;
    ids[1] = pair->latest;
    return database_integer(store, "SELECT id FROM run ORDER BY id DESC LIMIT 1, 1", NULL, &ids[0],
                            error) &&
           (ids[0] ||
            FAIL(error, "%s has only one run; make another to compare it with", store->path));
}
