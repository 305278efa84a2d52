/* The built-in win-detection strategies. */
#pragma once

#include "everyply/strategy.h"

/* In the order in which they are shown, ending with NULL. */
extern const everyply_strategy *const builtin_strategies[];

/* The strategy of that name in a list that ends with NULL, or NULL. */
const everyply_strategy *strategy_named(const everyply_strategy *const *list, const char *name);
