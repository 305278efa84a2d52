/* The games, and the one spelling that names each of them everywhere. */
#pragma once

#include "core/base/error.h"
#include "core/base/list.h"
#include "core/game/board.h"

enum { MAX_TARGETS = 16, MAX_COIN_VALUE = 1000000 };

typedef enum { GAME_BOARD, GAME_COINS } GameKind;

/* There are x coins of the first value and y of the second. A turn takes coins that are worth
 * exactly one of the targets, and a player who cannot loses. */
typedef struct {
    uint32_t coins[2];
    int target_count;
    uint32_t targets[MAX_TARGETS]; /* ascending */
} CoinRules;

typedef struct {
    GameKind kind;
    char name[160];
    Shape shape;
    bool misere;  /* whoever completes a line loses */
    bool gravity; /* a mark falls to the lowest empty cell of its column; row 0 is the top */
    CoinRules rules;
} Game;

typedef LIST(Game) Games;

/* How a game stands, or how it ends under perfect play. With coins, A is Alice and B is Bob. */
typedef enum { OUTCOME_PENDING, OUTCOME_A, OUTCOME_B, OUTCOME_DRAW, OUTCOME_COUNT } Outcome;

bool game_parse(const char *text, Game *game, Error *error);
Game game_board(Shape shape, bool misere);
Game game_tictactoe(void);
Game game_connect4(void);
Game game_coins(void);
bool game_equal(const Game *a, const Game *b);

const char *outcome_name(const Game *game, Outcome outcome);

static inline Outcome outcome_win(int player)
{
    return player == 0 ? OUTCOME_A : OUTCOME_B;
}

/* The outcome once `player` has completed a line. */
static inline Outcome outcome_of_line(const Game *game, int player)
{
    return outcome_win(player ^ game->misere);
}
