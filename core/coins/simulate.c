/* simulate: play the game out. With one take there is nothing to choose, so take it until it is
 * impossible. The work grows with the coins, unless the compiler sees through the loop. */
#include "core/coins/solver.h"

static inline bool alice_wins(Pair take, Pair coins)
{
    bool alice_moved_last = false;
    while (coins.x >= take.x && coins.y >= take.y) {
        coins.x -= take.x;
        coins.y -= take.y;
        alice_moved_last = !alice_moved_last;
    }
    return alice_moved_last;
}

DEFINE_COIN_LOOPS(alice_wins)

const CoinSolver solver_simulate = {
    .name = "simulate",
    .summary = "take coins, turn by turn, until a player cannot",
    .cubic = true,
    .any = any,
    .standard = standard,
};
