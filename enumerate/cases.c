#include "enumerate/cases.h"

#include <stdlib.h>

#include "core/coins/reference.h"
#include "core/game/rules.h"
#include "core/records.h"
#include "enumerate/playouts.h"
#include "enumerate/solve/minimax.h"

typedef struct {
    const Game *game;
    Oracle *oracle;
    CaseVisitor *visit;
    void *context;
    Case item;
} Sequences;

static bool extend(Sequences *walk, int ply, Marks own, Marks other, Error *error)
{
    Case *item = &walk->item;
    Marks moves = legal_moves(walk->game, (Position){{own, other}});
    FOR_EACH_CELL (cell, moves) {
        Marks marks = own | cell_bit(cell);
        item->input.moves.cells[ply] = (uint8_t)cell;
        item->input.moves.length = ply + 1;
        item->result = oracle_wins(walk->oracle, marks, cell) ? outcome_of_line(walk->game, ply % 2)
                       : ply + 1 == walk->oracle->cells       ? OUTCOME_DRAW
                                                              : OUTCOME_PENDING;
        if (!walk->visit(walk->context, item, error))
            return false;
        if (item->result == OUTCOME_PENDING && !extend(walk, ply + 1, other, marks, error))
            return false;
    }
    return true;
}

static bool check_size(const Game *game, const char *cases, Error *error)
{
    int cells = shape_cells(game->shape);
    return cells <= MAX_DETAILED_CELLS ||
           FAIL(error,
                "%s has %d cells; %s can be listed for up to %d, and sampled with --sample N",
                game->name, cells, cases, MAX_DETAILED_CELLS);
}

bool each_sequence(const Game *game, CaseVisitor *visit, void *context, Error *error)
{
    if (game->gravity && !check_size(game, "with gravity, games", error))
        return false;
    Sequences walk = {.game = game,
                      .oracle = oracle_for(game, error),
                      .visit = visit,
                      .context = context,
                      .item.input.kind = INPUT_MOVES};
    bool ok = walk.oracle && extend(&walk, 0, 0, 0, error);
    free(walk.oracle);
    return ok;
}

static Case board_case(Position board, const Evaluation *evaluation)
{
    return (Case){.input = {.kind = INPUT_BOARD, .board = board},
                  .result = evaluation->result,
                  .value = evaluation->value,
                  .best_moves = evaluation->best_moves,
                  .evaluation = evaluation};
}

static bool visit_position(const Minimax *minimax, Position board, CaseVisitor *visit,
                           void *context, Error *error)
{
    if (minimax_value(minimax, board) == OUTCOME_PENDING)
        return true;
    Evaluation evaluation = {0};
    minimax_evaluate(minimax, board, &evaluation);
    Case item = board_case(board, &evaluation);
    return visit(context, &item, error);
}

bool each_position(const Game *game, CaseVisitor *visit, void *context, Error *error)
{
    int cells = shape_cells(game->shape);
    if (!check_size(game, "positions", error))
        return false;
    Marks all = shape_marks(game->shape);
    Minimax minimax;
    bool ok = minimax_solve(&minimax, game, error);
    for (int ply = 0; ok && ply <= cells; ply++) {
        for (Marks x = first_of_size((ply + 1) / 2); ok && x <= all; x = next_of_size(x)) {
            Marks o = 0;
            do {
                if (mark_count(o) == ply / 2)
                    ok = visit_position(&minimax, (Position){{x, o}}, visit, context, error);
            } while (ok && (o = next_subset(o, all & ~x)));
        }
    }
    minimax_free(&minimax);
    return ok;
}

/* Cases that have been drawn are remembered as a bit each, at a hash. A case that only shares its
 * bit is drawn again too, which does no harm. */
enum { DRAWN_BITS = 1 << 27, MOST_DRAWS = 32 };

/* With gravity the search has no budget, and a position with more empty cells than this may take
 * minutes. Positions are solved a batch at a time there, so that threads can share them out. */
enum { MOST_EMPTY_CELLS = 34, BATCH_SIZE = 128 };

typedef struct {
    const SampleParams *params;
    Oracle *oracle;
    Evaluator *evaluator;
    Random random;
    uint8_t *drawn;
    Evaluation evaluations[BATCH_SIZE];
} Sampler;

