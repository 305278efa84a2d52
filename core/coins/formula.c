/* formula: count the turns without playing them. The game lasts until either coin runs short,
 * which in the standard game is min(x, y / 4) turns. Alice wins if that is odd. */
#include "core/coins/solver.h"

static inline uint32_t turns_afforded(uint32_t coins, uint32_t taken)
{
    return taken ? coins / taken : UINT32_MAX;
}

static inline bool alice_wins(Pair take, Pair coins)
{
    return MIN(turns_afforded(coins.x, take.x), turns_afforded(coins.y, take.y)) % 2;
}

DEFINE_COIN_LOOPS(alice_wins)

const CoinSolver solver_formula = {
    .name = "formula",
    .summary = "the number of turns by division; Alice wins if it is odd",
    .any = any,
    .standard = standard,
};
