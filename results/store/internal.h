/* The declarations that are private to results/store/. */
#pragma once

#include <sqlite3.h>

#include "results/columns.h"
#include "results/store/store.h"

/* Opening a database safely, and running statements on it. */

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

/* Puts the file back as it was before a failed write, if it can, and so frees the disk. */
void database_undo(Store *store);

void database_close(Store *store);

/* Tells whether the file is missing or empty, and so holds no runs and can be made a database. */
bool database_is_blank(const char *path);

/* Sets the error from SQLite's last message, and returns false. */
bool database_fail(const Store *store, Error *error);

/* Sets the error for another program's database, and returns false. */
bool database_refuse(const Store *store, Error *error);

bool database_execute(Store *store, const char *sql, Error *error);

#define PARAMETERS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Returns NULL on failure. Release the statement with sqlite3_finalize. `parameters` may be NULL. A
 * number can be given as text, since SQLite converts it for the column that it meets. */
sqlite3_stmt *database_prepare(Store *store, const char *sql, const char *const *parameters,
                               Error *error);

/* Moves to the next row and returns true if there is one. Nothing is done if `*ok` is false, and
 * `*ok` becomes false on failure. */
bool database_next_row(Store *store, sqlite3_stmt *query, bool *ok, Error *error);

/* Runs a query whose parameter, if it has one, is `text`. The result is 0 if it gives no row. */
bool database_integer(Store *store, const char *sql, const char *text, int64_t *result,
                      Error *error);

/* The database's format, and the migrations that lead to it. A new format is one more SQL file in
 * sql/, and one more step in schema.c. */

typedef struct {
    const char *const *steps; /* step i turns format i into format i + 1 */
    int format;
} Schema;

extern const Schema current_schema;

/* Reads the file's format, which is 0 if the file is empty. A newer format is an error. */
bool schema_format(const Schema *schema, Store *store, int *format, Error *error);

/* Brings the database up to date, in a transaction of its own. */
bool schema_migrate(const Schema *schema, Store *store, Error *error);

/* Gives a reader of an older format a migrated copy, so that the file is not changed. */
bool schema_migrate_copy(const Schema *schema, Store *store, Error *error);

/* How records map to rows. One description of a table serves to write it and to read it back. */

typedef struct {
    const char *name;
    const Column *columns;
    size_t row_size;
    const char *owner; /* the column that says what a row belongs to; "id" if the row is its own */
    const char *key;   /* the column that orders one owner's rows */
} Table;

/* This is an analysis with the columns that are not among its members as they are stored. */
typedef struct {
    Analysis record;
    char value[8], openings[MAX_CELLS + 1];
    uint64_t positions;
    Count games, sequences;
    int64_t map;
} AnalysisRow;

extern const Table run_table, verification_table, screenshot_table, timing_table, sample_table,
    analysis_table, ply_table, length_table, map_table;

/* Inserts a row into a table that is keyed by id. sqlite3_last_insert_rowid then gives that id. */
bool table_insert(Store *store, const Table *table, int64_t owner, const void *row, Error *error);

/* In any other table the rows of one owner are an array, and the key is a row's index. */
bool table_insert_array(Store *store, const Table *table, int64_t owner, const void *rows,
                        int count, Error *error);
bool table_read_array(Store *store, const Table *table, int64_t owner, void *rows, int capacity,
                      int *count, Error *error);

/* Reads the row that has this id, if there is one. */
bool table_read_one(Store *store, const Table *table, int64_t id, void *row, Error *error);

/* A cursor reads one owner's rows in order. It stops once `ok` is false, which the caller too may
 * set. cursor_close returns `ok`. */
typedef struct {
    Store *store;
    const Table *table;
    sqlite3_stmt *query;
    int64_t key; /* of the row that was read last */
    bool ok;
} Cursor;

Cursor cursor_open(Store *store, const Table *table, int64_t owner, Error *error);
bool cursor_next(Cursor *cursor, void *row, Error *error);
bool cursor_close(const Cursor *cursor);

/* Sets the error for a stored value that everyply would never write, and returns false. */
bool table_damaged(const Store *store, const Table *table, const char *what, Error *error);

/* Storing the two standard games in full. */

/* Stores the games within the caller's transaction, unless they are there already. */
bool standard_games_save(Store *store, StandardGameSource *source, Error *error);
