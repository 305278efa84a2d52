/* The moves of a coin game: every way to take coins that are worth exactly a target. */
#pragma once

#include "core/game/game.h"

/* Numbers of the first and of the second coin: a take, or what is on the table. */
typedef struct {
    uint32_t x, y;
} Pair;

typedef LIST(Pair) Takes;

enum { MAX_TAKES = 4096 };

/* Lists the takes, if any, in ascending order of x and then y. Free the list even if it fails. */
bool takes_derive(const Game *game, Takes *takes, Error *error);
