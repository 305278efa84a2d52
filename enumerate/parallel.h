/* Sharing work among threads. */
#pragma once

#include <stdint.h>

#include "core/base/progress.h"

/* `worker` is below `jobs`, and no two calls at one time share it. */
typedef void UnitWork(void *context, uint64_t unit, int worker);

/* Does units 0 to `units` - 1 on up to `jobs` threads, the caller's among them. Progress is
 * reported, and stopping noticed, between units, so keep each to a few milliseconds. */
bool parallel_for(int jobs, uint64_t units, UnitWork *work, void *context, const Progress *progress,
                  Error *error);
