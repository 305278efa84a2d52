#include "results/store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WAIT_SECONDS = 120 }; /* This is how long to wait for another writer. */

bool database_fail(const Store *store, Error *error)
{
    int code = sqlite3_errcode(store->db);
    int cause = sqlite3_system_errno(store->db);
    const char *message = sqlite3_errmsg(store->db);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return FAIL(error, "%s is damaged: %s", store->path, message);
    if (sqlite3_extended_errcode(store->db) == SQLITE_READONLY_ROLLBACK)
        return FAIL(error,
                    "a write to %s was cut short, and undoing it needs write access; copy the file "
                    "and %s-journal to a folder of your own",
                    store->path, store->path);
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause)
        return FAIL(error, "%s: %s (%s)", store->path, message, strerror(cause));
    return FAIL(error, "%s: %s", store->path, message);
}

bool database_refuse(const Store *store, Error *error)
{
    return FAIL(error, "%s is another program's database; it was left as it is", store->path);
}

bool database_execute(Store *store, const char *sql, Error *error)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(store, error);
}

sqlite3_stmt *database_prepare(Store *store, const char *sql, const char *const *parameters,
                               Error *error)
{
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL);
    for (int i = 0; code == SQLITE_OK && parameters && parameters[i]; i++)
        code = sqlite3_bind_text(statement, i + 1, parameters[i], -1, SQLITE_TRANSIENT);
    if (code == SQLITE_OK)
        return statement;
    database_fail(store, error);
    sqlite3_finalize(statement);
    return NULL;
}

bool database_next_row(Store *store, sqlite3_stmt *query, bool *ok, Error *error)
{
    int code = *ok ? sqlite3_step(query) : SQLITE_DONE;
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        *ok = database_fail(store, error);
    return code == SQLITE_ROW;
}

bool database_integer(Store *store, const char *sql, const char *text, int64_t *result,
                      Error *error)
{
    sqlite3_stmt *query = database_prepare(store, sql, PARAMETERS(text), error);
    bool ok = query;
    *result = database_next_row(store, query, &ok, error) ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_finalize(query);
    return ok;
}

bool database_is_blank(const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 ? errno == ENOENT : S_ISREG(status.st_mode) && !status.st_size;
}

static uint32_t big_endian(const unsigned char bytes[4])
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* SQLite would take a very short file for an empty database and overwrite it, and merely opening
 * another program's database can change it. So the header is read first, by hand. */
static bool check_header(Store *store, Error *error)
{
    enum { HEADER_BYTES = 100, JOURNAL_OFFSET = 19, FORMAT_OFFSET = 60, ID_OFFSET = 68 };
    enum { ROLLBACK_JOURNAL = 1 }; /* Reading a database in WAL mode would write beside it. */
    const char *path = store->path;
    static const char magic[] = "SQLite format 3";
    unsigned char header[HEADER_BYTES] = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t size = file < 0 ? -1 : read(file, header, sizeof header);
    if (size < 0)
        error_set_errno(error, "cannot read the database %s", path);
    if (file >= 0)
        (void)close(file);
    if (size < 0)
        return false;
    if (memcmp(header, magic, sizeof magic) != 0)
        return FAIL(error, "%s is not a database; it was left as it is", path);
    if (size < HEADER_BYTES)
        return FAIL(error, "%s is damaged: it ends within its header", path);
    uint32_t id = big_endian(header + ID_OFFSET);
    store->unmarked =
        !id && !big_endian(header + FORMAT_OFFSET) && header[JOURNAL_OFFSET] == ROLLBACK_JOURNAL;
    return id == APPLICATION_ID || store->unmarked || database_refuse(store, error);
}

/* The first read would play a journal back, and an unmarked file may be another program's. */
static bool check_no_journal(const Store *store, Error *error)
{
    const char *journal = sqlite3_filename_journal(sqlite3_db_filename(store->db, "main"));
    return database_is_blank(journal) || database_refuse(store, error);
}

static int keep_waiting(void *context, int attempts)
{
    Store *store = context;
    if (attempts == 0)
        store->waiting_since = clock_seconds();
    Error ignored; /* SQLite reports that the database is locked */
    (void)sqlite3_sleep(10);
    return progress_report(store->progress, 0, &ignored) &&
           clock_seconds() - store->waiting_since < WAIT_SECONDS;
}

bool database_open(Store *store, const char *path, bool create, const Progress *progress,
                   Error *error)
{
    *store = (Store){.path = path, .progress = progress};
    if (!database_is_blank(path) && !check_header(store, error))
        return false;

    /* "./" keeps SQLite from reading a name such as ":memory:" or "file:x" as anything but a file.
     * A reader too asks for write access, which is how SQLite undoes a write that was killed; on a
     * read-only file it settles for reading. */
    char name[PATH_MAX + 2];
    TEXT_SET(name, "%s%s", *path == '/' ? "" : "./", path);
    int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(name, &store->db, flags, NULL) != SQLITE_OK ||
        sqlite3_busy_handler(store->db, keep_waiting, store) != SQLITE_OK)
        return database_fail(store, error);
    return !store->unmarked || check_no_journal(store, error);
}

/* After an I/O error SQLite leaves its journal to be played back by the next read. */
void database_undo(Store *store)
{
    if (!store->db)
        return;
    (void)sqlite3_busy_handler(store->db, NULL, NULL);
    (void)sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    (void)sqlite3_exec(store->db, "PRAGMA user_version", NULL, NULL, NULL);
}

void database_close(Store *store)
{
    (void)sqlite3_close_v2(store->db); /* A failed write was already reported by COMMIT. */
    store->db = NULL;
}
