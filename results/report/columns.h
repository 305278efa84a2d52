/* With gravity, people are shown columns, counted from 1, where programs get cells. */
#pragma once

#include "core/game/spelling.h"

/* Spells a game with gravity as 4453, or as 4 10 5 if a column may take two digits. Anything else,
 * and the game of no moves, is spelled as input_spell does. */
Spelling input_for_people(const Game *game, const Input *input);
