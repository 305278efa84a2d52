#include "core/strategies/lines.h"

/* The cells from column `left` to before column `right`, in the first `rows` rows. */
static Direction direction(const everyply_host *host, int stride, int rows, int left, int right)
{
    Marks starts = 0;
    for (int row = 0; row < rows; row++)
        for (int column = left; column < right; column++)
            starts |= cell_bit(row * host->columns + column);
    return (Direction){.stride = starts ? stride : 0, .starts = starts};
}

void directions_find(const everyply_host *host, Direction directions[4])
{
    int width = host->columns;
    int reach = host->k - 1;
    int upper_rows = reach == 0 ? 0 : host->rows - reach; /* one cell is a line just once */
    directions[0] = direction(host, 1, host->rows, 0, width - reach);
    directions[1] = direction(host, width, upper_rows, 0, width);
    directions[2] = direction(host, width + 1, upper_rows, 0, width - reach);
    directions[3] = direction(host, width - 1, upper_rows, reach, width);
}

void lines_find(const everyply_host *host, Lines *lines)
{
    Direction directions[4];
    directions_find(host, directions);
    *lines = (Lines){0};
    for (const Direction *way = directions; way < directions + 4; way++) {
        FOR_EACH_CELL (start, way->starts) {
            int line = lines->count++;
            for (int step = 0; step < host->k; step++) {
                int cell = start + step * way->stride;
                lines->masks[line] |= cell_bit(cell);
                lines->through[cell].lines[lines->through[cell].count++] = (uint8_t)line;
            }
        }
    }
}
