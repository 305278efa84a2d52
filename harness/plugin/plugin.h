/* A user's plugin, seen from outside. Its code runs only in workers. */
#pragma once

#include <limits.h>

#include "core/base/error.h"
#include "enumerate/verify/verify.h"
#include "everyply/strategy.h"
#include "harness/process/child.h"
#include "harness/process/scratch.h"

enum { MAX_PLUGIN_STRATEGIES = 32, STRATEGY_NAME_SIZE = 64 };

typedef struct {
    const char *path;       /* as it was given */
    char library[PATH_MAX]; /* the shared object */
    Scratch scratch;        /* where that was built, if the plugin is source */
    Limits limits;

    /* A plugin that did not load has STATUS_ERROR or STATUS_SKIPPED, and a reason. */
    Status status;
    char reason[2048];

    size_t count;
    char names[MAX_PLUGIN_STRATEGIES][STRATEGY_NAME_SIZE];
} Plugin;

static inline bool plugin_is_usable(const Plugin *plugin)
{
    return plugin->status == STATUS_UNCHECKED;
}

/* Tells whether a file is a shared object by name, or C that includes everyply/strategy.h. */
bool plugin_recognise(const char *path);

/* Compiles the plugin if need be, and learns its strategies' names. Call plugin_close in every
 * case. */
bool plugin_open(Plugin *plugin, const char *path, Limits limits, const Progress *progress,
                 Error *error);
void plugin_close(Plugin *plugin);

Candidate plugin_candidate(const Plugin *plugin, size_t index);

/* Runs in a worker process, as a hidden command, and answers one request about a plugin. */
bool plugin_worker(char **arguments, Error *error);

/* Building a plugin from its source. */

bool plugin_is_source(const char *path);

/* Compiles the plugin and sets its `library`. If that fails, it sets `status` and `reason`. */
bool plugin_compile(Plugin *plugin, const Progress *progress, Error *error);

/* Loading a plugin. That runs the user's code, so only a worker may do it. */

/* Checks the plugin's descriptors and returns them, in a list that ends with NULL. The path
 * must have a slash in it. The plugin stays loaded. */
const everyply_strategy *const *library_load(const char *path, Error *error);
