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

#define main everyply_unused_main
#include "everyply_solution.c" /* NOLINT(bugprone-suspicious-include): it may be static */

static inline everyply_answer everyply_call(struct everyply_slot *everyply)
{
#if defined(EVERYPLY_move_list)
    __auto_type everyply_result = EVERYPLY_CALLEE(everyply->everyply_rows, everyply->everyply_count,
                                                  everyply->everyply_sizes);
#elif defined(EVERYPLY_pair)
    __auto_type everyply_result = EVERYPLY_CALLEE(everyply->everyply_x, everyply->everyply_y);
#else
    __auto_type everyply_result = EVERYPLY_CALLEE(everyply->everyply_rows, 3);
#endif
    /* C would turn a number into a pointer, and the crash would be the driver's. */
    enum { EVERYPLY_TEXT = _Generic(everyply_result, char * : 1, const char * : 1, default : 0) };
    _Static_assert(EVERYPLY_TEXT || !EVERYPLY_STRINGS, "the function must return char *");
    _Static_assert(!EVERYPLY_TEXT || EVERYPLY_STRINGS, "the function must not return a string");
    return everyply_result;
}

everyply_answer everyply_ask(void)
{
    return everyply_call(everyply_slots);
}

void everyply_run(size_t everyply_count, unsigned char *everyply_answers)
{
    for (size_t everyply = 0; everyply < everyply_count; everyply++)
#if EVERYPLY_STRINGS
        everyply_answers[everyply] = (unsigned char)*everyply_call(everyply_slots + everyply);
#else
        everyply_answers[everyply] = (unsigned char)everyply_call(everyply_slots + everyply);
#endif
}
