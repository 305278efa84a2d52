/* A template for a plugin. Copy it, rename the strategy, and put your own idea in has_line:
 *
 *     everyply verify plugin.c --game 3x3 --game 4x5k4
 *     everyply bench plugin.c
 *
 * This one peels: it keeps the marks that have a neighbour in some direction, then those of them
 * that still have one, and so on. Whatever survives k - 1 rounds is the start of a line.
 */
#include <everyply/strategy.h>

/* Whatever depends only on the board is worked out once, in `prepare`. */
typedef struct {
    int k;
    int strides[4];
    uint64_t inside[4]; /* the cells whose neighbour in that direction is on the board */
} Board;

EVERYPLY_INLINE bool has_line(const void *tables, uint64_t marks)
{
    const Board *board = tables;
    uint64_t survivors = 0;
    for (int direction = 0; direction < 4; direction++) {
        uint64_t run = marks;
        for (int round = 1; round < board->k; round++)
            run &= run >> board->strides[direction] & board->inside[direction];
        survivors |= run;
    }
    return survivors != 0;
}

/* A player's state can be any flat bytes. Here it is just their marks. */
EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    uint64_t *marks = state;
    *marks |= (uint64_t)1 << cell;
    return has_line(tables, *marks);
}

/* The loops that get timed, with the functions above inlined. */
EVERYPLY_REPLAY(replay, uint64_t, everyply_no_start, play)
EVERYPLY_WINS(wins, has_line)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    static const int down[4] = {0, 1, 1, 1};
    static const int across[4] = {1, 0, 1, -1};
    if (host->columns > 62)
        return "the board is too wide to shift a row"; /* shown as the reason for a skip */
    Board *board = host->allocate(host, sizeof *board);
    if (!board)
        return "out of memory";

    board->k = host->k;
    for (int direction = 0; direction < 4; direction++) {
        board->strides[direction] = down[direction] * host->columns + across[direction];
        for (int cell = 0; cell < host->rows * host->columns; cell++) {
            int row = cell / host->columns + down[direction];
            int column = cell % host->columns + across[direction];
            if (row < host->rows && column >= 0 && column < host->columns)
                board->inside[direction] |= (uint64_t)1 << cell;
        }
    }
    detector->tables = board;
    detector->state_size = sizeof(uint64_t);
    detector->play = play;
    detector->replay = replay;
    detector->wins = wins;
    return NULL;
}

static const everyply_strategy peel = {
    .size = sizeof(everyply_strategy),
    .name = "my-peel",
    .summary = "drop the marks without a neighbour, k - 1 times",
    .prepare = prepare,
};

const everyply_strategy *const *everyply_strategies(void)
{
    static const everyply_strategy *const strategies[] = {&peel, NULL};
    return strategies;
}
