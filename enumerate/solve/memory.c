#include "enumerate/solve/memory.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/count.h"
#include "core/base/list.h"
#include "harness/process/resources.h"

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

Allowance memory_allowance(const char *root, uint64_t cap, int jobs)
{
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    Allowance allowance = {kernel_number(root, "/proc/meminfo", "MemAvailable:", installed),
                           "on this machine"};
    restrict_to(&allowance, cgroup_memory_left(root), 0, "under the cgroup's limit");
    restrict_to(&allowance, soft_limit(RLIMIT_AS),
                kernel_number(root, "/proc/self/status", "VmSize:", 0) + kept_stacks(jobs),
                "under ulimit -v");
    restrict_to(&allowance, soft_limit(RLIMIT_DATA),
                kernel_number(root, "/proc/self/status", "VmData:", 0) + kept_stacks(jobs),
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
