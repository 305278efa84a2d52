#include "enumerate/verify/verify.h"

#include <math.h>
#include <stdlib.h>

#include "core/strategies/strategies.h"
#include "enumerate/census.h"
#include "enumerate/verify/stage.h"

/* A walk makes about 10^8 checks a second on each thread. */
#define WALKED_BY_CHOICE 5e8
#define WALKED_ON_REQUEST 1e11
#define ORDERS_WALKED 2e9

enum {
    PROVED_QUICKLY_CELLS = 25,
    PROVED_UNASKED_CELLS = 36,
    COUNTED_AT_ONCE_CELLS = 20,
    PROBES = 4096,
};

/* Knuth's estimate of a tree's size: follow random paths, and let each node stand for as many as
 * the choices above it multiply to. With one player, it is the tree of that player's own moves. */
static double estimate_sequences(const Oracle *oracle, int players)
{
    int plies = players == 1 ? most_marks(oracle) : oracle->cells;
    Random random = {0};
    double total = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        Marks marks[2] = {0, 0};
        double width = 1;
        for (int ply = 0, won = false; ply < plies && !won; ply++) {
            Marks legal = legal_moves(&oracle->game, (Position){{marks[0], marks[1]}});
            int cell = 0;
            do
                cell = (int)random_below(&random, (uint64_t)oracle->cells);
            while (!has_cell(legal, cell));
            won = oracle_wins(oracle, marks[ply % players] |= cell_bit(cell), cell);
            width *= mark_count(legal);
            total += width;
        }
    }
    return total / PROBES;
}

bool orders_are_walkable(const Oracle *oracle)
{
    return estimate_sequences(oracle, players_in_orders(oracle)) <= ORDERS_WALKED;
}

/* Times `bitmask` on a few units of each stage of a proof, and scales up to all of them. */
static bool estimate_proof(const Game *game, const AnswerKey *key, const VerifyOptions *options,
                           double *seconds, Error *error)
{
    static const Stage stages[] = {STAGE_MERGE, STAGE_SETS};
    const everyply_strategy *typical = strategy_named(builtin_strategies, "bitmask");
    *seconds = 0;
    for (size_t i = 0; i < LENGTH(stages); i++) {
        Task task = {.game = *game, .stage = stages[i], .cpu = options->cpu, .jobs = 1};
        task.shares = task_units(&task, key) / 64 + 1;
        StageResult result;
        double start = clock_seconds();
        if (!examine(typical, key, &task, NULL, &result, NULL, error))
            return false;
        *seconds += (clock_seconds() - start) * (double)task.shares;
    }
    *seconds /= options->jobs * cluster_size(options->cluster);
    return true;
}

static bool refuse_walk(const Game *game, double sequences, Error *error)
{
    ShortText size = short_text("about 10^%.0f", log10(sequences));
    if (!game->gravity && shape_cells(game->shape) <= COUNTED_AT_ONCE_CELLS) {
        Ply plies[MAX_SOLVED_CELLS + 1] = {0};
        if (!census_take(game, 1, plies, NULL, error))
            return false;
        size = count_grouped(plies_total(plies).sequences);
    }
    return FAIL(error,
                "%s is too large to walk, with %d cells and %s sequences (the most is %d cells and "
                "10^%.0f sequences); leave out --method",
                game->name, shape_cells(game->shape), size.text, PROVED_QUICKLY_CELLS,
                log10(WALKED_ON_REQUEST));
}

static bool choose(const Game *game, const AnswerKey *key, const VerifyOptions *options,
                   Method *method, double *seconds, Error *error)
{
    int cells = key->oracle->cells;
    bool quick = cells <= PROVED_QUICKLY_CELLS;
    bool may_sample = options->may_sample || (game->gravity && cells > PROVED_UNASKED_CELLS);
    double sequences = estimate_sequences(key->oracle, 2);
    *method = options->method_given                    ? options->method
              : quick && sequences <= WALKED_BY_CHOICE ? METHOD_WALK
              : !quick && may_sample                   ? METHOD_SAMPLE
                                                       : METHOD_MERGE;
    if (*method == METHOD_WALK && (!quick || sequences > WALKED_ON_REQUEST))
        return refuse_walk(game, sequences, error);
    if (*method != METHOD_MERGE || quick)
        return true;
    if (!estimate_proof(game, key, options, seconds, error))
        return false;
    if (cells > PROVED_UNASKED_CELLS && !options->method_given)
        return FAIL(error,
                    "a proof for %s would take about %s a strategy here; use --sample N to check N "
                    "random games and every line's near misses, or --method merge to start anyway",
                    game->name, duration_text(*seconds).text);
    return true;
}

bool plan_method(const Game *game, const VerifyOptions *options, Method *method, double *seconds,
                 Error *error)
{
    *seconds = 0;
    AnswerKey key = {.oracle = oracle_for(game, error)};
    bool ok = key.oracle && choose(game, &key, options, method, seconds, error);
    answer_key_close(&key);
    return ok;
}
