/* Checking that `play` keeps within `state_size`. Bytes beyond it are neither copied nor compared,
 * so a strategy that used them would be walked or merged as something that it is not. */
#include "enumerate/verify/stage.h"

enum { GAMES = 256 };

static uint64_t count_units(const Task *task, const AnswerKey *key)
{
    (void)task;
    (void)key;
    return 1;
}

static void check_bounds(Desk *desk, uint64_t unit)
{
    (void)unit;
    size_t size = desk->detector->calls.state_size;
    Random random = {0};
    for (int i = 0; i < GAMES; i++) {
        StateBlock states[2][2 * MAX_STATE_BLOCKS] = {0};
        Moves game;
        (void)playout_random(desk->key->oracle, &random, &game);
        *desk->trail = (Input){.kind = INPUT_MOVES, .moves = game};
        detector_start(desk->detector, states[0]);
        detector_start(desk->detector, states[1]);
        for (int ply = 0; ply < game.length; ply++)
            (void)detector_play(desk->detector, states[ply % 2], game.cells[ply]);

        static const StateBlock untouched[2 * MAX_STATE_BLOCKS];
        if (memcmp((char *)states[0] + size, untouched, sizeof untouched - size) != 0) {
            desk->evidence.status = STATUS_ERROR;
            TEXT_SET(desk->evidence.reason, "it writes past the %zu bytes of `state_size`", size);
            return;
        }
    }
}

const StageWork stage_bounds = {.units = count_units, .check = check_bounds};
