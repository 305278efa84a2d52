#include "results/store/history.h"

#include "embedded/results.h"
#include "results/store/database.h"

bool store_last_pair(Store *store, RunPair *pair, Error *error)
{
    int64_t *ids = pair->ids;
    if (!database_integer(store, "SELECT max(id) FROM run", NULL, &pair->latest, error))
        return false;
    sqlite3_stmt *query = database_prepare(store, embedded_last_comparable_sql, error);
    if (!query)
        return false;
    int code = sqlite3_step(query);
    for (int i = 0; code == SQLITE_ROW && i < 2; i++)
        ids[i] = sqlite3_column_int64(query, i);
    bool ok = code == SQLITE_ROW || code == SQLITE_DONE || database_fail(store, error);
    sqlite3_finalize(query);
    if (!ok || code == SQLITE_ROW)
        return ok;
    ids[1] = pair->latest;
    return database_integer(store, "SELECT id FROM run ORDER BY id DESC LIMIT 1, 1", NULL, &ids[0],
                            error) &&
           (ids[0] ||
            FAIL(error, "%s has only one run; make another to compare it with", store->path));
}
