/* The solving step of `solve` and `run`. */
#pragma once

#include "cli/options.h"

/* Says at once whether a game can be solved here, and if not, why. */
bool solving_possible(const Options *options, const Game *game, Error *error);

/* Adds the game's analysis to the run, showing progress. */
bool solving_add(const Options *options, const Game *game, Run *run, Error *error);
