/* A user's plugin, seen from outside. Its code runs only in workers. */
#pragma once

#include <limits.h>

#include "core/base/error.h"
#include "enumerate/verify/verify.h"
#include "everyply/strategy.h"
#include "harness/process/worker.h"
#include "harness/submission/workspace.h"

enum { MAX_PLUGIN_STRATEGIES = 32, STRATEGY_NAME_SIZE = 64 };

typedef struct {
    const char *path;         /* as it was given */
    char library[PATH_MAX];   /* the shared object */
    Workspace *workspace;     /* where it runs, and where it was built if it is source */
    ScratchPath file, folder; /* its own, in the workspace */
    Limits limits;

    Finding finding; /* A plugin that did not load has one, and a reason. */
    char reason[2048];

    size_t count;
    char names[MAX_PLUGIN_STRATEGIES][STRATEGY_NAME_SIZE];
} Plugin;

static inline bool plugin_is_usable(const Plugin *plugin)
{
    return !plugin->finding;
}

/* Makes it a plugin that did not load. */
void plugin_reject(Plugin *plugin, Finding finding, const char *reason);

/* Tells whether a file is a shared object by name, or C that includes everyply/strategy.h. */
bool plugin_recognise(const char *path);

/* Compiles the plugin if need be, and learns its strategies' names. Call plugin_close in every
 * case. */
bool plugin_open(Plugin *plugin, const char *path, const ProjectFile *file, Limits limits,
                 const Progress *progress, Error *error);
void plugin_close(Plugin *plugin);

/* Gives a worker that will load the plugin its limits and a fresh copy to run in. */
bool plugin_confine(const Plugin *plugin, WorkerCall *call, Error *error);

Candidate plugin_candidate(const Plugin *plugin, size_t index);

/* Runs in a worker process, as a hidden command, and answers one request about a plugin. */
bool plugin_worker(char **arguments, Error *error);

/* Building a plugin from its source. */

bool plugin_is_source(const char *path);

/* Compiles the plugin and sets its `library`. If that fails, it sets `finding` and `reason`. */
bool plugin_compile(Plugin *plugin, const Progress *progress, Error *error);

/* Loading a plugin. That runs the user's code, so only a worker may do it. */

/* Checks the plugin's descriptors and returns them, in a list that ends with NULL. The path
 * must have a slash in it. The plugin stays loaded. */
const everyply_strategy *const *library_load(const char *path, Error *error);
