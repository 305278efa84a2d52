/* Finding the processes that descend from this one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whether /proc numbers processes as this one does. If not, the two below must not be called. */
bool proc_is_ours(void);

/* Returns the resident bytes of all descendants together. */
uint64_t descendants_memory(void);

/* Sends SIGKILL to each child, and returns whether there was any. */
bool children_kill(void);
