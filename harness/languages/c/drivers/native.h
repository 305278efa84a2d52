/* What the drivers of C and C++ give their two callers: native.c, which verifies, and everyply's
 * own timing worker, which loads them as a library. Arguments are staged in slots beforehand, so
 * that making them is never timed. The user's names share this scope; hence the prefix. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#if defined(EVERYPLY_string)
#define EVERYPLY_STRINGS 1
typedef const char *everyply_answer; /* lasts until the next call, and is never freed */
#else
#define EVERYPLY_STRINGS 0
typedef long everyply_answer;
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Allocates slots 0 to `count` - 1, and returns false if memory runs out. */
bool everyply_reserve(size_t count);

/* Makes fresh arguments from a request; harness/problems/problem.h has its form. */
void everyply_stage(size_t slot, const char *request);

/* Calls the solution on slot 0. */
everyply_answer everyply_ask(void);

/* Calls it on each slot, and writes each answer's first letter, or its number. */
void everyply_run(size_t everyply_count, unsigned char *everyply_answers);

/* Fills memory that has no value yet with this case's junk. Timing leaves that out. */
void everyply_fill(volatile void *memory, size_t size);
#if !defined(EVERYPLY_VERIFYING)
#define EVERYPLY_JUNK(object) (void)0
#elif defined(__cplusplus) /* An object with a constructor has its values already. */
#define EVERYPLY_JUNK(object)                                                                      \
    everyply_fill((volatile void *)__builtin_addressof(object),                                    \
                  __is_trivial(decltype(object)) * sizeof(object))
#else
#define EVERYPLY_JUNK(object) everyply_fill(&(object), sizeof(object))
#endif

/* AddressSanitizer calls this with each new block. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
void __sanitizer_malloc_hook(const volatile void *block, size_t size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
