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
typedef uint64_t LimitReader(const char *folder, bool v1);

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

/* The kernel gives up cached files, in use or not, before it refuses memory. Past memory.high a
 * process is not killed, but it is slowed almost to a stop. */
static uint64_t memory_left(const char *folder, bool v1)
{
    uint64_t most =
        kernel_number(folder, v1 ? "/memory.limit_in_bytes" : "/memory.max", "", UINT64_MAX);
    uint64_t high = kernel_number(folder, "/memory.high", "", UINT64_MAX);
    most = MIN(most, high);
    uint64_t used = kernel_number(folder, v1 ? "/memory.usage_in_bytes" : "/memory.current", "", 0);
    uint64_t cached =
        kernel_number(folder, "/memory.stat", v1 ? "total_active_file " : "active_file ", 0) +
        kernel_number(folder, "/memory.stat", v1 ? "total_inactive_file " : "inactive_file ", 0);
    return most == UINT64_MAX ? most : most - MIN(most, used - MIN(used, cached));
}

/* A group may run for `quota` microseconds in each `period`. A part of a CPU counts as one. The
 * file of version 2 reads "QUOTA PERIOD", or "max PERIOD". */
static uint64_t cpus_allowed(const char *folder, bool v1)
{
    uint64_t quota = kernel_number(folder, v1 ? "/cpu.cfs_quota_us" : "/cpu.max", "", 0);
    uint64_t period =
        v1 ? kernel_number(folder, "/cpu.cfs_period_us", "", 0)
           : kernel_number(folder, "/cpu.max", short_text("%" PRIu64 " ", quota).text, 0);
    return quota && period ? (quota + period - 1) / period : UINT64_MAX;
}

/* Each line of /proc/self/cgroup is ID:CONTROLLERS:PATH, and version 2 lists no controllers.
 * Every ancestor's limit binds too. In a container, only the last few of them may be visible. */
static uint64_t least_limit(const char *root, const char *controller, LimitReader *read_limit)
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
        if (!group || (v1 && !strstr(short_text(",%s,", controllers).text,
                                     short_text(",%s,", controller).text)))
            continue;
        for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
            *end = '\0';
            char folder[PATH_MAX];
            TEXT_SET(folder, "%s/sys/fs/cgroup/%s%s", root, v1 ? controller : "", group);
            uint64_t limit = read_limit(folder, v1);
            least = MIN(least, limit);
        }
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
    uint64_t quota = least_limit(root, "cpu", cpus_allowed);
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
    restrict_to(&allowance, least_limit(root, "memory", memory_left), 0,
                "under the cgroup's limit");
    restrict_to(&allowance, soft_limit(RLIMIT_AS),
                kernel_number(root, "/proc/self/status", "VmSize:", 0) + kept_stacks(jobs),
                "under ulimit -v");
    restrict_to(&allowance, soft_limit(RLIMIT_DATA),
                kernel_number(root, "/proc/self/status", "VmData:", 0) + kept_stacks(jobs),
                "under ulimit -d");
    return cap.bytes < allowance.bytes ? cap : allowance;
}
