/* magic: number the cells as a magic square. Three cells form a line exactly when they sum to 15,
 * so a move wins if it makes 15 with two of the player's earlier numbers.
 *
 *     8 1 6      A player has at most four earlier numbers. That is six pairs to try,
 *     3 5 7      against the eight lines that bitmask and prime try.
 *     4 9 2
 *
 * The method is Mike Richter's (PPC Journal V5 N1, 1978). It does not extend: a magic square of
 * order 4 has 86 sets of four with the magic sum, and only 10 of them are lines.
 */
#include "core/strategies/lines.h"

enum { MAGIC_SUM = 15 };

static const uint8_t square[9] = {8, 1, 6, 3, 5, 7, 4, 9, 2};

typedef struct {
    uint8_t count, numbers[9];
} HeldNumbers;

EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    (void)tables;
    HeldNumbers *held = state;
    int earlier = held->count;
    int wanted = MAGIC_SUM - square[cell];
    held->numbers[earlier] = square[cell];
    held->count = (uint8_t)(earlier + 1);
    for (int second = 1; second < earlier; second++)
        for (int first = 0; first < second; first++)
            if (held->numbers[first] + held->numbers[second] == wanted)
                return true;
    return false;
}

EVERYPLY_INLINE bool has_line(const void *tables, Marks marks)
{
    HeldNumbers held = {0};
    FOR_EACH_CELL (cell, marks)
        if (play(tables, &held, cell))
            return true;
    return false;
}

EVERYPLY_REPLAY(replay, HeldNumbers, everyply_no_start, play)
EVERYPLY_WINS(wins, has_line)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    if (!is_tictactoe(host))
        return "a magic square identifies lines only on 3x3 with three in a row";
    detector->state_size = sizeof(HeldNumbers);
    detector->play = play;
    detector->replay = replay;
    detector->wins = wins;
    return NULL;
}

const everyply_strategy strategy_magic = {
    .size = sizeof(everyply_strategy),
    .name = "magic",
    .summary = "cells form a magic square; a win is three that sum to 15",
    .prepare = prepare,
};
