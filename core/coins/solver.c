#include "core/coins/solver.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"

extern const CoinSolver solver_simulate, solver_formula;

const CoinSolver *const coin_solvers[] = {&solver_simulate, &solver_formula, NULL};

const CoinSolver *coin_solver_named(const char *name)
{
    const CoinSolver *const *solver = coin_solvers;
    while (*solver && strcmp((*solver)->name, name) != 0)
        solver++;
    return *solver;
}

bool coin_solver_prepare(const CoinSolver *solver, const Game *game, ReadySolver *ready,
                         Error *error)
{
    *ready = (ReadySolver){0};
    Takes takes;
    bool derived = takes_derive(game, &takes, error);
    if (derived && takes.count == 1) {
        ready->take = takes.items[0];
        ready->loop = ready->take.x == 1 && ready->take.y == 4 ? solver->standard : solver->any;
    } else {
        TEXT_SET(ready->declined, "it needs rules with exactly one take, and these have %zu",
                 takes.count);
    }
    free(takes.items);
    return derived;
}
