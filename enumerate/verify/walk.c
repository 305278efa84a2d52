/* Walking: play every legal sequence, copying the state forward at each ply.
 *
 * STAGE_ORDERS is the same walk with the opponent left out, which loses nothing because a strategy
 * never sees the opponent's marks.
 *
 * A unit is everything that begins with one choice of the first few moves. Its number spells that
 * choice, with a digit per move for "which of the empty cells". A shorter sequence is shared by
 * many units, and is checked in the one whose later digits are all 0.
 */
#include "enumerate/verify/desk.h"

enum { MOST_FREE_PLIES = 9, MOST_FIXED_PLIES = 5 };

typedef struct {
    Desk *desk;
    bool alone; /* there is no opponent */
    int plies;
    int first_checked_ply;
    uint64_t checks;
    Marks choices[MAX_CELLS]; /* the cells that this unit tries at each ply */
} Walk;

static int fixed_plies(const Oracle *oracle)
{
    return MAX(1, MIN(oracle->cells - MOST_FREE_PLIES, MOST_FIXED_PLIES));
}

static uint64_t count_units(const Task *task, const AnswerKey *key)
{
    (void)task;
    uint64_t units = 1;
    for (int ply = 0; ply < fixed_plies(key->oracle); ply++)
        units *= (uint64_t)(key->oracle->cells - ply);
    return units;
}

static void descend(Walk *walk, int ply, Marks own, Marks other, const StateBlock *own_state,
                    const StateBlock *other_state)
{
    Desk *desk = walk->desk;
    Moves *moves = &desk->trail->moves;
    StateBlock *state = desk_state(desk, ply + 1);
    FOR_EACH_CELL (cell, walk->choices[ply] & ~(own | other)) {
        moves->cells[ply] = (uint8_t)cell;
        moves->length = ply + 1;
        state_copy(state, own_state, desk->blocks);
        bool claimed = detector_play(desk->detector, state, cell);
        Marks marks = own | cell_bit(cell);
        bool won = oracle_wins(desk->key->oracle, marks, cell);

        if (ply >= walk->first_checked_ply) {
            walk->checks++;
            if (claimed != won && walk->alone)
                blame_own_moves(desk, moves, claimed);
            else if (claimed != won)
                blame_game(desk, moves, claimed ? 1 + (unsigned)ply % 2 : 0);
        }
        if (won || ply + 1 == walk->plies)
            continue;
        if (walk->alone)
            descend(walk, ply + 1, marks, 0, state, NULL);
        else
            descend(walk, ply + 1, other, marks, other_state, state);
    }
}

static void check_unit(Desk *desk, uint64_t unit)
{
    const Oracle *oracle = desk->key->oracle;
    Walk walk = {.desk = desk, .alone = desk->task->stage == STAGE_ORDERS};
    walk.plies = walk.alone ? most_marks(oracle) : oracle->cells;

    Marks empty = shape_marks(oracle->shape);
    for (int ply = 0; ply < oracle->cells; ply++) {
        walk.choices[ply] = empty;
        if (ply < fixed_plies(oracle)) {
            uint64_t digit = unit % (uint64_t)(oracle->cells - ply);
            unit /= (uint64_t)(oracle->cells - ply);
            if (digit > 0)
                walk.first_checked_ply = ply;
            Marks rest = empty;
            while (digit-- > 0)
                rest &= rest - 1;
            walk.choices[ply] = rest & -rest;
            empty &= ~walk.choices[ply];
        }
    }

    *desk->trail = (Input){.kind = INPUT_MOVES};
    StateBlock *start = desk_state(desk, 0);
    detector_start(desk->detector, start);
    descend(&walk, 0, 0, 0, start, start);
    desk->evidence.cases += walk.checks;
    desk->evidence.checks += walk.checks;
}

const StageWork stage_walk = {.units = count_units, .check = check_unit};
