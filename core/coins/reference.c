#include "core/coins/reference.h"

#include <stdlib.h>

bool coin_sweep_open(CoinSweep *sweep, const Game *game, Pair last, Error *error)
{
    *sweep = (CoinSweep){.width = (size_t)last.y + 1, .depth = 1};
    if (!takes_derive(game, &sweep->takes, error))
        return false;
    size_t kept = 0;
    FOR_EACH (take, &sweep->takes) {
        if (take->x <= last.x && take->y <= last.y) {
            sweep->depth = (size_t)take->x + 1;
            sweep->takes.items[kept++] = *take;
        }
    }
    sweep->takes.count = kept;
    sweep->rows = allocate(sweep->depth * sweep->width, sizeof *sweep->rows, error);
    sweep->seen = allocate(kept + 1, sizeof *sweep->seen, error);
    return sweep->rows && sweep->seen;
}

void coin_sweep_close(CoinSweep *sweep)
{
    free(sweep->takes.items);
    free(sweep->rows);
    free(sweep->seen);
    *sweep = (CoinSweep){0};
}

const Grundy *coin_sweep_row(const CoinSweep *sweep, uint32_t x)
{
    return sweep->rows + x % sweep->depth * sweep->width;
}

const Grundy *coin_sweep_next(CoinSweep *sweep)
{
    uint32_t x = sweep->x++;
    const Pair *takes = sweep->takes.items;
    const Grundy *reached[MAX_TAKES];
    size_t usable = 0;
    for (; usable < sweep->takes.count && takes[usable].x <= x; usable++)
        reached[usable] = coin_sweep_row(sweep, x - takes[usable].x);

    Grundy *row = sweep->rows + x % sweep->depth * sweep->width;
    for (size_t y = 0; y < sweep->width; y++) {
        uint64_t pair = 1 + x * sweep->width + y;
        for (size_t i = 0; i < usable; i++)
            if (takes[i].y <= y)
                sweep->seen[reached[i][y - takes[i].y]] = pair;
        Grundy value = 0;
        while (sweep->seen[value] == pair)
            value++;
        row[y] = value;
    }
    return row;
}
