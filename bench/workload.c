#include "bench/internal.h"

#include <stdlib.h>

#include "core/coins/reference.h"
#include "enumerate/cases.h"

/* A CPU learns the branches of a few thousand cases by heart, so a short list is repeated, in a
 * new order each time, until there are this many. A longer list of pairs is sampled down to it. */
enum { ENOUGH_CASES = 65536, CACHE_LINE = 64 };

/* One case of any kind of workload. */
typedef struct {
    union {
        size_t game; /* an index of the list's `games` */
        Marks marks;
        Pair pair;
    };
    uint8_t expected;
} TimedCase;

typedef struct {
    Playouts games;
    LIST(TimedCase) cases;
} CaseList;

static bool add_marks(CaseList *list, Position position, bool won, Error *error)
{
    TimedCase item = {.marks = position.marks[1 - position_mover(position)], .expected = won};
    return LIST_ADD(&list->cases, item, error);
}

static bool add_position(void *list, const Case *item, Error *error)
{
    bool won = item->result == OUTCOME_A || item->result == OUTCOME_B;
    return add_marks(list, item->input.board, won, error);
}

/* Every position of the timed games, spread evenly over them, until there are enough. */
static bool positions_of_games(CaseList *list, Error *error)
{
    const Playouts *games = &list->games;
    size_t step = MAX(1, games->cells.count / ENOUGH_CASES);
    bool ok = true;
    for (size_t game = 0; ok && game < games->lengths.count; game += step) {
        Moves moves = playouts_moves(games, game);
        Position position = {{0, 0}};
        for (int ply = 0; ok && ply < moves.length; ply++) {
            position = position_after(position, moves.cells[ply]);
            bool won = ply + 1 == moves.length && games->winners.items[game];
            ok = add_marks(list, position, won, error);
        }
    }
    return ok;
}

static bool list_board_cases(const TimingParams *params, WorkloadKind kind, CaseList *list,
                             Error *error)
{
    bool small = shape_cells(params->game.shape) <= SMALL_BOARD_CELLS;
    if (kind == WORKLOAD_POSITIONS && small)
        return each_position(&params->game, add_position, list, error);
    Oracle *oracle = oracle_for(&params->game, error);
    bool ok = oracle && playouts_timed(oracle, params->seed, &list->games, error);
    free(oracle);
    if (kind == WORKLOAD_POSITIONS)
        return ok && positions_of_games(list, error);
    for (size_t game = 0; ok && game < list->games.winners.count; game++) {
        TimedCase item = {.game = game, .expected = list->games.winners.items[game]};
        ok = LIST_ADD(&list->cases, item, error);
    }
    return ok;
}

/* One pair at random from each stretch of `stride`, so every pair when there are few. */
static bool list_pairs(const TimingParams *params, CaseList *list, Error *error)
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
        ok =
            LIST_ADD(&list->cases, ((TimedCase){.pair = pair, .expected = (uint8_t)winner}), error);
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

static bool lay_out(const CaseList *list, Workload *workload, Error *error)
{
    size_t count = workload->count = list->cases.count;
    workload->expected = allocate(count, 1, error);
    workload->answers = allocate_aligned(count, error);
    bool ok = workload->expected && workload->answers;
    if (ok && workload->kind == WORKLOAD_POSITIONS)
        ok = (workload->positions = allocate_aligned(count * sizeof(Marks), error)) != NULL;
    if (ok && workload->kind == WORKLOAD_PAIRS)
        ok = (workload->pairs = allocate_aligned(count * sizeof(Pair), error)) != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        const TimedCase *item = &list->cases.items[i];
        workload->expected[i] = item->expected;
        if (workload->kind == WORKLOAD_POSITIONS) {
            workload->positions[i] = item->marks;
        } else if (workload->kind == WORKLOAD_PAIRS) {
            workload->pairs[i] = item->pair;
        } else {
            Moves moves = playouts_moves(&list->games, item->game);
            ok = playouts_add(&workload->games, moves.cells, moves.length, item->expected, error);
        }
    }
    return ok;
}

void shuffle_cases(const TimingParams *params, void *cases, size_t count, size_t size)
{
    Random random = random_stream(params->seed, (uint64_t)params->process);
    random_shuffle(&random, cases, count, size);
}

static bool arrange(const TimingParams *params, CaseList *list, Workload *workloads, Error *error)
{
    size_t distinct = list->cases.count;
    if (distinct == 0)
        return FAIL(error, "%s has no cases to time", params->game.name);
    size_t enough = workloads->kind == WORKLOAD_GAMES ? ENOUGH_GAMES : ENOUGH_CASES;
    for (size_t i = 0; list->cases.count < enough || i % distinct; i++)
        if (!LIST_ADD(&list->cases, list->cases.items[i], error))
            return false;
    if (!lay_out(list, &workloads[ORDER_NATURAL], error))
        return false;
    shuffle_cases(params, list->cases.items, list->cases.count, sizeof(TimedCase));
    return lay_out(list, &workloads[ORDER_SHUFFLED], error);
}

bool workloads_make(const TimingParams *params, WorkloadKind kind, Workload workloads[ORDER_COUNT],
                    Error *error)
{
    for (Order order = 0; order < ORDER_COUNT; order++)
        workloads[order] = (Workload){.kind = kind, .order = order};
    CaseList list = {0};
    bool ok = (kind == WORKLOAD_PAIRS ? list_pairs(params, &list, error)
                                      : list_board_cases(params, kind, &list, error)) &&
              arrange(params, &list, workloads, error);
    playouts_free(&list.games);
    free(list.cases.items);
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
