/* The host's side of everyply/strategy.h: preparing a strategy for a board, and calling it. */
#pragma once

#include "core/base/list.h"
#include "core/game/board.h"
#include "everyply/strategy.h"

typedef struct {
    everyply_detector calls;
    char declined[256]; /* the strategy's reason, or empty if it is ready */
    LIST(void *) tables;
} Detector;

/* Declining is no error; running out of memory or breaking the header's contract is. Call
 * detector_close in every case. */
bool detector_open(Detector *detector, const everyply_strategy *strategy, Shape shape, unsigned cpu,
                   Error *error);
void detector_close(Detector *detector);

/* States are handled in whole blocks, which keeps them aligned and makes copying cheap. */
typedef struct {
    _Alignas(16) uint64_t words[2];
} StateBlock;

enum { MAX_STATE_BLOCKS = EVERYPLY_MAX_STATE / sizeof(StateBlock) };

/* Returns the number of blocks that the strategy's state takes, which is at least 1. */
size_t detector_state_blocks(const Detector *detector);

void detector_start(const Detector *detector, StateBlock *state);

/* A strategy without `play` keeps its marks as its state, and is asked through `wins`. */
static inline bool detector_play(const Detector *detector, StateBlock *state, int cell)
{
    const everyply_detector *calls = &detector->calls;
    if (calls->play)
        return calls->play(calls->tables, state, cell);
    uint8_t won = 0;
    state->words[0] |= cell_bit(cell);
    calls->wins(calls->tables, state->words, 1, &won);
    return won;
}

/* The strategy's `replay`, or a loop over its `play` if it has none. */
void detector_replay(const Detector *detector, const uint8_t *cells, const uint8_t *lengths,
                     size_t count, uint8_t *winners);
