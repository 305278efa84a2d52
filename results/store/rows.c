/* Inserting and reading the rows of any table, by its description. */
#include "results/store/internal.h"

#include <math.h>

#include "core/game/spelling.h"

typedef struct {
    char text[1024];
} Sql;

static int bind_value(sqlite3_stmt *insert, int index, const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_STRING:
        return sqlite3_bind_text(insert, index, json_string_value(value), -1, SQLITE_STATIC);
    case JSON_INTEGER: return sqlite3_bind_int64(insert, index, json_integer_value(value));
    case JSON_REAL: return sqlite3_bind_double(insert, index, json_real_value(value));
    case JSON_NULL: return sqlite3_bind_null(insert, index);
    default: return sqlite3_bind_int(insert, index, json_is_true(value));
    }
}

/* Inserts an object that has a key for each column, and releases it. Its text is valid UTF-8, which
 * many SQLite clients insist on. */
static bool insert_object(Store *store, const Table *table, json_t *object, Error *error)
{
    if (!object)
        return FAIL(error, "out of memory while storing a %s", table->name);
    Sql names = {""};
    Sql parameters = {""};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (object, name, value) {
        TEXT_APPEND(names.text, ", \"%s\"", name);
        TEXT_APPEND(parameters.text, ", ?");
    }
    Sql sql;
    TEXT_SET(sql.text, "INSERT INTO %s (%s) VALUES (%s)", table->name, names.text + 1,
             parameters.text + 1);
    sqlite3_stmt *insert = database_prepare(store, sql.text, NULL, error);
    bool ok = insert;
    int index = 0;
    json_object_foreach (object, name, value)
        ok = ok && (bind_value(insert, ++index, value) == SQLITE_OK || database_fail(store, error));
    ok = ok && (sqlite3_step(insert) == SQLITE_DONE || database_fail(store, error));
    sqlite3_finalize(insert);
    json_decref(object);
    return ok;
}

/* An owner of 0 is null, for which SQLite chooses the next id. */
static json_t *owned_object(const Table *table, int64_t owner, const void *row)
{
    json_t *object = json_flattened(row_object(table->columns, row));
    return json_with_key(object, table->owner, json_nonzero(owner));
}

bool table_insert(Store *store, const Table *table, int64_t owner, const void *row, Error *error)
{
    return insert_object(store, table, owned_object(table, owner, row), error);
}

bool table_insert_array(Store *store, const Table *table, int64_t owner, const void *rows,
                        int count, Error *error)
{
    for (int i = 0; i < count; i++) {
        json_t *object =
            owned_object(table, owner, (const char *)rows + (size_t)i * table->row_size);
        if (!insert_object(store, table, json_with_key(object, table->key, json_integer(i)), error))
            return false;
    }
    return true;
}

static bool set_integer(void *field, size_t size, int64_t value)
{
    if (size == sizeof(int))
        *(int *)field = (int)value;
    else
        *(int64_t *)field = value;
    return value >= 0;
}

static bool read_arguments(const char *text, Arguments *arguments)
{
    arguments->size = 0;
    json_t *words = json_loads(text ? text : "[]", 0, NULL);
    bool ok = json_is_array(words);
    for (size_t i = 0; ok && i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        ok = word && arguments_add(arguments, word);
    }
    json_decref(words);
    return ok;
}

/* Returns false if the value is not one that everyply writes. */
static bool read_column(sqlite3_stmt *query, int index, const Column *column, void *row)
{
    void *field = (char *)row + column->offset;
    switch (column->type) {
    case COLUMN_BOOLEAN: *(bool *)field = sqlite3_column_int64(query, index); return true;
    case COLUMN_INTEGER:
    case COLUMN_NONZERO:
        return set_integer(field, column->size, sqlite3_column_int64(query, index));
    case COLUMN_REAL:
    case COLUMN_OPTIONAL_REAL: {
        double value = *(double *)field = sqlite3_column_double(query, index);
        return isfinite(value) &&
               (value > 0 || (value == 0 && column->type == COLUMN_OPTIONAL_REAL));
    }
    default: break;
    }
    const char *text = (const char *)sqlite3_column_text(query, index);
    Error ignored;
    switch (column->type) {
    case COLUMN_GAME: return text && game_parse(text, field, &ignored);
    case COLUMN_NAME: return (*(int *)field = text_find(column->names, text ? text : "")) >= 0;
    case COLUMN_ARGUMENTS: return read_arguments(text, field);
    case COLUMN_SIDES: return sides_parse(text, field);
    case COLUMN_COUNT: *(Count *)field = UNCOUNTED; return !text || count_parse(text, field);
    case COLUMN_INPUT: return input_unspell(((const Game *)row)->shape, text ? text : "", field);
    default:
        *(char *)field = '\0';
        text_append(field, column->size, "%s", text ? text : "");
        return true;
    }
}

bool table_damaged(const Store *store, const Table *table, const char *what, Error *error)
{
    return FAIL(error, "%s is damaged: a stored %s has an impossible %s", store->path, table->name,
                what);
}

Cursor cursor_open(Store *store, const Table *table, int64_t owner, Error *error)
{
    Sql sql;
    TEXT_SET(sql.text, "SELECT %s", table->key);
    for (const Column *column = table->columns; column->name; column++)
        TEXT_APPEND(sql.text, ", \"%s\"", column->name);
    TEXT_APPEND(sql.text, " FROM %s WHERE %s = ? ORDER BY 1", table->name, table->owner);
    sqlite3_stmt *query =
        database_prepare(store, sql.text, PARAMETERS(count_text((Count)owner).text), error);
    return (Cursor){.store = store, .table = table, .query = query, .ok = query};
}

bool cursor_next(Cursor *cursor, void *row, Error *error)
{
    if (!database_next_row(cursor->store, cursor->query, &cursor->ok, error))
        return false;
    cursor->key = sqlite3_column_int64(cursor->query, 0);
    const Column *columns = cursor->table->columns;
    for (int i = 0; cursor->ok && columns[i].name; i++)
        cursor->ok = read_column(cursor->query, i + 1, &columns[i], row) ||
                     table_damaged(cursor->store, cursor->table, columns[i].name, error);
    return cursor->ok;
}

bool cursor_close(const Cursor *cursor)
{
    sqlite3_finalize(cursor->query);
    return cursor->ok;
}

bool table_read_one(Store *store, const Table *table, int64_t id, void *row, Error *error)
{
    Cursor cursor = cursor_open(store, table, id, error);
    (void)cursor_next(&cursor, row, error);
    return cursor_close(&cursor);
}

bool table_read_array(Store *store, const Table *table, int64_t owner, void *rows, int capacity,
                      int *count, Error *error)
{
    Cursor cursor = cursor_open(store, table, owner, error);
    char *row = rows;
    for (*count = 0; *count < capacity && cursor_next(&cursor, row, error); row += table->row_size)
        cursor.ok = cursor.key == (*count)++ || table_damaged(store, table, table->key, error);
    if (*count == capacity && database_next_row(store, cursor.query, &cursor.ok, error))
        cursor.ok = table_damaged(store, table, table->key, error);
    return cursor_close(&cursor);
}
