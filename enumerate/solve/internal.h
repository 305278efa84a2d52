/* The solvers that `analyse` and `evaluate` choose among. */
#pragma once

#include "core/coins/reference.h"
#include "core/game/evaluation.h"
#include "core/records.h"
#include "enumerate/solve/memory.h"
#include "enumerate/solve/sweep/retrograde.h"

/* details.c has the counts that need a visit to each position, for up to MAX_DETAILED_CELLS. */

/* The bytes that details_add takes. */
uint64_t details_memory(Shape shape);

/* Adds `unique`, `flawless_games` and the map, from a solution that has kept every ply. */
bool details_add(Analysis *analysis, const Retrograde *solved, const Progress *progress,
                 Error *error);

/* grundy.c finds the Grundy value and the winning takes of one pair, however large it is. */

typedef struct {
    Takes takes;
    Pair *winning; /* room for every take */
    bool deep;
    Allowance allowance;
    uint64_t least[2], most[2]; /* that a take has of each coin */

    /* The values of all pairs below `size`, by x and then y. */
    uint64_t size[2];
    Grundy *table;
    bool sought_period;
    uint64_t period; /* where takes use one coin only: the table's end repeats with this; or 0 */
} GrundyTable;

/* Call grundy_close in every case. */
bool grundy_open(GrundyTable *grundy, const Game *game, bool deep, Allowance allowance,
                 Error *error);
void grundy_close(GrundyTable *grundy);

/* Fills in a zeroed evaluation. */
bool grundy_evaluate(GrundyTable *grundy, const Input *pair, Evaluation *evaluation,
                     const Progress *progress, Error *error);
