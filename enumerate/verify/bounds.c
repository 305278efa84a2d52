/* Checking that `play` keeps within `state_size`. Bytes beyond it are neither copied nor compared,
 * so a strategy that used them would be walked or merged as something that it is not. */
#include "enumerate/verify/stage.h"

enum { GAMES = 256 };

static void check_bounds(VerifyThread *thread, uint64_t unit)
{
    (void)unit;
    size_t size = thread->detector->calls.state_size;
    Random random = {0};
    for (int i = 0; i < GAMES; i++) {
        StateBlock states[2][2 * MAX_STATE_BLOCKS] = {0};
        Moves game;
        (void)playout_random(thread->key->oracle, &random, &game);
        *thread->current = (Input){.kind = INPUT_MOVES, .moves = game};
        detector_start(thread->detector, states[0]);
        detector_start(thread->detector, states[1]);
        for (int ply = 0; ply < game.length; ply++)
            (void)detector_play(thread->detector, states[ply % 2], game.cells[ply]);

        static const StateBlock untouched[2 * MAX_STATE_BLOCKS];
        if (memcmp((char *)states[0] + size, untouched, sizeof untouched - size) != 0) {
            thread->result.status = STATUS_ERROR;
            TEXT_SET(thread->result.reason, "it writes past the %zu bytes of `state_size`", size);
            return;
        }
    }
}

const StageWork stage_bounds = {.check = check_bounds};
