/* Google Benchmark, from C. Use it once per process, and only in a worker: the library keeps
 * global state, obeys BENCHMARK_* variables, and may exit. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    void *context;
    void (*before)(void *context, size_t repetition); /* not timed */
    void (*work)(void *context);
    size_t repetitions;
    double *seconds; /* gets the wall time of each repetition */
} ShimJob;

/* Runs the jobs in order. Returns NULL, or what went wrong. */
const char *shim_run(const ShimJob *jobs, size_t count);

#ifdef __cplusplus
}
#endif
