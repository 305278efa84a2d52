/* A record as a row of named values. One list of columns serves the database, JSON and CSV.
 *
 * A value is held as Jansson holds one. Each function here gives NULL when memory runs out. */
#pragma once

#include <jansson.h>
#include <stddef.h>

#include "core/records.h"

typedef enum {
    COLUMN_TEXT, /* a char array; empty is null */
    COLUMN_BOOLEAN,
    COLUMN_INTEGER,       /* an integer of 4 or 8 bytes */
    COLUMN_NONZERO,       /* the same; 0 is null */
    COLUMN_REAL,          /* a double */
    COLUMN_OPTIONAL_REAL, /* the same; 0 is null */
    COLUMN_COUNT,         /* a Count, as decimal text; UNCOUNTED is null */
    COLUMN_NAME,          /* an enum, as one of `names`; an empty name is null */
    COLUMN_GAME,
    COLUMN_ARGUMENTS, /* an array of strings, which SQL and CSV hold as JSON; empty is null */
    COLUMN_SIDES,     /* both of a bot's, as an array too */
    COLUMN_INPUT,     /* an Input, as it is spelt; the record must begin with its Game */
} ColumnType;

typedef struct {
    const char *name;
    ColumnType type;
    size_t offset, size;
    const char *const *names;
} Column;

/* These describe a member of the type that ROW is defined as. */
#define NAMED_COLUMN(name, type, member, names)                                                    \
    {                                                                                              \
        name, COLUMN_##type, offsetof(ROW, member), sizeof(((ROW *)0)->member), names              \
    }
#define COLUMN(name, type, member) NAMED_COLUMN(name, type, member, NULL)

/* Figures that are exact are written with every digit that rounding has not touched. */
enum { EXACT_DIGITS = 15 };

/* Each list of columns ends with a null name. */
extern const Column run_columns[], verification_columns[], timing_columns[];

/* Makes an object with a key for each column, in order. */
json_t *row_object(const Column *columns, const void *row);

/* Sets a key and returns the object. If either pointer is NULL, it releases both. */
json_t *json_with_key(json_t *object, const char *key, json_t *value);

/* Appends `element` and returns the array; if either is NULL, releases both and returns NULL. */
json_t *json_with(json_t *array, json_t *element);

/* Replaces each array among an object's values by its JSON, for a format that has no arrays. */
json_t *json_flattened(json_t *object);

json_t *json_text(const char *text); /* any bytes, as valid UTF-8; null if empty */
json_t *json_count(Count count);     /* a decimal string; null if UNCOUNTED */
json_t *json_nonzero(int64_t value); /* null if 0 */

json_t *json_sides(const SideMeasures sides[2]); /* an element for each that was played, or null */

/* Reads that back from its text, or from NULL. Returns false if it is anything else. */
bool sides_parse(const char *text, SideMeasures sides[2]);
