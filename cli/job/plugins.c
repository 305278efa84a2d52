#include "cli/job/internal.h"

#include <stdlib.h>

#include "cli/terminal.h"

static bool agree_on(const Cluster *cluster, Plugin *plugin, Error *error)
{
    Plugin *all = cluster_gather(cluster, true, plugin, sizeof *plugin, error);
    bool ok = all;
    for (int rank = 0; ok && plugin_is_usable(plugin) && rank < cluster_size(cluster); rank++)
        if (!plugin_is_usable(&all[rank]))
            plugin_reject(plugin, all[rank].finding, all[rank].reason);
    for (int rank = 1; ok && plugin->count && rank < cluster_size(cluster); rank++)
        ok = memcmp(all[rank].names, all->names, sizeof all->names) == 0 ||
             FAIL(error, "%s is a different plugin on rank %d", plugin->path, rank);
    free(all);
    return ok;
}

bool plugins_open(Plugins *plugins, const Submissions *files, Limits limits, const Cluster *cluster,
                  Error *error)
{
    size_t *counts = cluster_gather(cluster, true, &files->count, sizeof *counts, error);
    *plugins = (Plugins){.items = allocate(files->count, sizeof(Plugin), error)};
    bool ok = counts && plugins->items;
    for (int rank = 1; ok && rank < cluster_size(cluster); rank++)
        ok =
            counts[rank] == counts[0] || FAIL(error, "rank %d has other plugins than rank 0", rank);
    free(counts);
    Progress progress = terminal_progress("loading plugins");
    for (size_t i = 0; ok && i < files->count; i++) {
        Plugin *plugin = &plugins->items[plugins->count++];
        ok = plugin_open(plugin, files->items[i].path, files->items[i].root, limits, &progress,
                         error) &&
             agree_on(cluster, plugin, error);
    }
    return ok;
}

void plugins_close(Plugins *plugins)
{
    FOR_EACH (plugin, plugins)
        plugin_close(plugin);
    free(plugins->items);
}
