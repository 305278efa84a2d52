#include "enumerate/solve/gravity/grid.h"

#include <assert.h>

#include "core/game/reference.h"
#include "everyply/strategy.h"

Bits grid_bits(const Grid *grid, Marks marks)
{
    Shape shape = grid->game.shape;
    Bits bits = 0;
    FOR_EACH_CELL (cell, marks) {
        int height = shape.rows - 1 - cell / shape.columns;
        bits |= cell_bit(cell % shape.columns * (shape.rows + 1) + height);
    }
    return bits;
}

Bits grid_mirror(const Grid *grid, Bits bits)
{
    Shape shape = grid->game.shape;
    Bits mirror = 0;
    for (int left = 0, right = shape.columns - 1; right >= 0; left++, right--) {
        Bits column = bits >> left * (shape.rows + 1) & (cell_bit(shape.rows) - 1);
        mirror |= column << right * (shape.rows + 1);
    }
    return mirror;
}

/* The reference lists lines from the top down, so those that go without a number are the last to
 * come into play. */
static void number_lines(Grid *grid)
{
    LineList lines = board_lines(grid->game.shape);
    for (int number = 0; number < MIN(lines.count, 64); number++) {
        Bits line = grid_bits(grid, lines.cells[lines.count - 1 - number]);
        FOR_EACH_CELL (bit, line)
            grid->lines_through[bit] |= cell_bit(number);
        if (line & line >> 1)
            grid->vertical_lines |= cell_bit(number);
    }
}

Grid grid_of(const Game *game, unsigned cpu)
{
    Shape shape = game->shape;
    assert(game->gravity && grid_holds(shape));
    Grid grid = {.game = *game,
                 .avx2 = cpu & EVERYPLY_CPU_AVX2 && shape.k == 4,
                 .steps = {GRID_BITS, GRID_BITS, GRID_BITS, GRID_BITS}};
    grid.cells = grid_bits(&grid, shape_marks(shape));
    grid.bottom = grid.cells & ~(grid.cells << 1);
    for (int height = shape.rows - 1; height >= 0; height -= 2)
        grid.from_top |= grid.bottom << height;

    Bits across = (Bits)shape.rows + 1;
    if (shape.k <= shape.rows)
        grid.steps[grid.directions++] = 1;
    if (shape.k <= shape.columns)
        grid.steps[grid.directions++] = across;
    if (grid.directions == 2) {
        grid.steps[grid.directions++] = across - 1;
        grid.steps[grid.directions++] = across + 1;
    }
    number_lines(&grid);
    return grid;
}
