/* What the two halves of `simd` share: simd.c judges positions, and simd_replay.c whole games. */
#pragma once

#include "core/strategies/lines.h"
#include "core/strategies/narrow.h"

typedef struct {
    uint8_t before[16], after[16]; /* for tic-tac-toe, as simd.c describes */
    Runs runs;                     /* for other boards */
    int cells;
    void (*wins)(const void *tables, const Marks *marks, size_t count, uint8_t *won);
} SimdTables;

/* Sets the `replay` that suits the board and the CPU. */
void simd_choose_replay(const everyply_host *host, everyply_detector *detector);
