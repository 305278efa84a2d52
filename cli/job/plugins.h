/* All the plugins of a job. */
#pragma once

#include "cli/options.h"
#include "harness/plugin/plugin.h"

typedef LIST(Plugin) Plugins;

/* One that does not load is no error: it has a status. Call plugins_close in every case. */
bool plugins_open(Plugins *plugins, const Strings *paths, Limits limits, Error *error);
void plugins_close(Plugins *plugins);

/* Every rank of a cluster must go through the same stages, so a plugin that failed to load on any
 * of them is taken as failed by all. */
bool plugins_agree(Plugins *plugins, const Cluster *cluster, Error *error);
