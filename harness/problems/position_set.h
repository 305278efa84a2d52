/* Distinct positions, numbered in the order in which they were added. A zeroed set is empty. */
#pragma once

#include "core/base/list.h"
#include "core/game/board.h"

typedef struct {
    LIST(Position) positions;
    uint32_t *slots; /* one more than a position's number, or 0; at most half are in use */
    size_t slot_count;
} PositionSet;

/* Adds the position unless it is there already, and sets `is_new` to say which. */
bool position_set_add(PositionSet *set, Position position, bool *is_new, Error *error);

/* The position must be in the set. */
size_t position_number(const PositionSet *set, Position position);

void position_set_free(PositionSet *set);
