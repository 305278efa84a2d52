/* The counts that need a visit to each position: for boards of up to MAX_DETAILED_CELLS. */
#pragma once

#include "core/records.h"
#include "enumerate/solve/retrograde.h"

/* The bytes that details_add takes. */
uint64_t details_memory(Shape shape);

/* Adds `unique`, `flawless_games` and the map, from a solution that has kept every ply. */
bool details_add(Analysis *analysis, const Retrograde *solved, const Progress *progress,
                 Error *error);
