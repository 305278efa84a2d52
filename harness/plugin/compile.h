/* Building a plugin from its source. */
#pragma once

#include "harness/plugin/plugin.h"

bool plugin_is_source(const char *path);

/* Sets the plugin's `library`, or else its `status` and `reason`. */
bool plugin_compile(Plugin *plugin, const Progress *progress, Error *error);
