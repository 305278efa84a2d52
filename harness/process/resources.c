/* Control groups, as in a container, limit both CPUs and memory. Versions 1 and 2 are read. */
#include "harness/process/machine.h"

#include <inttypes.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Reads the limit that one group sets, from its folder. UINT64_MAX means none. */
typedef uint64_t LimitReader(const char *folder);

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    TEXT_SET(path, "%s%s", folder, name);
    return fopen(path, "re");
}

/* Returns the number that follows `key` at the start of a line of one of the kernel's files, or
 * `otherwise` if there is none. A number of kB is given in bytes. */
static uint64_t kernel_number(const char *folder, const char *name, const char *key,
                              uint64_t otherwise)
{
    FILE *file = open_in(folder, name);
    if (!file)
        return otherwise;
    uint64_t bytes = otherwise;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        const char *cursor = line;
        if (!text_skip(&cursor, key))
            continue;
        cursor += strspn(cursor, " \t");
        uint64_t number;
        if (text_read_number(&cursor, &number))
            bytes = text_skip(&cursor, " kB") ? number * 1024 : number;
        break;
    }
    (void)fclose(file); /* it was only read */
    return bytes;
}

/* The kernel gives up cached files, in use or not, before it refuses memory. */
static uint64_t memory_left(uint64_t most, uint64_t used, uint64_t cached)
{
    return most == UINT64_MAX ? most : most - MIN(most, used - MIN(used, cached));
}

static uint64_t memory_left_v1(const char *folder)
{
    return memory_left(kernel_number(folder, "/memory.limit_in_bytes", "", UINT64_MAX),
                       kernel_number(folder, "/memory.usage_in_bytes", "", 0),
                       kernel_number(folder, "/memory.stat", "total_active_file ", 0) +
                           kernel_number(folder, "/memory.stat", "total_inactive_file ", 0));
}

/* Past memory.high a process is not killed, but it is slowed almost to a stop. */
static uint64_t memory_left_v2(const char *folder)
{
    uint64_t max = kernel_number(folder, "/memory.max", "", UINT64_MAX);
    uint64_t high = kernel_number(folder, "/memory.high", "", UINT64_MAX);
    return memory_left(MIN(max, high), kernel_number(folder, "/memory.current", "", 0),
                       kernel_number(folder, "/memory.stat", "active_file ", 0) +
                           kernel_number(folder, "/memory.stat", "inactive_file ", 0));
}

/* A group may run for `quota` microseconds in each `period`. A part of a CPU counts as one. */
static uint64_t cpus_in(uint64_t quota, uint64_t period)
{
    return quota && period ? (quota + period - 1) / period : UINT64_MAX;
}

static uint64_t cpus_v1(const char *folder)
{
    return cpus_in(kernel_number(folder, "/cpu.cfs_quota_us", "", 0),
                   kernel_number(folder, "/cpu.cfs_period_us", "", 0));
}

/* The file reads "QUOTA PERIOD", or "max PERIOD". */
static uint64_t cpus_v2(const char *folder)
{
    uint64_t quota = kernel_number(folder, "/cpu.max", "", 0);
    ShortText before_period = short_text("%" PRIu64 " ", quota);
    return cpus_in(quota, kernel_number(folder, "/cpu.max", before_period.text, 0));
}

/* Every ancestor's limit binds too. In a container, only the last few of them may be visible. */
static uint64_t least_among_ancestors(const char *mount, char *group, LimitReader *read_limit)
{
    uint64_t least = UINT64_MAX;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        TEXT_SET(folder, "%s%s", mount, group);
        uint64_t limit = read_limit(folder);
        least = MIN(least, limit);
    }
    return least;
}

static bool is_listed(const char *controller, char *list)
{
    for (const char *name = NULL; (name = strsep(&list, ","));)
        if (strcmp(name, controller) == 0)
            return true;
    return false;
}

/* Each line of /proc/self/cgroup is ID:CONTROLLERS:PATH, and version 2 lists no controllers. */
static uint64_t least_limit(const char *root, const char *controller, LimitReader *read_v1,
                            LimitReader *read_v2)
{
    uint64_t least = UINT64_MAX;
    FILE *file = open_in(root, "/proc/self/cgroup");
    if (!file)
        return least;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *rest = line;
        (void)strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        char *group = strsep(&rest, "\n");
        bool v1 = group && *controllers;
        if (!group || (v1 && !is_listed(controller, controllers)))
            continue;
        char mount[PATH_MAX];
        TEXT_SET(mount, "%s/sys/fs/cgroup/%s", root, v1 ? controller : "");
        uint64_t limit = least_among_ancestors(mount, group, v1 ? read_v1 : read_v2);
        least = MIN(least, limit);
    }
    (void)fclose(file); /* it was only read */
    return least;
}

int cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

int cpu_current(void)
{
    return sched_getcpu();
}

void cpu_bind(int cpu)
{
    if (cpu < 0)
        return;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)cpu, &only);
    (void)sched_setaffinity(0, sizeof only, &only);
}

int usable_cpus(const char *root)
{
    uint64_t allowed = (uint64_t)cpu_count();
    uint64_t quota = least_limit(root, "cpu", cpus_v1, cpus_v2);
    return (int)MIN(allowed, quota);
}

static void restrict_to(Allowance *allowance, uint64_t most, uint64_t used, const char *limit)
{
    uint64_t left = most - MIN(used, most);
    if (most != UINT64_MAX && left < allowance->bytes)
        *allowance = (Allowance){left, limit};
}

static uint64_t soft_limit(unsigned resource)
{
    struct rlimit limit;
    bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : UINT64_MAX;
}

/* Rlimits count all of a thread's stack, used or not, and glibc keeps up to 40 MB of stacks after
 * their threads end. Any more are harmless: a thread that cannot be had is done without. */
static uint64_t kept_stacks(int jobs)
{
    const uint64_t most = 40 << 20;
    return MIN((uint64_t)(jobs - 1) * MIN(soft_limit(RLIMIT_STACK), most), most);
}

Allowance memory_allowance(const char *root, Allowance cap, int jobs)
{
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    Allowance allowance = {kernel_number(root, "/proc/meminfo", "MemAvailable:", installed),
                           "on this machine"};
    restrict_to(&allowance, least_limit(root, "memory", memory_left_v1, memory_left_v2), 0,
                "under the cgroup's limit");
    restrict_to(&allowance, soft_limit(RLIMIT_AS),
                kernel_number(root, "/proc/self/status", "VmSize:", 0) + kept_stacks(jobs),
                "under ulimit -v");
    restrict_to(&allowance, soft_limit(RLIMIT_DATA),
                kernel_number(root, "/proc/self/status", "VmData:", 0) + kept_stacks(jobs),
                "under ulimit -d");
    return cap.bytes < allowance.bytes ? cap : allowance;
}
