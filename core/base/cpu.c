#include "core/base/cpu.h"

#include "everyply/strategy.h"

unsigned cpu_features(void)
{
#if HAVE_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        return EVERYPLY_CPU_AVX2;
#endif
    return 0;
}
