#include "enumerate/solve/memory.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/count.h"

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
