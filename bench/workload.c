#include "bench/internal.h"

#include <stdlib.h>
#include <string.h>

#include "core/coins/reference.h"
#include "enumerate/cases.h"

/* A CPU learns the branches of a few thousand cases by heart, so a short list is repeated, in a
 * new order each time, until there are this many. A longer list of pairs is sampled down to it. */
enum { ENOUGH_CASES = 65536, CACHE_LINE = 64 };

/* The cases in their natural order, once each. Only one of the first three lists is used. */
typedef struct {
    Playouts games;
    LIST(Marks) positions;
    LIST(Pair) pairs;
    LIST(uint8_t) expected;
} NaturalCases;

bool workload_applies(const Game *game, WorkloadKind kind)
{
    return (game->kind == GAME_COINS) == (kind == WORKLOAD_PAIRS);
}

static bool add_marks(NaturalCases *source, Position position, bool won, Error *error)
{
    return LIST_ADD(&source->positions, position.marks[1 - position_mover(position)], error) &&
           LIST_ADD(&source->expected, won, error);
}

static bool add_position(void *source, const Case *item, Error *error)
{
    bool won = item->result == OUTCOME_A || item->result == OUTCOME_B;
    return add_marks(source, item->input.board, won, error);
}

/* Every position of the timed games, spread evenly over them, until there are enough. */
static bool positions_of_games(NaturalCases *source, Error *error)
{
    const Playouts *games = &source->games;
    size_t step = MAX(1, games->cells.count / ENOUGH_CASES);
    bool ok = true;
    for (size_t game = 0; ok && game < games->lengths.count; game += step) {
        Moves moves = playouts_moves(games, game);
        Position position = {{0, 0}};
        for (int ply = 0; ok && ply < moves.length; ply++) {
            position = position_after(position, moves.cells[ply]);
            bool won = ply + 1 == moves.length && games->winners.items[game];
            ok = add_marks(source, position, won, error);
        }
    }
    return ok;
}

static bool board_source(const TimingParams *params, WorkloadKind kind, NaturalCases *source,
                         Error *error)
{
    bool small = shape_cells(params->game.shape) <= SMALL_BOARD_CELLS;
    if (kind == WORKLOAD_POSITIONS && small)
        return each_position(&params->game, add_position, source, error);
    Oracle *oracle = oracle_new(params->game.shape, error);
    bool ok = oracle && playouts_timed(oracle, params->seed, &source->games, error);
    free(oracle);
    if (kind == WORKLOAD_POSITIONS)
        return ok && positions_of_games(source, error);
    FOR_EACH (winner, &source->games.winners)
        ok = ok && LIST_ADD(&source->expected, *winner, error);
    return ok;
}

/* One pair at random from each stretch of `stride`, so every pair when there are few. */
static bool pair_source(const TimingParams *params, NaturalCases *source, Error *error)
{
    uint32_t max = (uint32_t)params->max;
    uint64_t pairs = (uint64_t)max * max;
    uint64_t stride = MAX(1, pairs / ENOUGH_CASES);
    Random random = {params->seed};
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, &params->game, (Pair){max, max}, error);
    for (uint64_t first = 0; ok && first + stride <= pairs; first += stride) {
        uint64_t index = first + random_below(&random, stride);
        Pair pair = {(uint32_t)(1 + index / max), (uint32_t)(1 + index % max)};
        while (sweep.x <= pair.x)
            (void)coin_sweep_next(&sweep);
        Outcome winner = grundy_winner(coin_sweep_row(&sweep, pair.x)[pair.y]);
        ok = LIST_ADD(&source->pairs, pair, error) &&
             LIST_ADD(&source->expected, (uint8_t)winner, error);
    }
    coin_sweep_close(&sweep);
    return ok;
}

/* Aligned, so that no process is slower for where its vectors happen to fall. */
static void *allocate_aligned(size_t bytes, Error *error)
{
    void *memory = NULL;
    if (posix_memalign(&memory, CACHE_LINE, MAX(bytes, 1)) != 0)
        error_set(error, "out of memory for the timed cases");
    return memory;
}

static bool lay_out(const NaturalCases *source, const uint32_t *indices, Workload *workload,
                    Error *error)
{
    size_t count = workload->count;
    workload->expected = allocate(count, 1, error);
    workload->answers = allocate_aligned(count, error);
    bool ok = workload->expected && workload->answers;
    if (ok && workload->kind == WORKLOAD_POSITIONS)
        ok = (workload->positions = allocate_aligned(count * sizeof(Marks), error)) != NULL;
    if (ok && workload->kind == WORKLOAD_PAIRS)
        ok = (workload->pairs = allocate_aligned(count * sizeof(Pair), error)) != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t index = indices[i];
        workload->expected[i] = source->expected.items[index];
        if (workload->kind == WORKLOAD_POSITIONS) {
            workload->positions[i] = source->positions.items[index];
        } else if (workload->kind == WORKLOAD_PAIRS) {
            workload->pairs[i] = source->pairs.items[index];
        } else {
            Moves moves = playouts_moves(&source->games, index);
            ok = playouts_add(&workload->games, moves.cells, moves.length, workload->expected[i],
                              error);
        }
    }
    return ok;
}

void shuffle_cases(const TimingParams *params, void *cases, size_t count, size_t size)
{
    Random random = random_stream(params->seed, (uint64_t)params->process);
    random_shuffle(&random, cases, count, size);
}

static bool arrange(const TimingParams *params, const NaturalCases *source, Workload *workloads,
                    Error *error)
{
    size_t distinct = source->expected.count;
    if (distinct == 0)
        return FAIL(error, "%s has no cases to time", params->game.name);
    size_t enough = workloads->kind == WORKLOAD_GAMES ? ENOUGH_GAMES : ENOUGH_CASES;
    size_t count = (enough + distinct - 1) / distinct * distinct;
    uint32_t *indices = allocate(count, sizeof *indices, error);
    if (!indices)
        return false;
    workloads[ORDER_NATURAL].count = workloads[ORDER_SHUFFLED].count = count;
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint32_t)(i % distinct);
    bool ok = lay_out(source, indices, &workloads[ORDER_NATURAL], error);
    shuffle_cases(params, indices, count, sizeof *indices);
    ok = ok && lay_out(source, indices, &workloads[ORDER_SHUFFLED], error);
    free(indices);
    return ok;
}

bool workloads_make(const TimingParams *params, WorkloadKind kind, Workload workloads[ORDER_COUNT],
                    Error *error)
{
    for (Order order = 0; order < ORDER_COUNT; order++)
        workloads[order] = (Workload){.kind = kind, .order = order};
    NaturalCases source = {0};
    bool ok = (kind == WORKLOAD_PAIRS ? pair_source(params, &source, error)
                                      : board_source(params, kind, &source, error)) &&
              arrange(params, &source, workloads, error);
    playouts_free(&source.games);
    free(source.positions.items);
    free(source.pairs.items);
    free(source.expected.items);
    return ok;
}

void workloads_free(Workload workloads[ORDER_COUNT])
{
    for (Workload *workload = workloads; workload < workloads + ORDER_COUNT; workload++) {
        playouts_free(&workload->games);
        free(workload->positions);
        free(workload->pairs);
        free(workload->expected);
        free(workload->answers);
        *workload = (Workload){0};
    }
}
