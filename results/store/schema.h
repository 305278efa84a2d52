/* The database's format, and the migrations that lead to it. A new format is one more SQL file in
 * sql/, and one more step in schema.c. */
#pragma once

#include "results/store/database.h"

typedef struct {
    const char *const *steps; /* step i turns format i into format i + 1 */
    int format;
} Schema;

extern const Schema current_schema;

/* The format that the file has, which is 0 if it is empty. Refuses a newer one. */
bool schema_format(const Schema *schema, Store *store, int *format, Error *error);

/* Brings the database up to date, in a transaction of its own. */
bool schema_migrate(const Schema *schema, Store *store, Error *error);

/* Gives a reader of an older format a migrated copy, so that the file is not changed. */
bool schema_migrate_copy(const Schema *schema, Store *store, Error *error);
