#include "enumerate/solve/minimax.h"

#include <assert.h>
#include <stdlib.h>

#include "core/base/count.h"
#include "core/game/reference.h"
#include "core/game/rules.h"
#include "enumerate/solve/memory.h"

/* A score is DRAWN, plus for A's win or minus for B's one more than the cells that are empty at the
 * end. So A seeks the highest and B the lowest, and the winner hurries while the loser delays. */
enum { DRAWN = 128 };

static Outcome value_of(int score)
{
    return !score ? OUTCOME_PENDING : score == DRAWN ? OUTCOME_DRAW : outcome_win(score < DRAWN);
}

/* Scores a position without a line. Every move is tried, so that every position is reached. */
static int search(Minimax *minimax, Marks own, Marks other, int empty_count, int mover,
                  uint64_t index)
{
    Marks moves = legal_moves(&minimax->game, (Position){{own, other}});
    int line_score = mover != minimax->game.misere ? DRAWN - empty_count : DRAWN + empty_count;
    int best = !moves ? DRAWN : mover ? UINT8_MAX : 0;
    FOR_EACH_CELL (cell, moves) /* The time goes on cache misses, so let them overlap. */
        __builtin_prefetch(&minimax->scores[index + (minimax->weights[cell] << mover)]);
    FOR_EACH_CELL (cell, moves) {
        uint64_t child = index + (minimax->weights[cell] << mover);
        if (!minimax->scores[child]) {
            Marks marks = own | cell_bit(cell);
            minimax->scores[child] =
                (uint8_t)(minimax->has_line[marks]
                              ? line_score
                              : search(minimax, other, marks, empty_count - 1, !mover, child));
        }
        int score = minimax->scores[child];
        best = mover ? MIN(best, score) : MAX(best, score);
    }
    return best;
}

bool minimax_solve(Minimax *minimax, const Game *game, Error *error)
{
    int cells = shape_cells(game->shape);
    *minimax = (Minimax){.game = *game,
                         .has_line = allocate(cell_bit(cells), 1, error),
                         .scores = memory_map(boards_of(cells), error)};
    for (int cell = 0; cell < cells; cell++)
        minimax->weights[cell] = boards_of(cell);
    if (!minimax->has_line || !minimax->scores)
        return false;
    LineList lines = board_lines(game->shape);
    for (Marks marks = 0; marks < cell_bit(cells); marks++)
        minimax->has_line[marks] = holds_line(&lines, marks);
    minimax->scores[0] = (uint8_t)search(minimax, 0, 0, cells, 0, 0);
    return true;
}

void minimax_free(Minimax *minimax)
{
    free(minimax->has_line);
    memory_unmap(minimax->scores, boards_of(shape_cells(minimax->game.shape)));
    *minimax = (Minimax){0};
}

/* A board's index is the sum of 3^cell for each X and 2 * 3^cell for each O. */
static uint64_t index_of(const Minimax *minimax, Position position)
{
    uint64_t index = 0;
    for (int player = 0; player < 2; player++)
        FOR_EACH_CELL (cell, position.marks[player])
            index += minimax->weights[cell] << player;
    return index;
}

Outcome minimax_value(const Minimax *minimax, Position position)
{
    return value_of(minimax->scores[index_of(minimax, position)]);
}

static int length_of(int score, int empty_count)
{
    return score == DRAWN ? 0 : empty_count + 1 - abs(score - DRAWN);
}

void minimax_evaluate(const Minimax *minimax, Position position, Evaluation *evaluation)
{
    uint64_t index = index_of(minimax, position);
    int empty_count = mark_count(empty_cells(minimax->game.shape, position));
    int mover = position_mover(position);
    evaluation->value = value_of(minimax->scores[index]);
    assert(evaluation->value != OUTCOME_PENDING);
    if (!empty_count || minimax->has_line[position.marks[!mover]]) {
        evaluation->result = evaluation->value;
        return;
    }
    evaluation->length = length_of(minimax->scores[index], empty_count);
    FOR_EACH_CELL (cell, legal_moves(&minimax->game, position)) {
        int score = minimax->scores[index + (minimax->weights[cell] << mover)];
        evaluation->move_values[cell] = (uint8_t)value_of(score);
        evaluation->move_lengths[cell] = (uint8_t)length_of(score, empty_count);
        evaluation->best_moves |= value_of(score) == evaluation->value ? cell_bit(cell) : 0;
    }
}
