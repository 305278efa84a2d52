/* The reference's answers for one board, tabulated so that billions can be had. */
#pragma once

#include "core/game/reference.h"
#include "core/game/rules.h"

enum { ORACLE_BLOCK_CELLS = 12, ORACLE_BLOCK = 1 << ORACLE_BLOCK_CELLS };

typedef struct {
    Game game;
    Shape shape;
    int cells;
    LineList lines;
    struct {
        int count;
        Marks lines[MAX_CELLS / 2];
    } through[MAX_CELLS];
    bool tabulated;
    bool table[]; /* reference_has_line of every set, on small boards */
} Oracle;

/* Returns an oracle to release with free(), or NULL if there is no memory. */
Oracle *oracle_for(const Game *game, Error *error);

/* Whether `marks` holds a line, given that it would hold none without `last`. */
static inline bool oracle_wins(const Oracle *oracle, Marks marks, int last)
{
    if (oracle->tabulated)
        return oracle->table[marks];
    for (int i = 0; i < oracle->through[last].count; i++)
        if ((oracle->through[last].lines[i] & ~marks) == 0)
            return true;
    return false;
}

/* Writes 1 or 0 for each of the ORACLE_BLOCK sets from `first`, which is a multiple of that. */
void oracle_block(const Oracle *oracle, Marks first, uint8_t won[ORACLE_BLOCK]);
