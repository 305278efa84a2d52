#include "enumerate/solve/memory.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/list.h"
#include "core/base/text.h"

/* The files of one version of cgroups. */
typedef struct {
    const char *mount, *limit, *usage, *reclaimable;
} Cgroups;

static const Cgroups version_1 = {"/sys/fs/cgroup/memory", "/memory.limit_in_bytes",
                                  "/memory.usage_in_bytes", "total_inactive_file "};
static const Cgroups version_2 = {"/sys/fs/cgroup", "/memory.max", "/memory.current",
                                  "inactive_file "};

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    TEXT_SET(path, "%s%s", folder, name);
    return fopen(path, "re");
}

/* The bytes given on the first line that starts with `key`, or else `otherwise`. */
static uint64_t read_bytes(const char *folder, const char *name, const char *key,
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

static void restrict_to(Allowance *allowance, uint64_t most, uint64_t used, const char *limit)
{
    uint64_t left = most - MIN(used, most);
    if (most != UINT64_MAX && left < allowance->bytes)
        *allowance = (Allowance){left, limit};
}

/* Every ancestor's limit binds too. In a container, only the last few of them may be visible. */
static void obey_cgroup(Allowance *allowance, const char *root, const Cgroups *files, char *group)
{
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        TEXT_SET(folder, "%s%s%s", root, files->mount, group);
        uint64_t used = read_bytes(folder, files->usage, "", 0);
        uint64_t cached = read_bytes(folder, "/memory.stat", files->reclaimable, 0);
        restrict_to(allowance, read_bytes(folder, files->limit, "", UINT64_MAX),
                    used - MIN(cached, used), "under the cgroup's limit");
    }
}

/* Each line is ID:CONTROLLERS:PATH, and version 2 lists no controllers. */
static void obey_cgroups(Allowance *allowance, const char *root)
{
    FILE *file = open_in(root, "/proc/self/cgroup");
    if (!file)
        return;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        (void)strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        char *group = strsep(&rest, "\n");
        if (group && (!*controllers || strstr(controllers, "memory")))
            obey_cgroup(allowance, root, *controllers ? &version_1 : &version_2, group);
    }
    (void)fclose(file); /* it was only read */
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

Allowance memory_allowance(const char *root, uint64_t cap, int jobs)
{
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    Allowance allowance = {read_bytes(root, "/proc/meminfo", "MemAvailable:", installed),
                           "on this machine"};
    obey_cgroups(&allowance, root);
    restrict_to(&allowance, soft_limit(RLIMIT_AS),
                read_bytes(root, "/proc/self/status", "VmSize:", 0) + kept_stacks(jobs),
                "under ulimit -v");
    restrict_to(&allowance, soft_limit(RLIMIT_DATA),
                read_bytes(root, "/proc/self/status", "VmData:", 0) + kept_stacks(jobs),
                "under ulimit -d");
    if (cap)
        restrict_to(&allowance, cap, 0, "under --memory");
    return allowance;
}

bool memory_suffices(Allowance allowance, const char *what, double needed, Error *error)
{
    double allowed = (double)allowance.bytes;
    if (needed <= allowed)
        return true;
    bool look_equal = strcmp(bytes_text(needed).text, bytes_text(allowed).text) == 0;
    return FAIL(error, "%s needs %s%s of memory, but only %s is available %s", what,
                look_equal ? "just over " : "", bytes_text(needed).text, bytes_text(allowed).text,
                allowance.limit);
}

void *memory_map(size_t bytes, Error *error)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        error_set_errno(error, "cannot get %s of memory", bytes_text((double)bytes).text);
        return NULL;
    }
    (void)madvise(memory, bytes, MADV_HUGEPAGE); /* without them it is only slower */
    return memory;
}

void memory_unmap(void *memory, size_t bytes)
{
    if (memory)
        (void)munmap(memory, bytes); /* cannot fail for a whole mapping */
}

void memory_release(void *memory, size_t bytes)
{
    size_t whole_pages = bytes - bytes % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise(memory, whole_pages, MADV_DONTNEED); /* at worst they stay until it is unmapped */
}
