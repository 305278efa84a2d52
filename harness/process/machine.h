/* Describing this machine and this build, so that a timing can be understood later. */
#pragma once

#include "core/records.h"

/* Fills in all but `sqlite_version`, which is the store's to know. `cpu` is the features in use. */
Machine machine_describe(unsigned cpu);

/* Sets its `cpu` from /proc/cpuinfo under `root`, which is "" except in tests. */
void machine_name_cpu(Machine *machine, const char *root);
