/* Finished games, laid out as a strategy's `replay` takes them. */
#pragma once

#include "core/base/list.h"
#include "core/base/random.h"
#include "enumerate/oracle.h"

/* A zeroed Playouts is empty. The last three lists have an element per game. */
typedef struct {
    LIST(uint8_t) cells;
    LIST(uint32_t) starts; /* where in `cells` the game begins */
    LIST(uint8_t) lengths;
    LIST(uint8_t) winners; /* who completed a line: 1, 2, or 0 for nobody */
} Playouts;

bool playouts_add(Playouts *games, const uint8_t *cells, int length, uint8_t winner, Error *error);
Moves playouts_moves(const Playouts *games, size_t index);
void playouts_free(Playouts *games);

/* Plays at random to the end, and returns who completed a line, as in `winners`. */
uint8_t playout_random(const Oracle *oracle, Random *random, Moves *moves);

/* What a game is steered to: `player` holds all of `own` and none of `gaps`, and ends the game on
 * `last`, if that is given. With no cells of its own, the game is to fill the board. */
typedef struct {
    int player;
    Marks own, gaps, last;
} Pattern;

/* Searches at random for such a game, and may miss one. It makes no line but those within `own`,
 * unless these cannot be completed alone, or its last move fills the board. */
bool playout_steered(const Oracle *oracle, Pattern pattern, Random *random, Moves *moves);

enum {
    SMALL_BOARD_CELLS = 9, /* timed cases are drawn from the whole tree of a board up to this */
    ENOUGH_GAMES = 16384,  /* these hold more branches than a CPU can learn by heart */
};

/* The games that get timed, in dictionary order. On tic-tac-toe they are all the games from a
 * fixed, scattered quarter of the openings; on a larger board, ENOUGH_GAMES random games from the
 * seed. */
bool playouts_timed(const Oracle *oracle, uint64_t seed, Playouts *games, Error *error);
