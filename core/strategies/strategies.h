/* The built-in win-detection strategies. */
#pragma once

#include "everyply/strategy.h"

/* The strategies are in the order in which they are shown, and the list ends with NULL. */
extern const everyply_strategy *const builtin_strategies[];

/* Searches a list that ends with NULL. Returns NULL if no strategy has that name. */
const everyply_strategy *strategy_named(const everyply_strategy *const *list, const char *name);
