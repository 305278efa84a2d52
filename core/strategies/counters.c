/* counters: count a player's marks on each line. A move raises the counts of the lines through
 * its cell, and wins if one of them reaches k. No board is kept at all.
 *
 *     X . X   2
 *     . X .   1
 *     . . .   0
 *    /
 *   2 1 1 1   2
 */
#include "core/strategies/lines.h"

typedef struct {
    uint8_t rows[3], columns[3], diagonal, anti_diagonal;
} Counts3x3;

EVERYPLY_INLINE bool play_3x3(const void *tables, void *state, int cell)
{
    (void)tables;
    Counts3x3 *counts = state;
    int row = cell / 3;
    int column = cell % 3;
    counts->diagonal = (uint8_t)(counts->diagonal + (row == column));
    counts->anti_diagonal = (uint8_t)(counts->anti_diagonal + (row + column == 2));
    int in_row = ++counts->rows[row];
    int in_column = ++counts->columns[column];
    return in_row == 3 || in_column == 3 || counts->diagonal == 3 || counts->anti_diagonal == 3;
}

EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    Counts3x3 counts = {0};
    bool won = false;
    FOR_EACH_CELL (cell, marks)
        won |= play_3x3(tables, &counts, cell);
    return won;
}

typedef struct {
    uint8_t on_line[LINES_PER_BOARD];
} Counts;

typedef struct {
    Lines lines;
    int k;
} CounterTables;

EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    const CounterTables *board = tables;
    const uint8_t *lines = board->lines.through[cell].lines;
    uint8_t *on_line = state;
    int k = board->k;
    bool won = false;
    for (int i = board->lines.through[cell].count; i-- > 0;)
        won |= ++on_line[lines[i]] == k;
    return won;
}

EVERYPLY_INLINE bool has_line(const void *tables, Marks marks)
{
    Counts counts = {{0}};
    FOR_EACH_CELL (cell, marks)
        if (play(tables, &counts, cell))
            return true;
    return false;
}

EVERYPLY_REPLAY(replay_3x3, Counts3x3, everyply_no_start, play_3x3)
EVERYPLY_WINS(wins_3x3, has_line_3x3)
EVERYPLY_REPLAY(replay, Counts, everyply_no_start, play)
EVERYPLY_WINS(wins, has_line)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    if (is_tictactoe(host)) {
        detector->state_size = sizeof(Counts3x3);
        detector->play = play_3x3;
        detector->replay = replay_3x3;
        detector->wins = wins_3x3;
        return NULL;
    }
    CounterTables *tables = host->allocate(host, sizeof *tables);
    if (!tables)
        return NO_MEMORY;
    lines_find(host, &tables->lines);
    tables->k = host->k;
    detector->tables = tables;
    detector->state_size = (size_t)tables->lines.count;
    detector->play = play;
    detector->replay = replay;
    detector->wins = wins;
    return NULL;
}

const everyply_strategy strategy_counters = {
    .size = sizeof(everyply_strategy),
    .name = "counters",
    .summary = "a count per line, raised by each move",
    .prepare = prepare,
};
