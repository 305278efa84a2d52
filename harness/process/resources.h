/* The limits that control groups, as in a container, put on this process. Versions 1 and 2 are both
 * read. /proc and /sys are looked for under `root`, which is "" except in tests. */
#pragma once

#include <stdint.h>

/* Returns the bytes that this process can still take, or UINT64_MAX if no group limits them. */
uint64_t cgroup_memory_left(const char *root);

/* Returns how many CPUs this process can keep busy, given its affinity and its groups' quotas. */
int usable_cpus(const char *root);

/* Returns the number that follows `key` at the start of a line of one of the kernel's files, or
 * `otherwise` if there is none. A number of kB is given in bytes. */
uint64_t kernel_number(const char *folder, const char *name, const char *key, uint64_t otherwise);
