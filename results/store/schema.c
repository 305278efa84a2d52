#include "results/store/internal.h"

#include "embedded/results.h"

static const char *const steps[] = {embedded_1_sql, embedded_2_sql, embedded_3_sql};

const Schema current_schema = {.steps = steps, .format = LENGTH(steps)};

/* This is the text of every table, index and view but SQLite's own. */
#define DEFINITIONS                                                                                \
    "(SELECT group_concat(sql, ';') FROM "                                                         \
    "(SELECT sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY name))"

/* An unmarked database is ours if it has exactly the definitions of one of our formats, which are
 * built in memory to compare with. */
static bool recognize_format(const Schema *schema, Store *store, int *format, Error *error)
{
    Store model = {.path = store->path};
    int64_t same = 0;
    sqlite3_stmt *query = database_prepare(store, "SELECT " DEFINITIONS, NULL, error);
    bool ok = query && (sqlite3_step(query) == SQLITE_ROW || database_fail(store, error)) &&
              (sqlite3_open(":memory:", &model.db) == SQLITE_OK || database_fail(&model, error));
    const char *found = ok ? (const char *)sqlite3_column_text(query, 0) : NULL;
    for (*format = 0; ok && !same && *format < schema->format; ++*format)
        ok = database_execute(&model, schema->steps[*format], error) &&
             database_integer(&model, "SELECT ? = " DEFINITIONS, found, &same, error);
    sqlite3_finalize(query);
    database_close(&model);
    return ok && (same || database_refuse(store, error));
}

bool schema_format(const Schema *schema, Store *store, int *format, Error *error)
{
    int64_t version = 0;
    if (!database_integer(store, "PRAGMA user_version", NULL, &version, error))
        return false;
    if (store->unmarked && !version)
        return recognize_format(schema, store, format, error);
    *format = (int)version;
    if (version < 0)
        return FAIL(error, "%s is damaged: its format number is %d", store->path, *format);
    if (version > schema->format)
        return FAIL(error,
                    "%s was written by a newer everyply (format %d; this one reads up to %d); it "
                    "was left as it is",
                    store->path, *format, schema->format);
    return true;
}

static bool mark(Store *store, int format, Error *error)
{
    return database_execute(store, short_text("PRAGMA application_id = %d", APPLICATION_ID).text,
                            error) &&
           database_execute(store, short_text("PRAGMA user_version = %d", format).text, error);
}

static bool migrate_one_step(const Schema *schema, Store *store, int format, Error *error)
{
    int64_t orphans = 0;
    return database_execute(store, schema->steps[format], error) &&
           database_integer(store, "SELECT count(*) FROM pragma_foreign_key_check", NULL, &orphans,
                            error) &&
           (!orphans || FAIL(error,
                             "%s cannot be brought to format %d, since rows would lose their "
                             "owners; it was left as it is",
                             store->path, format + 1)) &&
           mark(store, format + 1, error);
}

/* The format is read inside the transaction, since another run may be migrating too. Foreign keys
 * are off, or a step that rebuilds a table would delete, by cascade, all that its rows own. */
bool schema_migrate(const Schema *schema, Store *store, Error *error)
{
    int format = 0;
    bool ok = database_execute(store, "PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE", error) &&
              schema_format(schema, store, &format, error) &&
              (!store->unmarked || mark(store, format, error));
    for (; ok && format < schema->format; format++)
        ok = migrate_one_step(schema, store, format, error);
    return ok && database_execute(store, "COMMIT; PRAGMA foreign_keys = ON", error);
}

bool schema_migrate_copy(const Schema *schema, Store *store, Error *error)
{
    int format = 0;
    if (!schema_format(schema, store, &format, error))
        return false;
    if (format == schema->format)
        return true;
    sqlite3 *original = store->db;
    sqlite3_backup *backup = NULL;
    if (sqlite3_open("", &store->db) == SQLITE_OK) /* a temporary file that nobody else sees */
        backup = sqlite3_backup_init(store->db, "main", original, "main");
    bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    copied &= sqlite3_backup_finish(backup) == SQLITE_OK;
    (void)sqlite3_close_v2(original);
    return (copied || database_fail(store, error)) && schema_migrate(schema, store, error);
}
