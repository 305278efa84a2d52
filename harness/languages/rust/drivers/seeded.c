/* This is linked with a whole program in Rust, so that its chance follows from everyply's seed. It
 * stands in for the kernel's random bytes, however they are asked for, and for the time of day. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>

static long everyply_random(void)
{
    static int is_seeded;
    const char *seed = getenv("EVERYPLY_SEED");
    if (!is_seeded && seed)
        srand48(strtol(seed, NULL, 10));
    is_seeded = 1;
    return lrand48();
}

long getrandom(unsigned char *bytes, long size)
{
    for (long i = 0; i < size; i++)
        bytes[i] = (unsigned char)everyply_random();
    return size;
}

long real_syscall(long number, ...) __asm__("__real_syscall");
long seeded_syscall(long number, void *a, long b, long c, long d, long e,
                    long f) __asm__("__wrap_syscall");
long seeded_syscall(long number, void *a, long b, long c, long d, long e, long f)
{
    return number == SYS_getrandom ? getrandom(a, b) : real_syscall(number, a, b, c, d, e, f);
}

/* Each look at the time of day moves it on, so that a loop which waits for it soon ends. */
int clock_gettime(clockid_t clock, struct timespec *now)
{
    static time_t seconds;
    if (clock != CLOCK_REALTIME)
        return (int)real_syscall(SYS_clock_gettime, clock, now);
    seconds += seconds ? 1 : everyply_random();
    *now = (struct timespec){seconds, everyply_random() % 1000000000};
    return 0;
}
