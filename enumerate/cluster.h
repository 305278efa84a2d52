/* Several processes, perhaps on several machines, that share the work of one run. All of them make
 * the same calls in the same order. One that fails does not wait for the others: it ends, and
 * that ends the whole job. A null Cluster is this process alone. */
#pragma once

#include "core/base/error.h"

typedef struct {
    int rank, size;
    int ranks_here; /* how many of them share this machine */

    /* Gives every process the `bytes` bytes of every process, in order of rank. */
    bool (*gather)(const void *own, void *all, size_t bytes, Error *error);
} Cluster;

static inline int cluster_rank(const Cluster *cluster)
{
    return cluster ? cluster->rank : 0;
}

static inline int cluster_size(const Cluster *cluster)
{
    return cluster ? cluster->size : 1;
}

/* Returns every process's `own`, in an array to free. If `ok` is false, this process has failed
 * already, and gets NULL at once with its error kept. */
void *cluster_gather(const Cluster *cluster, bool ok, const void *own, size_t bytes, Error *error);
