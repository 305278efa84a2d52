#include "enumerate/cases.h"

#include <stdlib.h>

#include "core/coins/reference.h"
#include "core/game/rules.h"
#include "core/records.h"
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
    FOR_EACH_CELL (cell, shape_marks(walk->game->shape) & ~(own | other)) {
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

bool each_sequence(const Game *game, CaseVisitor *visit, void *context, Error *error)
{
    Sequences walk = {.game = game,
                      .oracle = oracle_new(game->shape, error),
                      .visit = visit,
                      .context = context,
                      .item.input.kind = INPUT_MOVES};
    bool ok = walk.oracle && extend(&walk, 0, 0, 0, error);
    free(walk.oracle);
    return ok;
}

static bool visit_position(const Minimax *minimax, Position board, CaseVisitor *visit,
                           void *context, Error *error)
{
    Case item = {.input = {.kind = INPUT_BOARD, .board = board},
                 .value = minimax_value(minimax, board)};
    if (item.value == OUTCOME_PENDING)
        return true;
    item.result = rules_result(&minimax->game, board);
    if (item.result == OUTCOME_PENDING)
        FOR_EACH_CELL (cell, shape_marks(minimax->game.shape) & ~position_taken(board))
            if (minimax_value(minimax, position_after(board, cell)) == item.value)
                item.best_moves |= cell_bit(cell);
    return visit(context, &item, error);
}

bool each_position(const Game *game, CaseVisitor *visit, void *context, Error *error)
{
    int cells = shape_cells(game->shape);
    if (cells > MAX_DETAILED_CELLS)
        return FAIL(error, "%s has %d cells; positions can be listed for up to %d", game->name,
                    cells, MAX_DETAILED_CELLS);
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
