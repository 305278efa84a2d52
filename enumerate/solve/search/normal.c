/* Normal play: the attacker needs one move that wins, and the defender one that holds.
 *
 * An extra mark never harms its owner, and every rule here rests on that. It is why cells on no
 * open line are left out, and why a move is skipped if another does all that it does. */
#include "enumerate/solve/search/internal.h"

#include <string.h>

static bool attack(Search *search, const Node *node, int moves);
static bool defend(Search *search, const Node *node, int moves);

/* After the attacker's move the defender has as many moves left as the attacker; after the
 * defender's, one fewer. A line that lacks more cells than that is dropped. */
static bool wins_after(Search *search, const Node *node, int mover, int cell, int moves)
{
    Node next;
    moves -= mover == ATTACKER;
    node_play(search, &next, node, mover, cell, moves - (mover == DEFENDER), moves);
    return mover == ATTACKER ? defend(search, &next, moves) : attack(search, &next, moves);
}

/* A fork is a move that makes two threats at once. Here f makes a threat at a and another at b:
 *
 *     X X f a     To stop it, the other side must take f, a or b, or make a threat of its own.
 *     . . X .
 *     . . X .     Returns the cells that stop every fork, which is all cells if there is none.
 *     . . b .
 */
static Marks fork_stoppers(const Side *side, Marks empty)
{
    Marks pairs[MAX_LINES + 1];
    int count = 0;
    for (const Line *line = side->lines; line < side->lines + side->count; line++) {
        pairs[count] = line->cells & empty;
        count += line->lacking == 2;
    }
    Marks stoppers = ALL_CELLS;
    Marks seen = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; seen & pairs[i] && j < i; j++)
            if (pairs[i] & pairs[j] && pairs[i] != pairs[j])
                stoppers &= pairs[i] | pairs[j];
        seen |= pairs[i];
    }
    return stoppers;
}

/* Returns how much a line recommends its cells. Each mark in it doubles that. The defender tries
 * its own threats first, since they leave the attacker a single reply. */
static uint32_t line_weight(const Line *line, int owner, int mover)
{
    static const uint32_t weights[2][2] = {[ATTACKER] = {4, 2}, [DEFENDER] = {4, 3}};
    bool is_counter_threat = mover == DEFENDER && owner == DEFENDER && line->lacking == 2;
    return weights[mover][owner] << (7 - MIN(line->lacking, 7) + 4 * is_counter_threat);
}

/* Tries the `allowed` moves, the likeliest first, until one gives the mover what it wants. */
static bool try_moves(Search *search, const Node *node, int mover, Marks allowed, int moves)
{
    Marks live = live_cells(node);
    Marks companions[MAX_CELLS]; /* the cells that lie on every open line through a cell */
    uint32_t scores[MAX_CELLS] = {0};
    memset(companions, 0xFF, sizeof companions);
    for (int owner = ATTACKER; owner <= DEFENDER; owner++) {
        const Side *side = &node->sides[owner];
        for (const Line *line = side->lines; line < side->lines + side->count; line++) {
            uint32_t weight = line_weight(line, owner, mover);
            FOR_EACH_CELL (cell, line->cells & live & allowed) {
                companions[cell] &= line->cells;
                scores[cell] += weight;
            }
        }
    }

    /* A cell is dominated by a companion, which builds and blocks every line that it does. Of two
     * cells that are each other's companions, the later is kept. */
    FOR_EACH_CELL (cell, live & allowed)
        if (companions[cell] & live & ~cell_bit(cell))
            live -= cell_bit(cell);

    for (Marks left = live & allowed; left && !is_out_of_work(search);) {
        int cell = best_cell(scores, left);
        if (wins_after(search, node, mover, cell, moves) == (mover == ATTACKER))
            return mover == ATTACKER;
        left -= cell_bit(cell);
    }
    return mover == DEFENDER;
}

static bool attack(Search *search, const Node *node, int moves)
{
    const Side *attacker = &node->sides[ATTACKER];
    const Side *defender = &node->sides[DEFENDER];

    /* 1. A line that lacks one cell wins. Without one, a win takes an open line and two moves. */
    if (attacker->endings || !attacker->count || moves < 2)
        return attacker->endings;

    /* 2. The defender's threat must be blocked, and two cannot be. */
    if (defender->endings)
        return !has_several(defender->endings) &&
               wins_after(search, node, ATTACKER, first_cell(defender->endings), moves);

    /* 3. A fork wins in two moves, and nothing else does. */
    bool forks = fork_stoppers(attacker, node->empty) != ALL_CELLS;
    if (forks || moves == 2)
        return forks;

    /* 4. The answer may be known. Moves beyond those that the live cells allow change nothing. */
    int asked = 2 * moves >= mark_count(live_cells(node)) ? NEVER - 1 : moves;
    Key key = table_key(&search->table, node, 0);
    Bounds bounds = table_find(&search->table, &key);
    if (bounds.enough <= asked || bounds.too_few >= asked)
        return bounds.enough <= asked;

    /* 5. Unless the defender can simply block every line, the moves have to be tried. */
    uint64_t started = search->work;
    bool wins = !pairing_blocks(search, attacker, node->empty) &&
                try_moves(search, node, ATTACKER, ALL_CELLS, moves);
    search_record(search, &key, asked, wins, started);
    return wins;
}

static bool defend(Search *search, const Node *node, int moves)
{
    const Side *attacker = &node->sides[ATTACKER];
    const Side *defender = &node->sides[DEFENDER];

    /* 1. The defender holds if it completes a line, or has blocked all of the attacker's. */
    if (defender->endings || !attacker->count)
        return false;

    /* 2. The attacker's threat must be blocked, and two cannot be. */
    if (attacker->endings)
        return has_several(attacker->endings) ||
               wins_after(search, node, DEFENDER, first_cell(attacker->endings), moves);

    /* 3. With two moves left the attacker needs a fork, and no move of the defender's gives one. */
    Marks allowed = fork_stoppers(attacker, node->empty);
    if (allowed == ALL_CELLS && moves == 2)
        return false;

    /* 4. A move that neither stops the forks nor makes a threat loses to a fork. */
    for (const Line *line = defender->lines; line < defender->lines + defender->count; line++)
        allowed |= line->lacking == 2 ? line->cells : 0;
    return try_moves(search, node, DEFENDER, allowed, moves);
}

bool normal_wins(Search *search, const Node *node, int mover, int moves)
{
    return mover == ATTACKER ? attack(search, node, moves) : defend(search, node, moves);
}
