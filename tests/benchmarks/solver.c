/* The solver's speed targets, as ratios within one run.
 *
 *     solver              all three targets; minimax on 4x5k4 takes a minute or more, and 3.3 GB
 *     solver 4x4k4        only those on the games named
 *
 * The fast solver is timed through `analyse`, so it also counts positions, games and sequences,
 * which minimax does not. Exits with 1 if a target is missed or the solvers disagree. */
#include <stdio.h>
#include <string.h>

#include "core/base/cpu.h"
#include "enumerate/solve/analyse.h"
#include "enumerate/solve/minimax.h"

/* Each side runs until it has had this many rounds or this many seconds, and its best counts. */
enum { MOST_ROUNDS = 20, ENOUGH_SECONDS = 30 };
enum { MINIMAX = 0 };

typedef struct {
    const char *game;
    int jobs[2]; /* of the slower side and of the faster: MINIMAX, or the fast solver's threads */
    double ratio;
} Target;

static const Target targets[] = {
    {"4x4k4", {MINIMAX, 1}, 50},
    {"4x5k4", {MINIMAX, 1}, 300},
    {"4x6k4", {1, 2}, 1.7},
};

static bool solve(const Game *game, int jobs, Outcome *value, Error *error)
{
    if (jobs == MINIMAX) {
        Minimax minimax;
        bool ok = minimax_solve(&minimax, game, error);
        *value = ok ? minimax_value(&minimax, (Position){{0, 0}}) : OUTCOME_PENDING;
        minimax_free(&minimax);
        return ok;
    }
    Analysis analysis;
    SolveOptions options = {
        .jobs = jobs, .cpu = cpu_features(), .memory = NO_MEMORY_LIMIT, .plain = true};
    bool ok = analyse(game, &options, &analysis, NULL, error);
    *value = analysis.value;
    return ok;
}

/* The sides take turns, so that a change in the machine's load falls on both. */
static bool measure(const Target *target, double best[2], Error *error)
{
    Game game;
    if (!game_parse(target->game, &game, error))
        return false;
    double spent[2] = {0};
    Outcome values[2] = {OUTCOME_PENDING, OUTCOME_PENDING};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (int side = 0; side < 2; side++) {
            if (spent[side] >= ENOUGH_SECONDS)
                continue;
            double start = clock_seconds();
            if (!solve(&game, target->jobs[side], &values[side], error))
                return false;
            double seconds = clock_seconds() - start;
            best[side] = round ? MIN(best[side], seconds) : seconds;
            spent[side] += seconds;
        }
    }
    return values[0] == values[1] || FAIL(error, "the two sides disagree on %s", game.name);
}

static ShortText side_name(int jobs)
{
    return jobs == MINIMAX ? short_text("minimax")
                           : short_text("%d thread%s", jobs, plural((uint64_t)jobs));
}

static bool meets(const Target *target)
{
    Error error;
    double best[2] = {0};
    if (!measure(target, best, &error)) {
        fprintf(stderr, "solver: %s\n", error.message);
        return false;
    }
    double ratio = best[0] / best[1];
    printf("%s  %-8s %8.3f s  %-9s %7.4f s  %7.2fx  target %gx: %s\n", target->game,
           side_name(target->jobs[0]).text, best[0], side_name(target->jobs[1]).text, best[1],
           ratio, target->ratio, ratio >= target->ratio ? "met" : "MISSED");
    return fflush(stdout) == 0 && ratio >= target->ratio;
}

static const Target *target_on(const char *game)
{
    for (size_t i = 0; i < LENGTH(targets); i++)
        if (strcmp(targets[i].game, game) == 0)
            return &targets[i];
    return NULL;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (!target_on(argv[i])) {
            fprintf(stderr, "usage: solver [4x4k4] [4x5k4] [4x6k4]\n");
            return 2;
        }
    }
    bool met = true;
    for (size_t i = 0; i < (argc > 1 ? (size_t)argc - 1 : LENGTH(targets)); i++)
        met &= meets(argc > 1 ? target_on(argv[i + 1]) : &targets[i]);
    return !met;
}
