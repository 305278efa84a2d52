#include "core/strategies/strategies.h"

#define STRATEGIES(X)                                                                              \
    X(bitmask)                                                                                     \
    X(prime)                                                                                       \
    X(magic)                                                                                       \
    X(scan)                                                                                        \
    X(counters)                                                                                    \
    X(shift)                                                                                       \
    X(lookup)                                                                                      \
    X(simd)

#define DECLARE(name) extern const everyply_strategy strategy_##name;
#define ADDRESS(name) &strategy_##name,

STRATEGIES(DECLARE)

const everyply_strategy *const builtin_strategies[] = {STRATEGIES(ADDRESS) NULL};

const everyply_strategy *strategy_named(const everyply_strategy *const *list, const char *name)
{
    while (*list && strcmp((*list)->name, name) != 0)
        list++;
    return *list;
}
