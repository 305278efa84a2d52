/* The command line, checked and converted. */
#pragma once

#include "cli/present.h"
#include "core/game/rules.h"
#include "core/records.h"
#include "enumerate/cluster.h"

typedef struct Command Command;

/* In the order in which --help lists them. */
typedef enum {
    OPTION_GAME,
    OPTION_MAX,
    OPTION_STRATEGY,
    OPTION_METHOD,
    OPTION_SAMPLE,
    OPTION_PROBLEM,
    OPTION_SOURCE,
    OPTION_ENTRY,
    OPTION_CALL,
    OPTION_BOARD,
    OPTION_ANSWERS,
    OPTION_BEFORE,
    OPTION_CELLS,
    OPTION_EXEC,
    OPTION_DETERMINISTIC,
    OPTION_TIMEOUT,
    OPTION_MEMORY,
    OPTION_WRITE_TESTS,
    OPTION_FILE,
    OPTION_BASE,
    OPTION_MARKS,
    OPTION_ORDER,
    OPTION_HEADER,
    OPTION_COLUMN,
    OPTION_GROUP,
    OPTION_FIRST,
    OPTION_TURN,
    OPTION_EXPECT,
    OPTION_EXPECT_VALUE,
    OPTION_MOVE,
    OPTION_MISTAKES,
    OPTION_NO_MOVES,
    OPTION_DEEP,
    OPTION_LENGTHS,
    OPTION_WHAT,
    OPTION_UNIQUE,
    OPTION_AS,
    OPTION_THRESHOLD,
    OPTION_QUICK,
    OPTION_SEED,
    OPTION_JOBS,
    OPTION_PORTABLE,
    OPTION_DB,
    OPTION_NO_STORE,
    OPTION_LABEL,
    OPTION_FORMAT,
    OPTION_TABLE,
    OPTION_OUTPUT,
    OPTION_REPORT,
    OPTION_COUNT
} OptionId;

#define OPTION(name) ((uint64_t)1 << OPTION_##name)

#define FORMAT(name) (1U << FORMAT_##name)

typedef enum { WHAT_SEQUENCES, WHAT_GAMES, WHAT_POSITIONS, WHAT_PAIRS } CaseKind;
typedef enum { AS_X, AS_O, AS_BOTH } PlayAs;

/* An option that was not given is NULL or 0, unless its comment names a default. */
typedef struct {
    const Command *command;
    const Cluster *cluster; /* NULL, except in everyply-mpi */
    Strings arguments;
    uint64_t given; /* OPTION() bits */

    Games games;        /* never empty, and without repeats */
    Strings strategies; /* An empty list chooses every strategy. */
    uint64_t sample;
    int max; /* default 100 */
    Method method;
    uint64_t problems; /* a bit for each, by its place in the list of problems */
    int jobs;          /* default: the CPUs that the process may use */
    const char *source, *entry, *write_tests;
    Strings exec;
    double timeout;  /* in seconds; default 10 */
    uint64_t memory; /* bytes */
    Strings files;
    const char *marks, *header, *column, *group, *turn, *expect, *expect_value, *move;
    Starter first;
    int base;
    int order; /* a BoardOrder */
    CaseKind what;
    PlayAs as;
    const char *call, *answers, *before, *cells;
    int board;        /* a BoardLayout */
    double threshold; /* percent */
    uint64_t seed;    /* default: a random one */
    const char *db;   /* default $EVERYPLY_DB, else everyply.db */
    const char *label, *output;
    const char *report; /* default everyply-report.html, in a command that writes a report */
    Format format;
    CsvTable table;
    bool help, deterministic, mistakes, no_moves, deep, lengths, unique, quick, portable, no_store;
} Options;

void options_free(Options *options);

/* Sets `cluster`, which may be NULL. Its ranks share a machine's CPUs unless --jobs was given. */
void options_join_cluster(Options *options, const Cluster *cluster);
