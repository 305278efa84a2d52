/* The declarations that are private to results/store/. */
#pragma once

#include <sqlite3.h>

#include "results/compare/compare.h"
#include "results/store/store.h"

/* Opening a database safely, and running statements on it. */

enum { APPLICATION_ID = 0x45504C59 }; /* "EPLY" */

struct Store {
    sqlite3 *db;
    const char *path;
    const Progress *progress; /* asked whether to stop while waiting for another writer */
    double waiting_since;
    bool unmarked; /* It has no application id or format number, as after `.dump` and a restore. */
    Purpose purpose; /* for the SQL function comparable() */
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

/* Returns NULL on failure. Release the statement with sqlite3_finalize. */
sqlite3_stmt *database_prepare(Store *store, const char *sql, Error *error);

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

typedef enum {
    COLUMN_TEXT,    /* a char array; empty is NULL */
    COLUMN_INTEGER, /* a bool, or an integer of 4 or 8 bytes */
    COLUMN_NONZERO, /* the same; 0 is NULL */
    COLUMN_REAL,
    COLUMN_OPTIONAL_REAL, /* the same; 0 is NULL */
    COLUMN_COUNT,         /* a Count, as decimal text; UNCOUNTED is NULL */
    COLUMN_NAME,          /* an enum, as one of `names` */
    COLUMN_GAME,
} ColumnType;

typedef struct {
    const char *name;
    ColumnType type;
    size_t offset, size;
    const char *const *names;
} Column;

typedef struct {
    const char *name;
    const Column *columns; /* ends with a null name */
    const char *owner;     /* the column that says what a row belongs to */
    const char *key;       /* the column that orders one owner's rows */
} Table;

/* These are the rows that differ from the records of core/records.h. */
typedef struct {
    Verification record;
    char input[8 * MAX_CELLS];
} VerificationRow;

typedef struct {
    Game game;
    char value[8], openings[MAX_CELLS + 1];
    int ends_in;
    char longest_win[8 * MAX_CELLS];
    uint64_t flawless_games, positions;
    Count games, sequences;
    int max;
    uint64_t pairs_alice, pairs_bob;
    int64_t map;
} AnalysisRow;

typedef struct {
    char cells[MAP_SIZE];
} MapRow;

extern const Table run_table, verification_table, timing_table, sample_table, analysis_table,
    ply_table, length_table, map_table;

/* Inserts a row, and gives its rowid. `owner` is ignored for a table whose rows own themselves, and
 * `key` for one that is ordered by rowid. */
bool table_insert(Store *store, const Table *table, int64_t owner, int key, const void *row,
                  int64_t *id, Error *error);

/* Reads one owner's rows in order. Each is put in `row` before `visit`, if any, is called. */
typedef bool KeyVisitor(void *context, int64_t key, Error *error);
bool table_read(Store *store, const Table *table, int64_t owner, void *row, KeyVisitor *visit,
                void *context, Error *error);

/* Storing the two standard games in full. */

/* Stores the games within the caller's transaction, unless they are there already. */
bool standard_games_save(Store *store, StandardGameSource *source, Error *error);
