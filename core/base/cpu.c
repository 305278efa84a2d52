#include "core/base/cpu.h"

#include <sched.h>

#include "everyply/strategy.h"

unsigned cpu_features(void)
{
#if HAVE_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        return EVERYPLY_CPU_AVX2;
#endif
    return 0;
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
