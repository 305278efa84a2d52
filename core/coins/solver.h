/* The coin solvers. Each serves any rules that leave exactly one take, and so no choice. */
#pragma once

#include "core/coins/takes.h"

/* Writes OUTCOME_A where Alice wins and OUTCOME_B where Bob does. */
typedef void CoinLoop(Pair take, const Pair *pairs, size_t count, uint8_t *winners);

typedef struct {
    const char *name, *summary;
    bool cubic; /* its cost for a pair grows with the coins */
    CoinLoop *any;
    CoinLoop *standard; /* the same, compiled for the standard game's take */
} CoinSolver;

/* Defines the loops `any` and `standard` around `bool alice_wins(Pair take, Pair coins)`. */
#define DEFINE_COIN_LOOPS(alice_wins)                                                              \
    static inline void any(Pair take, const Pair *restrict pairs, size_t count,                    \
                           uint8_t *restrict winners)                                              \
    {                                                                                              \
        for (size_t i = 0; i < count; i++)                                                         \
            winners[i] = alice_wins(take, pairs[i]) ? OUTCOME_A : OUTCOME_B;                       \
    }                                                                                              \
    static void standard(Pair take, const Pair *pairs, size_t count, uint8_t *winners)             \
    {                                                                                              \
        (void)take;                                                                                \
        any((Pair){1, 4}, pairs, count, winners);                                                  \
    }

/* The solvers are in the order in which they are shown, and the list ends with NULL. */
extern const CoinSolver *const coin_solvers[];

/* Returns NULL if no solver has that name. */
const CoinSolver *coin_solver_named(const char *name);

/* A solver made ready for one game. */
typedef struct {
    CoinLoop *loop; /* NULL if it declined */
    Pair take;
    char declined[256];
} ReadySolver;

bool coin_solver_prepare(const CoinSolver *solver, const Game *game, ReadySolver *ready,
                         Error *error);
