/* The cases that get timed. */
#pragma once

#include "core/coins/takes.h"
#include "core/records.h"
#include "enumerate/playouts.h"

/* What one timing process is asked to measure. */
typedef struct {
    Game game;
    int max; /* the coin range */
    uint64_t seed;
    int process; /* from 0; each shuffles differently */
    bool quick;
    unsigned cpu;
} TimingParams;

typedef struct {
    WorkloadKind kind;
    Order order;
    size_t count;

    /* Only the list that `kind` names is set. */
    Playouts games;
    Marks *positions; /* the marks of the player who has just moved */
    Pair *pairs;

    uint8_t *expected; /* what `replay`, `wins` or a CoinLoop should write */
    uint8_t *answers;  /* room for what it does write */
} Workload;

/* Whether a game has this kind of workload. */
bool workload_applies(const Game *game, WorkloadKind kind);

/* Makes both orders of the same cases. Call workloads_free in every case. */
bool workloads_make(const TimingParams *params, WorkloadKind kind, Workload workloads[ORDER_COUNT],
                    Error *error);
void workloads_free(Workload workloads[ORDER_COUNT]);
