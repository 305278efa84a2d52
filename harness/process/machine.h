/* What this machine is, and how much of it this process may use. /proc and /sys are looked for
 * under `root`, which is "" except in tests. */
#pragma once

#include "core/records.h"
#include "enumerate/solve/memory.h"

/* machine.c describes this machine and this build, so that a timing can be understood later. */

/* Fills in all but `sqlite_version`, which is the store's to know. `cpu` is the features in use. */
Machine machine_describe(unsigned cpu);

/* Sets the machine's `cpu` from /proc/cpuinfo. */
void machine_name_cpu(Machine *machine, const char *root);

/* resources.c finds the CPUs and the memory that are free to use. */

/* Returns the number of CPUs that this process may run on. */
int cpu_count(void);

/* Returns how many of those it can keep busy, given the quotas of its cgroups. */
int usable_cpus(const char *root);

/* Returns the CPU that this thread is running on, or -1 if that is unknown. */
int cpu_current(void);

/* Keeps this thread on one CPU, where the system allows it. A negative number does nothing. */
void cpu_bind(int cpu);

/* Returns the least of `cap`, the memory that is available now, and what each enclosing cgroup and
 * each rlimit leaves to `jobs` threads. */
Allowance memory_allowance(const char *root, Allowance cap, int jobs);
