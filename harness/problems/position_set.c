#include "harness/problems/position_set.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/random.h"

/* Returns the slot that has the position, or else the free one where it belongs. */
static uint32_t *slot_of(const PositionSet *set, Position position)
{
    for (uint64_t hash = random_stream(position.marks[0], position.marks[1]).state;; hash++) {
        uint32_t *slot = &set->slots[hash & (set->slot_count - 1)];
        if (!*slot || memcmp(&set->positions.items[*slot - 1], &position, sizeof position) == 0)
            return slot;
    }
}

static bool grow(PositionSet *set, Error *error)
{
    free(set->slots);
    set->slot_count = MAX(1024, 2 * set->slot_count);
    set->slots = allocate(set->slot_count, sizeof *set->slots, error);
    for (uint32_t i = 0; set->slots && i < set->positions.count; i++)
        *slot_of(set, set->positions.items[i]) = i + 1;
    return set->slots;
}

bool position_set_add(PositionSet *set, Position position, bool *is_new, Error *error)
{
    if (2 * set->positions.count >= set->slot_count && !grow(set, error))
        return false;
    uint32_t *slot = slot_of(set, position);
    *is_new = !*slot;
    if (*is_new)
        *slot = (uint32_t)set->positions.count + 1;
    return !*is_new || LIST_ADD(&set->positions, position, error);
}

size_t position_number(const PositionSet *set, Position position)
{
    return *slot_of(set, position) - 1;
}

void position_set_free(PositionSet *set)
{
    free(set->positions.items);
    free(set->slots);
}
