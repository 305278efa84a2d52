/* Misère: the attacker wins when the defender has to complete a line. A mark can now harm its
 * owner, so threats, pairings and dominated cells prove nothing, and nearly every move is tried. */
#include "enumerate/solve/search/internal.h"

/* The likeliest move adds least to the mover's own lines, and blocks least of the other side's. */
static bool try_moves(Search *search, const Node *node, int mover, Marks left, int moves)
{
    uint32_t scores[MAX_CELLS];
    FOR_EACH_CELL (cell, left)
        scores[cell] = 1 << 20;
    for (const Side *side = node->sides; side < node->sides + 2; side++)
        for (const Line *line = side->lines; line < side->lines + side->count; line++)
            FOR_EACH_CELL (cell, line->cells & left)
                scores[cell] -= 256U >> MIN(line->lacking, 8);

    moves -= mover == DEFENDER;
    while (left && !is_out_of_work(search)) {
        int cell = best_cell(scores, left);
        Node next;
        node_play(search, &next, node, mover, cell, moves - (mover == ATTACKER), moves);
        if (misere_wins(search, &next, !mover, moves) == (mover == ATTACKER))
            return mover == ATTACKER;
        left -= cell_bit(cell);
    }
    return mover == DEFENDER;
}

bool misere_wins(Search *search, const Node *node, int mover, int moves)
{
    /* 1. The defender cannot lose without a line to complete. */
    if (!node->sides[DEFENDER].count)
        return false;

    /* 2. A side whose every move completes a line has lost. */
    Marks safe = node->empty - node->sides[mover].endings;
    if (!safe)
        return mover == DEFENDER;

    /* 3. The defender holds if the cells on none of its lines are enough for both sides' moves. */
    if (mark_count(node->empty & ~node->sides[DEFENDER].span) >= 2 * moves - (mover == DEFENDER))
        return false;

    /* 4. Cells on no line at all are alike: only their number matters, and one stands for all. */
    Marks idle = node->empty - live_cells(node);
    Key key = table_key(&search->table, node, 2 * mark_count(idle) + mover);
    Bounds bounds = table_find(&search->table, &key);
    if (bounds.enough <= moves || bounds.too_few >= moves)
        return bounds.enough <= moves;

    uint64_t started = search->work;
    bool wins = try_moves(search, node, mover, safe - (idle & (idle - 1)), moves);
    search_record(search, &key, moves, wins, started);
    return wins;
}
