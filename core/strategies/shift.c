/* shift: AND the marks with shifted copies of themselves. A mark survives if the next cells in a
 * direction are marked too, so a few instructions test every line that runs that way.
 *
 *     marks      marks >> 1     marks >> 2     all three
 *     X X X        X X .          X . X          X . .
 *     . X .    &   X . .      &   . . .      =   . . .
 *     . . .        . . .          . . .          . . .
 *
 * lines.h has the general form.
 */
#include "core/strategies/lines.h"

EVERYPLY_INLINE Marks threes(Marks marks, int stride, Marks starts)
{
    return marks & marks >> stride & marks >> 2 * stride & starts;
}

EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    (void)tables;
    return threes(marks, 1, 0111) | threes(marks, 3, 0007) | threes(marks, 4, 0001) |
           threes(marks, 2, 0004);
}

EVERYPLY_INLINE bool has_line_to_4(const void *tables, Marks marks)
{
    return runs_find(tables, marks, 2);
}

EVERYPLY_INLINE bool has_line_to_8(const void *tables, Marks marks)
{
    return runs_find(tables, marks, 3);
}

EVERYPLY_INLINE bool has_line_any(const void *tables, Marks marks)
{
    return runs_find(tables, marks, MOST_RUN_STEPS);
}

/* Defines the functions around one has_line, and use_<form>() to choose them. */
#define DEFINE_FORM(form)                                                                          \
    EVERYPLY_INLINE bool play_##form(const void *tables, void *state, int cell)                    \
    {                                                                                              \
        return has_line_##form(tables, *(Marks *)state |= cell_bit(cell));                         \
    }                                                                                              \
    EVERYPLY_REPLAY(replay_##form, Marks, everyply_no_start, play_##form)                          \
    EVERYPLY_WINS(wins_##form, has_line_##form)                                                    \
    static void use_##form(everyply_detector *detector)                                            \
    {                                                                                              \
        detector->play = play_##form;                                                              \
        detector->replay = replay_##form;                                                          \
        detector->wins = wins_##form;                                                              \
    }

DEFINE_FORM(3x3)
DEFINE_FORM(to_4)
DEFINE_FORM(to_8)
DEFINE_FORM(any)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    detector->tables = runs_plan(host);
    if (!detector->tables)
        return NO_MEMORY;
    detector->state_size = sizeof(Marks);
    if (is_tictactoe(host))
        use_3x3(detector);
    else if (host->k <= 4)
        use_to_4(detector);
    else if (host->k <= 8)
        use_to_8(detector);
    else
        use_any(detector);
    return NULL;
}

const everyply_strategy strategy_shift = {
    .size = sizeof(everyply_strategy),
    .name = "shift",
    .summary = "the marks ANDed with shifted copies of themselves",
    .prepare = prepare,
};
