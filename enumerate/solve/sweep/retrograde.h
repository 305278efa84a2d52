/* The fast solver: every position that follows from a root, at one bit each. */
#pragma once

#include "core/base/progress.h"
#include "core/game/game.h"

enum { MAX_SWEPT_CELLS = 32 };

typedef struct {
    const Game *game;
    Position root;       /* unfinished, with at most MAX_SWEPT_CELLS empty cells */
    int kept_plies;      /* the values of positions fewer moves than this from the root are kept */
    bool counts_lengths; /* only from the empty board */
    int jobs;
    unsigned cpu; /* the EVERYPLY_CPU_* features that may be used */
} RetrogradeTask;

typedef struct Retrograde Retrograde;

/* The bytes that solving takes. Of the root, only the number of empty cells matters. */
uint64_t retrograde_memory(const RetrogradeTask *task);

/* Returns NULL if it fails or is interrupted. */
Retrograde *retrograde_solve(const RetrogradeTask *task, const Progress *progress, Error *error);
void retrograde_free(Retrograde *solved);

/* Whether a position follows from the root, and its moves lead to a ply that was kept. */
bool retrograde_knows_moves(const Retrograde *solved, Position position);

/* The result under perfect play of a position in a kept ply, which play can reach. */
Outcome retrograde_value(const Retrograde *solved, Position position);

/* How many unfinished positions, `depth` moves from the root, are won for `player`. */
uint64_t retrograde_wins(const Retrograde *solved, int depth, int player);

/* How many unfinished positions `player` wins in exactly `length` plies, if lengths were counted.
 */
uint64_t retrograde_wins_in(const Retrograde *solved, int length, int player);

/* These two sweep the empty board again, and so spoil the values and retrograde_wins. */

/* Finds a position with the longest win, if lengths were counted. Without one, `length` is 0. */
bool retrograde_find_longest(Retrograde *solved, Position *position, int *length,
                             const Progress *progress, Error *error);

/* Finds how long the game takes to win, if it is a win for `player`. */
bool retrograde_find_length(Retrograde *solved, int player, int *length, const Progress *progress,
                            Error *error);
