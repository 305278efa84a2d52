#include "enumerate/cluster.h"

#include <stdlib.h>
#include <string.h>

void *cluster_gather(const Cluster *cluster, bool ok, const void *own, size_t bytes, Error *error)
{
    void *all = ok ? allocate((size_t)cluster_size(cluster), bytes, error) : NULL;
    if (all && !cluster)
        return memcpy(all, own, bytes);
    if (all && cluster->gather(own, all, bytes, error))
        return all;
    free(all);
    return NULL;
}
