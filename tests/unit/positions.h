/* Random positions for the tests of the solvers. */
#pragma once

#include "core/base/random.h"
#include "core/game/rules.h"

static const Position empty_board = {{0, 0}};

/* Returns an unfinished position with so many empty cells if it can, by random moves. */
static inline Position random_position_after(const Game *game, Position start, int empty,
                                             Random *random)
{
    int cells = shape_cells(game->shape);
    Position position = start;
    for (int tries = 1; cells - position_ply(position) > empty; tries++) {
        empty += tries % (200 * cells) == 0; /* There may be no such position. */
        int cell = (int)random_below(random, (uint64_t)cells);
        if (tries % (20 * cells) == 0)
            position = start;
        if (!has_cell(position_taken(position), cell) &&
            rules_result(game, position_after(position, cell)) == OUTCOME_PENDING)
            position = position_after(position, cell);
    }
    return position;
}

static inline Position random_position(const Game *game, int empty, Random *random)
{
    return random_position_after(game, empty_board, empty, random);
}
