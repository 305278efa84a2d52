#include "results/store/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int64_t get_integer(const void *field, size_t size)
{
    return size == sizeof(bool)  ? *(const bool *)field
           : size == sizeof(int) ? *(const int *)field
                                 : *(const int64_t *)field;
}

static void set_integer(void *field, size_t size, int64_t value)
{
    if (size == sizeof(bool))
        *(bool *)field = value;
    else if (size == sizeof(int))
        *(int *)field = (int)value;
    else
        *(int64_t *)field = value;
}

/* Stored text is always valid UTF-8, since many SQLite clients refuse anything else. */
static int bind_text(sqlite3_stmt *statement, int index, const char *text)
{
    if (!*text)
        return SQLITE_OK;
    char *valid = text_valid(text);
    return valid ? sqlite3_bind_text(statement, index, valid, -1, free) : SQLITE_NOMEM;
}

/* A parameter that is left unbound is NULL. */
static int bind_column(sqlite3_stmt *statement, int index, const Column *column, const void *row)
{
    const void *field = (const char *)row + column->offset;
    switch (column->type) {
    case COLUMN_TEXT: return bind_text(statement, index, field);
    case COLUMN_GAME: return bind_text(statement, index, ((const Game *)field)->name);
    case COLUMN_NAME: return bind_text(statement, index, column->names[*(const int *)field]);
    case COLUMN_REAL:
    case COLUMN_OPTIONAL_REAL: {
        double value = *(const double *)field;
        return value > 0 || column->type == COLUMN_REAL
                   ? sqlite3_bind_double(statement, index, value)
                   : SQLITE_OK;
    }
    case COLUMN_COUNT: {
        Count count = *(const Count *)field;
        return count == UNCOUNTED ? SQLITE_OK : bind_text(statement, index, count_text(count).text);
    }
    case COLUMN_INTEGER:
    case COLUMN_NONZERO: break;
    }
    int64_t value = get_integer(field, column->size);
    return value || column->type == COLUMN_INTEGER ? sqlite3_bind_int64(statement, index, value)
                                                   : SQLITE_OK;
}

/* Returns false if the value is not one that everyply writes. */
static bool read_column(sqlite3_stmt *statement, int index, const Column *column, void *row)
{
    void *field = (char *)row + column->offset;
    if (column->type == COLUMN_INTEGER || column->type == COLUMN_NONZERO) {
        int64_t value = sqlite3_column_int64(statement, index);
        set_integer(field, column->size, value);
        return value >= 0;
    }
    if (column->type == COLUMN_REAL || column->type == COLUMN_OPTIONAL_REAL) {
        double value = *(double *)field = sqlite3_column_double(statement, index);
        return isfinite(value) &&
               (value > 0 || (value == 0 && column->type == COLUMN_OPTIONAL_REAL));
    }
    const char *text = (const char *)sqlite3_column_text(statement, index);
    Error ignored;
    switch (column->type) {
    case COLUMN_GAME: return text && game_parse(text, field, &ignored);
    case COLUMN_NAME: return text && (*(int *)field = text_find(column->names, text)) >= 0;
    case COLUMN_COUNT: *(Count *)field = UNCOUNTED; return !text || count_parse(text, field);
    default:
        *(char *)field = '\0';
        text_append(field, column->size, "%s", text ? text : "");
        return true;
    }
}

typedef struct {
    char text[1024];
} Sql;

/* Lists the columns' names and a parameter for each, with a comma before every item. */
static int list_columns(const Table *table, Sql *names, Sql *parameters)
{
    int count = 0;
    for (; table->columns[count].name; count++) {
        TEXT_APPEND(names->text, ", \"%s\"", table->columns[count].name);
        TEXT_APPEND(parameters->text, ", ?");
    }
    return count;
}

bool table_insert(Store *store, const Table *table, int64_t owner, int key, const void *row,
                  int64_t *id, Error *error)
{
    Sql names = {""};
    Sql parameters = {""};
    int count = list_columns(table, &names, &parameters);
    const char *links[] = {table->owner, table->key};
    int64_t values[] = {owner, key};
    int link_count = 0;
    for (; link_count < 2 && strcmp(links[link_count], "id") != 0; link_count++) {
        TEXT_APPEND(names.text, ", %s", links[link_count]);
        TEXT_APPEND(parameters.text, ", ?");
    }
    Sql sql;
    TEXT_SET(sql.text, "INSERT INTO %s (%s) VALUES (%s)", table->name, names.text + 1,
             parameters.text + 1);
    sqlite3_stmt *insert = database_prepare(store, sql.text, error);
    if (!insert)
        return false;
    int code = SQLITE_OK;
    for (int i = 0; code == SQLITE_OK && i < count + link_count; i++)
        code = i < count ? bind_column(insert, i + 1, &table->columns[i], row)
                         : sqlite3_bind_int64(insert, i + 1, values[i - count]);
    bool ok = code == SQLITE_OK ? sqlite3_step(insert) == SQLITE_DONE || database_fail(store, error)
                                : FAIL(error, "%s: %s", store->path, sqlite3_errstr(code));
    sqlite3_finalize(insert);
    if (id)
        *id = sqlite3_last_insert_rowid(store->db);
    return ok;
}

bool table_read(Store *store, const Table *table, int64_t owner, void *row, KeyVisitor *visit,
                void *context, Error *error)
{
    Sql names = {""};
    Sql parameters = {""};
    int count = list_columns(table, &names, &parameters);
    Sql sql;
    TEXT_SET(sql.text, "SELECT %s%s FROM %s WHERE %s = ? ORDER BY 1", table->key, names.text,
             table->name, table->owner);
    sqlite3_stmt *query = database_prepare(store, sql.text, error);
    bool ok =
        query && (sqlite3_bind_int64(query, 1, owner) == SQLITE_OK || database_fail(store, error));
    while (database_next_row(store, query, &ok, error)) {
        for (int i = 0; ok && i < count; i++)
            ok = read_column(query, i + 1, &table->columns[i], row) ||
                 FAIL(error, "%s is damaged: a %s has an impossible %s", store->path, table->name,
                      table->columns[i].name);
        ok = ok && (!visit || visit(context, sqlite3_column_int64(query, 0), error));
    }
    sqlite3_finalize(query);
    return ok;
}
