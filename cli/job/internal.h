/* The parts of a job, which only this folder uses. */
#pragma once

#include "bench/timing_group.h"
#include "cli/options.h"
#include "enumerate/verify/plan.h"
#include "harness/plugin/plugin.h"
#include "harness/solution/solution.h"

/* submissions.c: the files that the arguments of `verify` and `bench` name, with folders opened. */

/* The lists own their strings. */
typedef struct {
    Strings plugins, sources;
} Submissions;

/* A folder gives, in order of name, each file within it that is a plugin or in a known language.
 * Refuses an output that would overwrite one of them. Call submissions_free in every case. */
bool submissions_find(const Options *options, Submissions *found, Error *error);
void submissions_free(Submissions *found);

/* plugins.c: all the plugins of a job. */

typedef LIST(Plugin) Plugins;

/* A plugin that does not load gets a status and is no error. Call plugins_close in every case. */
bool plugins_open(Plugins *plugins, const Strings *paths, Limits limits, Error *error);
void plugins_close(Plugins *plugins);

/* Every rank of a cluster must go through the same stages, so a plugin that failed to load on any
 * of them is taken as failed by all. */
bool plugins_agree(Plugins *plugins, const Cluster *cluster, Error *error);

/* strategy_set.c: the strategies that a job verifies and times: the built-in ones and those of
 * plugins. */

typedef struct {
    TimingGroup group;
    size_t row; /* the index of its verification in the set's rows */
} PluginTiming;

typedef struct {
    const Games *games;
    const Names *names; /* from --strategy; an empty list chooses every strategy */
    bool with_builtins;
} StrategyChoice;

typedef struct {
    StrategyChoice choice;
    Plugins plugins;
    Verifications rows; /* of every game so far */

    /* These groups hold the strategies to time on the current game. Each of a plugin's strategies
     * is timed in processes of its own, so that one cannot bring down another. */
    TimingGroup builtins;
    LIST(PluginTiming) plugin_timings;
} StrategySet;

/* Loads the plugins, and refuses a --strategy that names nothing. Call strategy_set_close in every
 * case. */
bool strategy_set_open(StrategySet *set, StrategyChoice choice, const Strings *plugins,
                       Limits limits, Error *error);
void strategy_set_close(StrategySet *set);

/* Whether any strategy is chosen for a game of this kind. */
bool strategy_set_serves(const StrategySet *set, GameKind kind);

/* Adds a row to the set for each chosen strategy. */
bool strategy_set_verify(StrategySet *set, const Game *game, const VerifyOptions *settings,
                         Error *error);

/* Adds TimingSources for the strategies that the last strategy_set_verify found no fault in. */
bool strategy_set_enter(StrategySet *set, TimingSources *sources, Error *error);

/* Gives STATUS_ERROR to each strategy that broke down while the current game was timed. */
void strategy_set_settle(StrategySet *set);

/* grading.c: grading many solutions at once, and writing the tests that catch them. */

/* Grades up to `jobs` solutions at a time, under one progress bar. */
bool grading_do(Solution *solutions, size_t count, int jobs, Error *error);

/* Writes the file of --write-tests, with a JSON object on each line. */
bool grading_write_tests(Solution *solutions, size_t count, const char *path, Error *error);

/* solutions.c: users' source files and --exec, as `verify` and `bench` take them.  */

typedef struct Solutions Solutions;

/* Whether a file's name says that it is source in a language that everyply can run. */
bool solutions_recognise(const char *path);

/* Takes the files, each of which exists, and --exec; there may be neither. Refuses bad usage at
 * once and runs nothing yet. The paths must outlive the result, which is NULL on failure. */
Solutions *solutions_open(const Options *options, const Strings *paths, Limits limits,
                          Error *error);

/* Removes every temporary file. Takes NULL too. */
void solutions_close(Solutions *solutions);

/* Whether any is for this game. */
bool solutions_play(const Solutions *solutions, const Game *game);

/* Grades every solution, and writes the tests if --write-tests asks for them. */
bool solutions_verify(Solutions *solutions, Error *error);

/* Whether any passed a problem of this game that the built-in strategies solve too. */
bool solutions_rival_builtins(const Solutions *solutions, const Game *game);

/* Times those that passed a problem which no built-in strategy solves, in tables of their own. */
bool solutions_time_apart(Solutions *solutions, Run *run, Error *error);

/* Adds a TimingSource for each solution of this game that passed and can be timed. */
bool solutions_enter(Solutions *solutions, const Game *game, TimingSources *sources, Error *error);

/* Adds the verdicts in the order given. Timing can change a verdict, so this comes after it. */
bool solutions_add_rows(const Solutions *solutions, Verifications *rows, Error *error);

/* Whether any was skipped, as for a missing toolchain, or the tests could not be written. */
bool solutions_incomplete(const Solutions *solutions);
