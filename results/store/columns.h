/* How records map to rows. One description of a table serves to write it and to read it back. */
#pragma once

#include "results/store/database.h"

typedef enum {
    COLUMN_TEXT,    /* a char array; empty is NULL */
    COLUMN_INTEGER, /* a bool, or an integer of 4 or 8 bytes */
    COLUMN_NONZERO, /* the same; 0 is NULL */
    COLUMN_REAL,
    COLUMN_COUNT, /* a Count, as decimal text; UNCOUNTED is NULL */
    COLUMN_NAME,  /* an enum, as one of `names` */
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
    char value[8], openings[MAX_SOLVED_CELLS + 1];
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
    ply_table, map_table;

/* Inserts a row, and gives its rowid. `owner` is ignored for a table whose rows own themselves, and
 * `key` for one that is ordered by rowid. */
bool table_insert(Store *store, const Table *table, int64_t owner, int key, const void *row,
                  int64_t *id, Error *error);

/* Reads one owner's rows in order. Each is put in `row` before `visit`, if any, is called. */
typedef bool KeyVisitor(void *context, int64_t key, Error *error);
bool table_read(Store *store, const Table *table, int64_t owner, void *row, KeyVisitor *visit,
                void *context, Error *error);
