/* cmocka, with the headers that it needs first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "core/game/game.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails with the message in `error`, a variable in scope, unless the call succeeds. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, error.message);                                              \
            __builtin_unreachable();                                                               \
        }                                                                                          \
    } while (0)

static inline bool slow_tests_wanted(void)
{
    return getenv("EVERYPLY_SLOW_TESTS");
}

/* Of the boards of up to 12 cells, these are compared with minimax position by position. Those of
 * one or two rows or columns and over 10 cells take most of the time, and have the fewest lines. */
static inline bool is_compared(int rows, int columns)
{
    return rows * columns <= 10 || MIN(rows, columns) > 2 || slow_tests_wanted();
}

static inline Game game_named(const char *name)
{
    Game game;
    Error error;
    assert_ok(game_parse(name, &game, &error));
    return game;
}
