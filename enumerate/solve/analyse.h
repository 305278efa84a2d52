/* Working out a game's Analysis. */
#pragma once

#include "core/base/progress.h"
#include "core/records.h"
#include "enumerate/solve/memory.h"

typedef struct {
    int max; /* the coin range */
    int jobs;
    unsigned cpu; /* the EVERYPLY_CPU_* features that may be used */
    Allowance memory;
    bool lengths;  /* count the positions by the length of the win */
    bool searches; /* search a board of more than MAX_SOLVED_CELLS, however long that takes */
    bool plain;    /* leave out the map and the counts of unique positions and flawless games */
} SolveOptions;

/* Says at once whether `analyse` can do the game within its limits, and if not, why. */
bool analysis_possible(const Game *game, const SolveOptions *options, Error *error);

bool analyse(const Game *game, const SolveOptions *options, Analysis *analysis,
             const Progress *progress, Error *error);

/* Fills in a coin game's `winning_takes`, as `analyse` does. The database does not hold them, since
 * they follow from the rules in microseconds, so an analysis that was loaded needs this too. */
bool analysis_add_winning_takes(Analysis *analysis, Error *error);
