/* Which vector code is compiled in, and which this CPU can run. */
#pragma once

#if defined(__x86_64__) && !defined(EVERYPLY_PORTABLE)
#define HAVE_AVX2 1
#define TARGET_AVX2 __attribute__((target("avx2,popcnt")))
#else
#define HAVE_AVX2 0
#endif

/* The EVERYPLY_CPU_* bits that both this build and this CPU support. */
unsigned cpu_features(void);
