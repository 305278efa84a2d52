/* Making a run. cli/settings.c fills in these settings from the command line. */
#pragma once

#include "cli/present.h"
#include "cli/program.h"
#include "enumerate/solve/analyse.h"
#include "enumerate/verify/verify.h"
#include "harness/submission/check.h"

/* session.c: the steps that every command which makes a run takes. */

typedef struct {
    const char *command;
    const char *label; /* or NULL */
    uint64_t problems; /* as in CheckSettings */
    bool quick;
    uint64_t seed;
    unsigned cpu;
    const Cluster *cluster; /* NULL on one machine */
    Presentation output;
    bool stores;        /* the run, in `output.db` */
    bool stores_cases;  /* every case of the standard games, besides the run */
    const char *report; /* where an HTML report goes as well, or NULL */
} SessionSettings;

/* Refuses a database that cannot be used, and fills in the run's header. */
bool session_begin(const SessionSettings *settings, Run *run, Error *error);

/* Says whether the game can be solved within the settings and the memory that is free now. */
bool session_can_solve(const SolveOptions *settings, const Game *game, Error *error);

/* Adds the game's analysis to the run, showing progress. */
bool session_solve(const SolveOptions *settings, const Game *game, Run *run, Error *error);

/* Stores the run and prints it. What cannot be stored is still printed, and what cannot be printed
 * is still stored. Complains of each failure itself, and says whether there was none. */
bool session_finish(const SessionSettings *settings, Run *run);

/* job.c: verifying, to which `bench` adds timing, and `run` solving as well. */

typedef enum { JOB_VERIFY, JOB_BENCH, JOB_RUN } JobKind;

/* A pointer is NULL where its option was not given. */
typedef struct {
    CheckSettings checking;
    const Strings *exec;
    const char *write_tests, *source;
    int jobs;
} SubmissionSettings;

typedef struct {
    JobKind kind;
    const Games *games;
    bool games_given;          /* Otherwise they are the default ones. */
    const Strings *paths;      /* of users' files and folders */
    const Strings *strategies; /* An empty list chooses every strategy. */
    bool db_given;             /* by --db, which a later command must then repeat */
    SessionSettings session;
    VerifyOptions verifying; /* The job gives it the run's seed, which all ranks share. */
    SolveOptions solving;
    SubmissionSettings submissions;
} JobSettings;

Exit job_do(const JobSettings *settings, Error *error);

/* The exit status for a finished run. `complete` says that every file could be tried, and that the
 * results were stored and printed. */
Exit job_exit(const Run *run, bool complete, Error *error);
