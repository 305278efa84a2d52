/* Values and lengths by search, for a position on a board of any size. */
#pragma once

#include "core/base/progress.h"
#include "core/game/evaluation.h"

#define NO_BUDGET UINT64_MAX

enum { LEAST_SEARCH_MEMORY = 1 << 20 };

/* Budgets are counted in open lines looked at, so they give the same answers on every machine. */
typedef struct {
    uint64_t value_budget; /* for the position's own value and length */
    uint64_t move_budget;  /* for those of its moves */
    uint64_t memory;       /* the most that the table may grow to */
    bool values_only;      /* Spend nothing on the lengths of the moves. */
    bool skips_moves;      /* Spend nothing on the moves, if the value is proved without them. */
} SearchLimits;

typedef struct Search Search;

/* `memory` is the most that any of its limits will name. Returns NULL if it fails. */
Search *search_open(const Game *game, uint64_t memory, Error *error);
void search_close(Search *search);

/* Fills in `value`, `length`, `move_values` and `move_lengths` of an unfinished position, as far as
 * it can prove them, and leaves the rest zero. With a budget for the moves it first forgets all
 * earlier positions, so that they cannot change what it proves. */
bool search_position(Search *search, Position position, const SearchLimits *limits,
                     Evaluation *evaluation, const Progress *progress, Error *error);
