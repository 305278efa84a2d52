/* Keeping within the memory that the caller allows, and taking large amounts of it. */
#pragma once

#include <stdint.h>

#include "core/base/error.h"

typedef struct {
    uint64_t bytes;
    const char *limit; /* what sets it, as in "2 GB is available under the cgroup's limit" */
} Allowance;

#define NO_MEMORY_LIMIT ((Allowance){UINT64_MAX, "at all"})

/* Fails with both figures if `what` needs more than is allowed. */
bool memory_suffices(Allowance allowance, const char *what, double needed, Error *error);

/* Returns zeroed memory, on huge pages where they can be had, or NULL if there is none. */
void *memory_map(size_t bytes, Error *error);
void memory_unmap(void *memory, size_t bytes);

/* Gives back the first `bytes` of a mapping, whose contents are no longer wanted. */
void memory_release(void *memory, size_t bytes);
