/* Errors. A function that can fail takes an Error last and returns false once it has set it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char message[1024]; /* names the cause; starts in lower case and has no final stop */
} Error;

void error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Like error_set, and adds ": " and the text of errno. */
void error_set_errno(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* This is a function so that `FAIL(...);` may stand alone, and inline so that analysers see the
 * `false`. */
static inline bool failed(void)
{
    return false;
}

/* These set the error and give false, as in `return FAIL(error, "no game %s", name);`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), failed())
#define FAIL_ERRNO(error, ...) (error_set_errno(error, __VA_ARGS__), failed())

/* calloc that sets the error when it gives NULL. A count of zero still gives memory. */
void *allocate(size_t count, size_t size, Error *error) __attribute__((malloc));
