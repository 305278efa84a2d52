/* Picking a move to play. */
#pragma once

#include "core/base/random.h"
#include "core/game/evaluation.h"

/* A move that keeps the value of an unfinished position: among those, one that wins soonest or
 * loses latest, and otherwise any. If the position is unsolved, a guess that looks one move ahead
 * for each side. */
int choose_move(const Game *game, Position position, const Evaluation *evaluation, Random *random);
