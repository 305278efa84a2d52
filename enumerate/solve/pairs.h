/* Solving coin games. */
#pragma once

#include "core/base/progress.h"
#include "core/records.h"

/* The bytes that pairs_analyse takes. Fails for rules that have too many takes. */
bool pairs_memory(const Game *game, int max, uint64_t *bytes, Error *error);

/* Fills in the coin fields of an analysis whose game is set, for the pairs from 1 to `max`. */
bool pairs_analyse(int max, Analysis *analysis, const Progress *progress, Error *error);
