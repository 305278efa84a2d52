#include "enumerate/oracle.h"

#include <string.h>

enum { MOST_TABULATED_CELLS = 12 };

Oracle *oracle_for(const Game *game, Error *error)
{
    Shape shape = game->shape;
    int cells = shape_cells(shape);
    size_t entries = cells <= MOST_TABULATED_CELLS ? cell_bit(cells) : 0;
    Oracle *oracle = allocate(1, sizeof *oracle + entries, error);
    if (!oracle)
        return NULL;
    oracle->game = *game;
    oracle->shape = shape;
    oracle->cells = cells;
    oracle->lines = board_lines(shape);
    for (int line = 0; line < oracle->lines.count; line++)
        FOR_EACH_CELL (cell, oracle->lines.cells[line])
            oracle->through[cell].lines[oracle->through[cell].count++] = oracle->lines.cells[line];
    oracle->tabulated = entries > 0;
    for (Marks marks = 0; marks < entries; marks++)
        oracle->table[marks] = reference_has_line(shape, marks);
    return oracle;
}

void oracle_block(const Oracle *oracle, Marks first, uint8_t won[ORACLE_BLOCK])
{
    memset(won, 0, ORACLE_BLOCK);
    for (int line = 0; line < oracle->lines.count; line++) {
        Marks missing = oracle->lines.cells[line] & ~first;
        if (missing == 0) {
            memset(won, 1, ORACLE_BLOCK);
            return;
        }
        for (Marks superset = missing; superset < ORACLE_BLOCK; superset = (superset + 1) | missing)
            won[superset] = 1;
    }
}
