/* The parts of a job, which only this folder uses. */
#pragma once

#include "bench/bench.h"
#include "cli/job/job.h"
#include "harness/plugin/plugin.h"

/* plugins.c: all the plugins of a job. */

typedef LIST(Plugin) Plugins;

/* A plugin that does not load gets a finding and is no error. Every rank of a cluster must go
 * through the same stages, so one that fails to load on any is taken as failed by all. Call
 * plugins_close in every case. */
bool plugins_open(Plugins *plugins, const Submissions *files, Limits limits, const Cluster *cluster,
                  Error *error);
void plugins_close(Plugins *plugins);

/* strategy_set.c: the strategies that a job verifies and times: the built-in ones and those of
 * plugins. */

/* A plugin that did not load stands as one strategy, whose name is its path. */
typedef struct {
    GameKind kind;
    Candidate candidate;      /* A coin solver's has only a name. */
    const CoinSolver *solver; /* NULL for a board */
    const Plugin *plugin;     /* NULL if it is built in */
    bool is_chosen;
} Strategy;

typedef struct {
    Plugins plugins;
    LIST(Strategy) strategies; /* all that serve the job's games */

    /* These groups hold the strategies to time on the current game. Each of a plugin's strategies
     * is timed in processes of its own, so that one cannot bring down another. */
    TimingGroup builtins;
    LIST(TimingGroup) plugin_groups;
} StrategySet;

/* Loads the plugins, and refuses a --strategy that names nothing. Call strategy_set_close in every
 * case. */
bool strategy_set_open(StrategySet *set, const JobSettings *settings, bool with_builtins,
                       const Submissions *plugins, Error *error);
void strategy_set_close(StrategySet *set);

/* How many strategies are chosen for a game of this kind. */
size_t strategy_set_count(const StrategySet *set, GameKind kind);

/* Adds a row for each chosen strategy. */
bool strategy_set_verify(StrategySet *set, const Game *game, const VerifyOptions *settings,
                         Verifications *rows, Error *error);

/* Adds TimingSources for the strategies that the last strategy_set_verify found no fault in. */
bool strategy_set_timing_sources(const StrategySet *set, TimingSources *sources, Error *error);

/* submissions.c: users' files, folders and --exec, as `verify` and `bench` take them. */

typedef struct {
    SubmissionSettings settings;
    Intake intake;
    SubmissionCheck *items; /* one for each submission */
    size_t count;
    bool tests_lost; /* The file of --write-tests could not be written. */
} SubmissionSet;

/* Reads the arguments, of which there may be none. Refuses bad usage at once and runs nothing yet.
 * Call submissions_close, which removes every temporary file, in every case. */
bool submissions_open(SubmissionSet *set, const SubmissionSettings *settings, const Strings *paths,
                      Error *error);
void submissions_close(SubmissionSet *set);

/* Fails if `path`, the value of `option`, names one of their files. It may be NULL. */
bool submissions_check_output(const SubmissionSet *set, const char *option, const char *path,
                              Error *error);

/* Whether any submission may be for this game. */
bool submissions_play(const SubmissionSet *set, const Game *game);

/* Checks every submission, and writes the tests if --write-tests asks for them. `rows` must be
 * empty, and gets the verdicts in the order of the submissions. */
bool submissions_verify(SubmissionSet *set, Run *run, Error *error);

/* Adds a TimingSource for each function of this game that passed and can be timed.
 * `beside_builtins` chooses between the problems that the built-in strategies solve too, and those
 * that have tables of their own. */
bool submissions_timing_sources(const SubmissionSet *set, const Game *game, bool beside_builtins,
                                TimingSources *sources, Error *error);

/* grading.c: checking many submissions at once, and writing the tests that catch them. */

/* Checks up to `jobs` submissions at a time, under one progress bar. */
bool grading_do(SubmissionSet *set, Error *error);

/* Writes the file of --write-tests, with a JSON object on each line. */
bool grading_write_tests(const SubmissionSet *set, Error *error);
