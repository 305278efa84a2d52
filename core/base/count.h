/* Exact counts, and amounts as text. A 5x5 board has 10^25 games, so they take 128 bits. */
#pragma once

#include "core/base/text.h"

__extension__ typedef unsigned __int128 Count;

ShortText count_text(Count count);    /* 549945 */
ShortText count_grouped(Count count); /* 549,945 */
bool count_parse(const char *text, Count *count);

/* These round for people: "45 s", "3.2 hours", "1.5 GB". A megabyte is 2^20 bytes. */
ShortText duration_text(double seconds);
ShortText bytes_text(double bytes);

/* The result is exact for n up to 34. */
Count factorial(int n);

/* Returns the number of boards, legal or not, which is 3^cells. */
static inline uint64_t boards_of(int cells)
{
    uint64_t boards = 1;
    while (cells-- > 0)
        boards *= 3;
    return boards;
}

/* Returns the number of ways to choose `marks` of `cells`, which is 0 if they do not fit. */
static inline uint64_t binomial(int cells, int marks)
{
    uint64_t ways = marks >= 0 && marks <= cells;
    for (int i = 0; ways && i < marks; i++)
        ways = ways * (uint64_t)(cells - i) / (uint64_t)(i + 1);
    return ways;
}
