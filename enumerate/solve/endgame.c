/* A score is for the player to move: 0 for a draw, and for a win 1 plus the number of cells that
 * are still empty at the end. So a quicker win scores more, and a later loss is less bad. */
#include "enumerate/solve/internal.h"

#include <stdlib.h>
#include <string.h>

#include "core/game/reference.h"
#include "enumerate/solve/memory.h"

enum { BEYOND = MAX_ENDGAME_CELLS + 1 }; /* more than any score */

/* How far a position's bounds have moved in from -BEYOND and BEYOND, so zeroes know nothing. */
typedef struct {
    uint8_t raised, lowered;
} Bounds;

struct Endgame {
    Game game;
    int reach;

    /* The table has an entry for each way to mark the cells that are empty in `base`. */
    bool has_base;
    Position base;
    uint32_t weights[MAX_CELLS]; /* successive powers of 3, on those cells */
    LineList lines[2];           /* those that each player can still make there */
    Bounds *table;
};

typedef struct {
    Marks own, other, empty;
    int mover, empty_count;
    uint32_t index;
} Node;

uint64_t endgame_memory(int reach)
{
    return boards_of(reach) * sizeof(Bounds);
}

Endgame *endgame_open(const Game *game, int reach, Error *error)
{
    Endgame *endgame = allocate(1, sizeof *endgame, error);
    if (!endgame)
        return NULL;
    *endgame =
        (Endgame){.game = *game, .reach = reach, .table = memory_map(endgame_memory(reach), error)};
    if (endgame->table)
        return endgame;
    free(endgame);
    return NULL;
}

void endgame_close(Endgame *endgame)
{
    if (endgame)
        memory_unmap(endgame->table, endgame_memory(endgame->reach));
    free(endgame);
}

static void start_from(Endgame *endgame, Position base)
{
    Shape shape = endgame->game.shape;
    uint32_t weight = 1;
    FOR_EACH_CELL (cell, empty_cells(shape, base)) {
        endgame->weights[cell] = weight;
        weight *= 3;
    }
    if (endgame->has_base)
        memset(endgame->table, 0, weight * sizeof *endgame->table);
    for (int player = 0; player < 2; player++)
        lines_open_to(shape, base, player, &endgame->lines[player]);
    endgame->base = base;
    endgame->has_base = true;
}

static int search(Endgame *endgame, const Node *node, int alpha, int beta);

/* The score of a move that completes no line. */
static int try_move(Endgame *endgame, const Node *node, int cell, int alpha, int beta)
{
    Node child = {.own = node->other,
                  .other = node->own | cell_bit(cell),
                  .empty = node->empty - cell_bit(cell),
                  .mover = !node->mover,
                  .empty_count = node->empty_count - 1,
                  .index = node->index + (endgame->weights[cell] << node->mover)};
    return child.empty ? -search(endgame, &child, -beta, -alpha) : 0;
}

static int try_moves(Endgame *endgame, const Node *node, int alpha, int beta)
{
    Marks endings = completing_cells(&endgame->lines[node->mover], node->own) & node->empty;
    Marks moves = node->empty - endings;
    if (!endgame->game.misere) {
        if (endings)
            return node->empty_count;
        Marks threats = completing_cells(&endgame->lines[!node->mover], node->other) & node->empty;
        if (threats)
            moves = threats & -threats; /* any other move loses as soon as can be */
    }
    int best = -node->empty_count;
    for (; moves && best < beta; moves &= moves - 1) {
        int score = try_move(endgame, node, first_cell(moves), MAX(alpha, best), beta);
        best = MAX(best, score);
    }
    return best;
}

/* The score if it is strictly between `alpha` and `beta`, and otherwise a bound beyond them. */
static int search(Endgame *endgame, const Node *node, int alpha, int beta)
{
    Bounds *bounds = &endgame->table[node->index];
    int lower = bounds->raised - BEYOND;
    int upper = BEYOND - bounds->lowered;
    if (lower >= beta || lower == upper)
        return lower;
    if (upper <= alpha)
        return upper;
    alpha = MAX(alpha, lower);
    beta = MIN(beta, upper);
    int score = try_moves(endgame, node, alpha, beta);
    if (score > alpha)
        bounds->raised = (uint8_t)(BEYOND + score);
    if (score < beta)
        bounds->lowered = (uint8_t)(BEYOND - score);
    return score;
}

static Node node_of(Endgame *endgame, Position position)
{
    Shape shape = endgame->game.shape;
    if (!endgame->has_base || !position_extends(position, endgame->base))
        start_from(endgame, shape_cells(shape) <= endgame->reach ? (Position){{0, 0}} : position);
    int ply = position_ply(position);
    Node node = {.own = position.marks[ply % 2],
                 .other = position.marks[!(ply % 2)],
                 .empty = empty_cells(shape, position),
                 .mover = ply % 2,
                 .empty_count = shape_cells(shape) - ply};
    for (int player = 0; player < 2; player++)
        FOR_EACH_CELL (cell, position.marks[player] - endgame->base.marks[player])
            node.index += endgame->weights[cell] << player;
    return node;
}

static int length_of(const Node *node, int score)
{
    return score ? node->empty_count + 1 - abs(score) : 0;
}

void endgame_evaluate(Endgame *endgame, Position position, Evaluation *evaluation)
{
    Node node = node_of(endgame, position);
    Marks endings = completing_cells(&endgame->lines[node.mover], node.own);
    int ending_score = endgame->game.misere ? -node.empty_count : node.empty_count;
    int best = -BEYOND;
    FOR_EACH_CELL (cell, node.empty) {
        int score = has_cell(endings, cell) ? ending_score
                                            : try_move(endgame, &node, cell, -BEYOND, BEYOND);
        Outcome value = score ? outcome_win(node.mover ^ (score < 0)) : OUTCOME_DRAW;
        evaluation->move_values[cell] = (uint8_t)value;
        evaluation->move_lengths[cell] = (uint8_t)length_of(&node, score);
        best = MAX(best, score);
    }
    evaluation->length = length_of(&node, best);
}
