/* The parts of a job, which only this folder uses. */
#pragma once

#include "bench/bench.h"
#include "cli/job/job.h"
#include "harness/plugin/plugin.h"
#include "harness/solution/solution.h"

/* submissions.c: the files that the arguments of `verify` and `bench` name, with folders opened. */

/* The lists own their strings. */
typedef struct {
    Strings plugins, sources;
    Strings foreign; /* source files, found in folders, in languages that only --exec can run */
} Submissions;

/* A folder gives, in order of name, each file within it that is a plugin or a source file, but for
 * helper modules. `entry` is the value of --entry. Call submissions_free in every case. */
bool submissions_find(const Strings *arguments, const char *entry, Submissions *found,
                      Error *error);
void submissions_free(Submissions *found);

/* Fails if `path`, the value of `option`, names one of the submissions. It may be NULL. */
bool submissions_check_output(const Submissions *found, const char *option, const char *path,
                              Error *error);

/* Adds a skipped row for each foreign file. `problem` is that of --problem, or NULL. */
bool submissions_skip_foreign(const Submissions *found, const Problem *problem, Verifications *rows,
                              Error *error);

/* imports.c: sets a flag, which starts false, for each source that is only a helper module: another
 * of them imports it, and it names no function that solves a problem, or that `entry` gives. */
bool imports_find_modules(const Strings *sources, const char *entry, bool *is_module, Error *error);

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
    size_t row; /* the index of its verification in the run */
} PluginTiming;

typedef struct {
    const Games *games;
    const Strings *names; /* from --strategy; an empty list chooses every strategy */
    bool with_builtins;
} StrategyChoice;

typedef struct {
    StrategyChoice choice;
    Plugins plugins;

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

/* Adds a row for each chosen strategy. */
bool strategy_set_verify(StrategySet *set, const Game *game, const VerifyOptions *settings,
                         Verifications *rows, Error *error);

/* Adds TimingSources for the strategies that the last strategy_set_verify found no fault in. */
bool strategy_set_timing_sources(const StrategySet *set, TimingSources *sources, Error *error);

typedef struct Solutions Solutions;

/* grading.c: grading many solutions at once, and writing the tests that catch them. */

/* Grades up to `jobs` solutions at a time, under one progress bar. */
bool grading_do(Solutions *solutions, Error *error);

/* Writes the file of --write-tests, with a JSON object on each line. */
bool grading_write_tests(Solution *solutions, size_t count, const char *path, Error *error);

/* solutions.c: users' source files and --exec, as `verify` and `bench` take them.  */

struct Solutions {
    SolutionSettings settings;
    Solution *items;
    ProgramRows *functions; /* For each item that is an ordinary program, these replace its row. */
    size_t count, row_count;
    bool tests_lost; /* The file of --write-tests could not be written. */
};

/* Takes the files, each of which exists, and --exec; there may be neither. Refuses bad usage at
 * once and runs nothing yet. The paths must outlive the solutions. Call solutions_close, which
 * removes every temporary file, in every case. */
bool solutions_open(Solutions *solutions, const SolutionSettings *settings, const Strings *paths,
                    Error *error);
void solutions_close(Solutions *solutions);

/* Whether any solution is for this game. */
bool solutions_play(const Solutions *solutions, const Game *game);

/* Grades every solution, and writes the tests if --write-tests asks for them. `rows` must be empty,
 * and gets the verdicts in the order of the solutions. */
bool solutions_verify(Solutions *solutions, Verifications *rows, Error *error);

/* Whether any solution passed a problem of this game that the built-in strategies solve too. */
bool solutions_rank_with_builtins(const Solutions *solutions, const Game *game);

/* Adds a TimingSource for each solution of this game that passed and can be timed.
 * `beside_builtins` chooses between the problems that the built-in strategies solve too, and those
 * that have tables of their own. */
bool solutions_timing_sources(const Solutions *solutions, const Game *game, bool beside_builtins,
                              TimingSources *sources, Error *error);
