/* The driver for C; see native.h. EVERYPLY_CALLEE is the user's function. */
#include "everyply_native.h"

/* LeetCode includes these for every solution. */
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The arguments are made here, above the user's file, where its macros cannot reach. */
static struct everyply_slot {
#if defined(EVERYPLY_move_list)
    int *everyply_rows[9], everyply_sizes[9], everyply_count, cells[9][2];
#elif defined(EVERYPLY_pair)
    int everyply_x, everyply_y;
#else
    char *everyply_rows[3], cells[3][4];
#endif
} * everyply_slots;

bool everyply_reserve(size_t count)
{
    static size_t capacity;
    if (count > capacity) {
        free(everyply_slots);
        everyply_slots = calloc(count, sizeof *everyply_slots);
        capacity = everyply_slots ? count : 0;
    }
    return count <= capacity;
}

void everyply_stage(size_t slot, const char *request)
{
    struct everyply_slot *to = &everyply_slots[slot];
#if defined(EVERYPLY_move_list)
    to->everyply_count = (int)strlen(request);
    for (int ply = 0; ply < 9; ply++) {
        bool played = ply < to->everyply_count;
        to->everyply_rows[ply] = played ? to->cells[ply] : NULL;
        to->everyply_sizes[ply] = played ? 2 : 0;
        to->cells[ply][0] = played ? (request[ply] - '0') / 3 : 0;
        to->cells[ply][1] = played ? (request[ply] - '0') % 3 : 0;
    }
#elif defined(EVERYPLY_pair)
    char *rest = NULL;
    to->everyply_x = (int)strtol(request, &rest, 10);
    to->everyply_y = (int)strtol(rest, NULL, 10);
#else
    for (size_t row = 0; row < 3; row++) {
        to->everyply_rows[row] = memcpy(to->cells[row], request + 3 * row, 3);
        to->cells[row][3] = '\0';
    }
#endif
}

#if !defined(EVERYPLY_pair)
/* Copies an array to a block of just its size, so that a sanitizer sees any access past its end. A
 * block is kept for the next call. */
static void *everyply_exact(void **block, const void *from, size_t size)
{
    if (!*block && !(*block = malloc(size)))
        abort();
    return memcpy(*block, from, size);
}
#endif

/* These are the arguments of one call. */
#if defined(EVERYPLY_move_list)
#define EVERYPLY_PARAMETERS int **everyply_rows, int everyply_count, int *everyply_sizes
#elif defined(EVERYPLY_pair)
#define EVERYPLY_PARAMETERS int everyply_x, int everyply_y
#else
#define EVERYPLY_PARAMETERS char **everyply_rows
#endif

static inline everyply_answer everyply_call(EVERYPLY_PARAMETERS);

everyply_answer everyply_ask(void)
{
    const struct everyply_slot *slot = everyply_slots;
#if defined(EVERYPLY_move_list)
    static void *cells[9];
    static void *rows[10];
    static void *sizes[10];
    int *pointers[9];
    size_t count = (size_t)slot->everyply_count;
    for (size_t ply = 0; ply < count; ply++)
        pointers[ply] = everyply_exact(&cells[ply], slot->cells[ply], sizeof *slot->cells);
    return everyply_call(everyply_exact(&rows[count], pointers, count * sizeof *pointers),
                         (int)count,
                         everyply_exact(&sizes[count], slot->everyply_sizes, count * sizeof(int)));
#elif defined(EVERYPLY_pair)
    return everyply_call(slot->everyply_x, slot->everyply_y);
#else
    static void *cells[3];
    static void *rows;
    char *pointers[3];
    for (size_t row = 0; row < 3; row++)
        pointers[row] = everyply_exact(&cells[row], slot->cells[row], sizeof *slot->cells);
    return everyply_call(everyply_exact(&rows, pointers, sizeof pointers));
#endif
}

void everyply_run(size_t everyply_count, unsigned char *everyply_answers)
{
    for (size_t i = 0; i < everyply_count; i++) {
        struct everyply_slot *slot = &everyply_slots[i];
#if defined(EVERYPLY_move_list)
        everyply_answer answer =
            everyply_call(slot->everyply_rows, slot->everyply_count, slot->everyply_sizes);
#elif defined(EVERYPLY_pair)
        everyply_answer answer = everyply_call(slot->everyply_x, slot->everyply_y);
#else
        everyply_answer answer = everyply_call(slot->everyply_rows);
#endif
#if EVERYPLY_STRINGS
        everyply_answers[i] = (unsigned char)*answer;
#else
        everyply_answers[i] = (unsigned char)answer;
#endif
    }
}

#define main everyply_unused_main
#include "everyply_solution.c" /* NOLINT(bugprone-suspicious-include): it may be static */

/* This compiles only at the top level, and so not after a block that the user has left open. */
#line 1 "everyply_end"
__attribute__((unused)) static void everyply_end(void)
{
}
#line 1 "everyply_call"

static inline everyply_answer everyply_call(EVERYPLY_PARAMETERS)
{
    (void)EVERYPLY_CALLEE; /* A mere call of a missing function would declare it. */
#if defined(EVERYPLY_move_list)
    __auto_type everyply_result = EVERYPLY_CALLEE(everyply_rows, everyply_count, everyply_sizes);
#elif defined(EVERYPLY_pair)
    __auto_type everyply_result = EVERYPLY_CALLEE(everyply_x, everyply_y);
#else
    __auto_type everyply_result = EVERYPLY_CALLEE(everyply_rows, 3);
    /* C would let a function that takes a plain array read the pointers as cells. */
#define EVERYPLY_TAKES(type)                                                                       \
    __builtin_types_compatible_p(__typeof__(EVERYPLY_CALLEE),                                      \
                                 __typeof__(everyply_result)(type, int))
    _Static_assert(!EVERYPLY_TAKES(char[3][3]) && !EVERYPLY_TAKES(char[3][4]) &&
                       !EVERYPLY_TAKES(char *) && !EVERYPLY_TAKES(int[3][3]) &&
                       !EVERYPLY_TAKES(int *) && !EVERYPLY_TAKES(int **),
                   "the function must take char **");
#endif
    /* C would turn a number into a pointer, and the crash would be the driver's. */
    enum { EVERYPLY_TEXT = _Generic(everyply_result, char * : 1, const char * : 1, default : 0) };
    _Static_assert(EVERYPLY_TEXT || !EVERYPLY_STRINGS, "the function must return char *");
    _Static_assert(!EVERYPLY_TEXT || EVERYPLY_STRINGS, "the function must not return a string");
    return everyply_result;
}
