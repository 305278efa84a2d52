/* Solving coin games. */
#pragma once

#include "core/progress.h"
#include "core/records.h"

/* Fills in the coin fields of an analysis whose game is set, for the pairs from 1 to `max`. */
bool pairs_analyse(int max, Analysis *analysis, const Progress *progress, Error *error);
