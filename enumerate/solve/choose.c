#include "enumerate/solve/evaluate.h"

#include "core/game/reference.h"
#include "core/game/rules.h"

/* Returns those of the moves that are `wanted`, or all of them if none is. */
static Marks prefer(Marks moves, Marks wanted)
{
    return moves & wanted ? moves & wanted : moves;
}

/* Returns the moves whose entry in one of an evaluation's arrays is `wanted`. */
static Marks moves_with(const uint8_t entries[MAX_CELLS], int wanted)
{
    Marks moves = 0;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        moves |= entries[cell] == wanted ? cell_bit(cell) : 0;
    return moves;
}

/* The cells that lie on the most lines that are still open, counting fuller lines for more. */
static Marks on_most_lines(const LineList *lines, Position position, Marks moves)
{
    Marks best = 0;
    int most = 0;
    FOR_EACH_CELL (cell, moves) {
        int weight = 0;
        for (int line = 0; line < lines->count; line++) {
            int x = mark_count(lines->cells[line] & position.marks[0]);
            int o = mark_count(lines->cells[line] & position.marks[1]);
            if (has_cell(lines->cells[line], cell) && !(x && o))
                weight += (1 + x + o) * (1 + x + o);
        }
        if (weight >= most) {
            best = (weight == most ? best : 0) | cell_bit(cell);
            most = weight;
        }
    }
    return best;
}

int choose_move(const Game *game, Position position, const Evaluation *evaluation, Random *random)
{
    bool solved = evaluation->best_moves;
    int mover = position_mover(position);
    LineList lines = board_lines(game->shape);
    Marks endings = completing_cells(&lines, position.marks[mover]);
    Marks threats = completing_cells(&lines, position.marks[!mover]);

    Marks moves = solved ? evaluation->best_moves : legal_moves(game, position);
    moves = prefer(moves, moves_with(evaluation->move_values, OUTCOME_DRAW));
    moves = prefer(moves, ~moves_with(evaluation->move_values, (int)outcome_win(!mover)));
    moves = prefer(moves, moves_with(evaluation->move_lengths, evaluation->length));

    /* If no move has the position's length, one whose length is not proved may be the best. */
    moves = prefer(moves, moves_with(evaluation->move_lengths, 0));
    if (game->misere)
        moves = prefer(prefer(moves, ~endings), ~threats);
    else
        moves = prefer(prefer(moves, endings), threats);
    if (!solved && !game->misere)
        moves = on_most_lines(&lines, position, moves);
    return nth_cell(moves, random_below(random, (uint64_t)mark_count(moves)));
}
