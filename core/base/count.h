/* Exact counts. A 5x5 board has 10^25 games, so they take 128 bits. */
#pragma once

#include "core/base/text.h"

__extension__ typedef unsigned __int128 Count;

ShortText count_text(Count count);    /* 549945 */
ShortText count_grouped(Count count); /* 549,945 */
bool count_parse(const char *text, Count *count);

/* Exact up to 34. */
Count factorial(int n);

/* Boards, legal or not: 3^cells. */
static inline uint64_t boards_of(int cells)
{
    uint64_t boards = 1;
    while (cells-- > 0)
        boards *= 3;
    return boards;
}
