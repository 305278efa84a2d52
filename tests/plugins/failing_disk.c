/* Preloaded, this makes the disk fail at the step that $FAIL_AT numbers, from 1. A step is a write
 * at an offset, a sync or an unlink, which are what SQLite changes files with. With $FAIL_BY_KILL
 * the process is killed there; otherwise that write and all later ones find the disk full. */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fcntl.h>

#define INTERPOSED __attribute__((visibility("default")))

static bool is_failing(void)
{
    static long steps;
    const char *at = getenv("FAIL_AT");
    bool failing = at && ++steps >= strtol(at, NULL, 10);
    if (failing && getenv("FAIL_BY_KILL"))
        (void)raise(SIGKILL);
    return failing;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved names */
INTERPOSED ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset)
{
    if (!is_failing())
        return syscall(SYS_pwrite64, descriptor, bytes, size, offset);
    errno = ENOSPC;
    return -1;
}

INTERPOSED int fdatasync(int descriptor)
{
    (void)descriptor; /* a test gains nothing by waiting for the disk */
    (void)is_failing();
    return 0;
}

INTERPOSED int unlink(const char *path)
{
    (void)is_failing();
    return unlinkat(AT_FDCWD, path, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
