#include "core/coins/takes.h"

bool takes_derive(const Game *game, Takes *takes, Error *error)
{
    const CoinRules *rules = &game->rules;
    uint32_t largest = rules->targets[rules->target_count - 1];
    *takes = (Takes){0};
    for (uint32_t x = 0; x * rules->coins[0] <= largest; x++) {
        uint32_t paid = x * rules->coins[0];
        for (int i = 0; i < rules->target_count; i++) {
            uint32_t target = rules->targets[i];
            if (target < paid || (target - paid) % rules->coins[1] != 0)
                continue;
            if (takes->count == MAX_TAKES)
                return FAIL(error, "%s has more than %d ways to take a turn", game->name,
                            MAX_TAKES);
            if (!LIST_ADD(takes, ((Pair){x, (target - paid) / rules->coins[1]}), error))
                return false;
        }
    }
    return true;
}
