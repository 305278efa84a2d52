/* Reading the map of a coin game's analysis. */
#pragma once

#include <string.h>

#include "core/records.h"

/* The map has the pairs from 1 to this; 0 if there is no whole map. */
static inline int coin_map_side(const Analysis *analysis)
{
    size_t side = (size_t)MIN(analysis->max, MAX_MAPPED_COINS);
    return strlen(analysis->map) == side * side ? (int)side : 0;
}

static inline int coin_map_grundy(const Analysis *analysis, int side, int x, int y)
{
    static const char digits[] = GRUNDY_DIGITS;
    return (int)(strchrnul(digits, analysis->map[(x - 1) * side + (y - 1)]) - digits);
}

enum { GRUNDY_BEYOND = sizeof GRUNDY_DIGITS - 2 };
