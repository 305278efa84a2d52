#include "enumerate/cluster.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    bool ok;
    Error error;
} Report;

static bool all_succeeded(const Cluster *cluster, bool ok, Error *error)
{
    if (!cluster)
        return ok;
    Report own = {.ok = ok};
    if (!ok)
        own.error = *error;
    Report *reports = allocate((size_t)cluster->size, sizeof *reports, error);
    ok = reports && cluster->gather(&own, reports, sizeof own, error);
    for (int rank = 0; ok && rank < cluster->size; rank++) {
        ok = reports[rank].ok;
        if (!ok)
            *error = reports[rank].error;
    }
    free(reports);
    return ok;
}

void *cluster_gather(const Cluster *cluster, bool ok, const void *own, size_t bytes, Error *error)
{
    void *all = ok ? allocate((size_t)cluster_size(cluster), bytes, error) : NULL;
    if (all_succeeded(cluster, all, error) && all) {
        if (!cluster)
            return memcpy(all, own, bytes);
        if (cluster->gather(own, all, bytes, error))
            return all;
    }
    free(all);
    return NULL;
}
