/* Opening a database safely, and running statements on it. Private to results/store/. */
#pragma once

#include <sqlite3.h>

#include "results/store/store.h"

enum { APPLICATION_ID = 0x45504C59 }; /* "EPLY" */

struct Store {
    sqlite3 *db;
    const char *path;
    const Progress *progress; /* asked whether to stop while waiting for another writer */
    double waiting_since;
    bool unmarked; /* It has no application id or format number, as after `.dump` and a restore. */
};

/* A file that is not an everyply database is left untouched. It is refused here or, if it is
 * unmarked, by schema_format. Call database_close in every case; it rolls back whatever was not
 * committed. */
bool database_open(Store *store, const char *path, bool create, const Progress *progress,
                   Error *error);
/* After a failed write: puts the file back as it was, if it can, and so frees the disk. */
void database_undo(Store *store);

void database_close(Store *store);

/* Whether the file is missing or empty, and so holds no runs and can be made a database. */
bool database_is_blank(const char *path);

/* Sets the error from SQLite's last message, and returns false. */
bool database_fail(const Store *store, Error *error);

/* Sets the error for another program's database, and returns false. */
bool database_refuse(const Store *store, Error *error);

bool database_execute(Store *store, const char *sql, Error *error);

/* Returns NULL on failure. Release the statement with sqlite3_finalize. */
sqlite3_stmt *database_prepare(Store *store, const char *sql, Error *error);

/* Runs a query whose parameter, if it has one, is `text`. The result is 0 if it gives no row. */
bool database_integer(Store *store, const char *sql, const char *text, int64_t *result,
                      Error *error);