static Input draw_any(Sampler *sampler)
{
    Input input = {.kind = INPUT_MOVES};
    playout_random(sampler->oracle, &sampler->random, &input.moves);
    if (sampler->params->kind == SAMPLE_GAMES)
        return input;
    int fewest = 0;
    if (sampler->params->kind == SAMPLE_POSITIONS && sampler->params->game->gravity)
        fewest = MIN(MAX(sampler->oracle->cells - MOST_EMPTY_CELLS, 0), input.moves.length - 1);
    input.moves.length =
        fewest + (int)random_below(&sampler->random, (uint64_t)(input.moves.length - fewest));
    if (sampler->params->kind == SAMPLE_POSITIONS)
        return (Input){.kind = INPUT_BOARD, .board = moves_position(&input.moves)};
    input.moves.length++;
    return input;
}

static bool is_new(Sampler *sampler, const Input *input)
{
    Random hash = random_stream(input->board.marks[0], input->board.marks[1]);
    for (int ply = 0; ply < input->moves.length; ply++)
        hash = random_stream(hash.state, input->moves.cells[ply]);
    uint64_t bit = random_below(&hash, DRAWN_BITS);
    bool seen = sampler->drawn[bit / 8] >> bit % 8 & 1;
    sampler->drawn[bit / 8] |= (uint8_t)(1 << bit % 8);
    return !seen;
}

static Input draw(Sampler *sampler)
{
    Input input = draw_any(sampler);
    for (int draws = 1; !is_new(sampler, &input) && draws < MOST_DRAWS; draws++)
        input = draw_any(sampler);
    return input;
}

static bool visit_batch(Sampler *sampler, size_t count, CaseVisitor *visit, void *context,
                        const Progress *progress, Error *error)
{
    Input inputs[BATCH_SIZE];
    Position boards[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        inputs[i] = draw(sampler);
        boards[i] = input_position(&inputs[i]);
    }
    bool solves = sampler->params->kind == SAMPLE_POSITIONS;
    bool ok = !solves || evaluate_positions(sampler->evaluator, boards, count, WANT_ALL,
                                            sampler->evaluations, progress, error);
    for (size_t i = 0; ok && i < count; i++) {
        Case item = solves ? board_case(boards[i], &sampler->evaluations[i])
                           : (Case){.input = inputs[i],
                                    .result = rules_result(sampler->params->game, boards[i])};
        ok = visit(context, &item, error);
    }
    return ok && progress_report(progress, 1, error);
}

bool each_sample(const SampleParams *params, CaseVisitor *visit, void *context,
                 const Progress *progress, Error *error)
{
    Sampler sampler = {.params = params,
                       .oracle = oracle_for(params->game, error),
                       .random = {params->seed},
                       .drawn = allocate(DRAWN_BITS / 8, 1, error)};
    sampler.evaluator = evaluator_open(params->game, &params->solving, error);
    bool ok = sampler.oracle && sampler.drawn && sampler.evaluator;
    size_t batch = params->game->gravity ? BATCH_SIZE : 1;
    for (uint64_t done = 0; ok && done < params->count; done += batch) {
        size_t count = MIN(batch, params->count - done);
        Progress step = progress_part(progress, NULL, (double)done / (double)params->count,
                                      (double)(done + count) / (double)params->count);
        ok = visit_batch(&sampler, count, visit, context, &step, error);
    }
    evaluator_close(sampler.evaluator);
    free(sampler.drawn);
    free(sampler.oracle);
    return ok;
}

bool each_pair(const Game *game, int max, CaseVisitor *visit, void *context, Error *error)
{
    uint32_t last = (uint32_t)max;
    Case item = {.input.kind = INPUT_PAIR};
    CoinSweep sweep;
    bool ok = coin_sweep_open(&sweep, game, (Pair){last, last}, error);
    for (uint32_t x = 0; ok && x <= last; x++) {
        const Grundy *row = coin_sweep_next(&sweep);
        for (uint32_t y = 1; ok && x > 0 && y <= last; y++) {
            item.input.x = x;
            item.input.y = y;
            item.result = grundy_winner(row[y]);
            ok = visit(context, &item, error);
        }
    }
    coin_sweep_close(&sweep);
    return ok;
}
