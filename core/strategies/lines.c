#include "core/strategies/lines.h"

#include "core/base/list.h"

/* The lines that run one way. Their cells are `stride` apart:
 *
 *     3x4, k = 3     across, 1     down, 4     down right, 5     down left, 3
 *     starts:        X X . .       X X X X     X X . .           . . X X
 *                    X X . .       . . . .     . . . .           . . . .
 *                    X X . .       . . . .     . . . .           . . . .
 */
typedef struct {
    int stride;
    Marks starts; /* the cells from which a line fits on the board; if none, the stride is 0 */
} Direction;

/* The cells from column `left` to before column `right`, in the first `rows` rows. */
static Direction direction(const everyply_host *host, int stride, int rows, int left, int right)
{
    Marks starts = 0;
    for (int row = 0; row < rows; row++)
        for (int column = left; column < right; column++)
            starts |= cell_bit(row * host->columns + column);
    return (Direction){.stride = starts ? stride : 0, .starts = starts};
}

static void directions_find(const everyply_host *host, Direction directions[4])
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

const Runs *runs_plan(const everyply_host *host)
{
    Runs *runs = host->allocate(host, sizeof *runs);
    if (!runs)
        return NULL;
    Direction directions[4];
    directions_find(host, directions);
    for (int i = 0; i < 4; i++)
        runs->starts[i] = directions[i].starts;
    for (int length = 1; length < host->k; runs->steps++) {
        int more = MIN(length, host->k - length);
        for (int i = 0; i < 4; i++)
            runs->shifts[i][runs->steps] = (uint64_t)more * (uint64_t)directions[i].stride;
        length += more;
    }
    return runs;
}
