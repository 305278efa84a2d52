/* bitmask: a bit per cell, and a mask per line. A player has won when a mask is wholly set.
 *
 *     X X X                 1 1 1
 *     . X .   holds mask    0 0 0    because  (marks & mask) == mask
 *     . . .                 0 0 0
 */
#include "core/strategies/lines.h"

EVERYPLY_INLINE bool holds(Marks marks, Marks mask)
{
    return (marks & mask) == mask;
}

/* In octal a digit is a row, with the top row last. */
EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    (void)tables;
    return holds(marks, 0007) || holds(marks, 0070) || holds(marks, 0700) || holds(marks, 0111) ||
           holds(marks, 0222) || holds(marks, 0444) || holds(marks, 0421) || holds(marks, 0124);
}

EVERYPLY_INLINE bool play_3x3(const void *tables, void *state, int cell)
{
    Marks *marks = state;
    *marks |= cell_bit(cell);
    return has_line_3x3(tables, *marks);
}

EVERYPLY_INLINE bool has_line(const void *tables, Marks marks)
{
    const Lines *lines = tables;
    for (int line = 0; line < lines->count; line++)
        if (holds(marks, lines->masks[line]))
            return true;
    return false;
}

/* A larger board has too many lines to try them all: only those through the cell can be new. */
EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    const Lines *lines = tables;
    Marks marks = *(Marks *)state |= cell_bit(cell);
    for (int i = 0; i < lines->through[cell].count; i++)
        if (holds(marks, lines->masks[lines->through[cell].lines[i]]))
            return true;
    return false;
}

EVERYPLY_REPLAY(replay_3x3, Marks, everyply_no_start, play_3x3)
EVERYPLY_WINS(wins_3x3, has_line_3x3)
EVERYPLY_REPLAY(replay, Marks, everyply_no_start, play)
EVERYPLY_WINS(wins, has_line)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    detector->state_size = sizeof(Marks);
    if (is_tictactoe(host)) {
        detector->play = play_3x3;
        detector->replay = replay_3x3;
        detector->wins = wins_3x3;
        return NULL;
    }
    Lines *lines = host->allocate(host, sizeof *lines);
    if (!lines)
        return NO_MEMORY;
    lines_find(host, lines);
    detector->tables = lines;
    detector->play = play;
    detector->replay = replay;
    detector->wins = wins;
    return NULL;
}

const everyply_strategy strategy_bitmask = {
    .size = sizeof(everyply_strategy),
    .name = "bitmask",
    .summary = "a bit per cell; a win is a line's mask wholly set",
    .prepare = prepare,
};
