/* Loading a plugin. That runs the user's code, so only a worker may do it. */
#pragma once

#include <limits.h>

#include "core/base/error.h"
#include "everyply/strategy.h"

enum { MAX_PLUGIN_STRATEGIES = 32, STRATEGY_NAME_SIZE = 64 };

/* The plugin's strategies, ending with NULL, once their descriptors have been checked. The path
 * must have a slash in it. The plugin stays loaded. */
const everyply_strategy *const *library_load(const char *path, Error *error);
