/* cmocka, with the headers that it needs first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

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

static inline Game game_named(const char *name)
{
    Game game;
    Error error;
    assert_ok(game_parse(name, &game, &error));
    return game;
}
