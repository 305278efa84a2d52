/* The rotations and reflections that map a board onto itself. */
#pragma once

#include "core/game/game.h"

typedef struct {
    int count; /* 2 with gravity, else 8 for a square and 4 otherwise; the first is the identity */
    uint8_t images[8][MAX_CELLS];
} Symmetries;

Symmetries symmetries_of(const Game *game);

Marks marks_image(const Symmetries *symmetries, int index, Marks marks);

/* Whether a case is the one that stands for its class: the least of its images, by X's marks read
 * as a number and then O's, or by the dictionary order of its moves. */
bool position_is_canonical(const Symmetries *symmetries, Position position);
bool moves_are_canonical(const Symmetries *symmetries, const Moves *moves);
