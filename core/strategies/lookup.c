/* lookup: work out every answer in advance. The marks, read as a number, index a table.
 *
 * Tic-tac-toe needs 512 entries, and each further cell doubles that. Small boards get a byte an
 * entry, which is one read; larger ones get a bit, to keep more of the table in the cache.
 */
#include "core/strategies/lines.h"

enum { MOST_CELLS_IN_BYTES = 16, MOST_CELLS = 25 };

EVERYPLY_INLINE bool byte_entry(const void *tables, Marks marks)
{
    return ((const bool *)tables)[marks];
}

EVERYPLY_INLINE bool bit_entry(const void *tables, Marks marks)
{
    return ((const uint64_t *)tables)[marks / 64] >> marks % 64 & 1;
}

EVERYPLY_INLINE bool play_bytes(const void *tables, void *state, int cell)
{
    return byte_entry(tables, *(Marks *)state |= cell_bit(cell));
}

EVERYPLY_INLINE bool play_bits(const void *tables, void *state, int cell)
{
    return bit_entry(tables, *(Marks *)state |= cell_bit(cell));
}

EVERYPLY_REPLAY(replay_bytes, Marks, everyply_no_start, play_bytes)
EVERYPLY_WINS(wins_bytes, byte_entry)
EVERYPLY_REPLAY(replay_bits, Marks, everyply_no_start, play_bits)
EVERYPLY_WINS(wins_bits, bit_entry)

/* These two set the entry of every set that holds `line`. The next such set is (set + 1) | line. */
static void set_bytes(void *table, Marks entries, Marks line)
{
    for (Marks set = line; set < entries; set = (set + 1) | line)
        ((bool *)table)[set] = true;
}

static void set_bits(void *table, Marks entries, Marks line)
{
    uint64_t bits = 0;
    for (Marks low = line % 64; low < 64; low = (low + 1) | line % 64)
        bits |= (uint64_t)1 << low;
    for (Marks high = line / 64; high < entries / 64; high = (high + 1) | line / 64)
        ((uint64_t *)table)[high] |= bits;
}

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    int cells = host->rows * host->columns;
    if (cells > MOST_CELLS)
        return "a table for more than 25 cells is too large to be worth reading";
    bool in_bytes = cells <= MOST_CELLS_IN_BYTES;
    Marks entries = cell_bit(cells);
    void *table = host->allocate(host, in_bytes ? entries : entries / 8);
    if (!table)
        return NO_MEMORY;

    Lines lines;
    lines_find(host, &lines);
    for (int line = 0; line < lines.count; line++)
        (in_bytes ? set_bytes : set_bits)(table, entries, lines.masks[line]);
    detector->tables = table;
    detector->state_size = sizeof(Marks);
    detector->play = in_bytes ? play_bytes : play_bits;
    detector->replay = in_bytes ? replay_bytes : replay_bits;
    detector->wins = in_bytes ? wins_bytes : wins_bits;
    return NULL;
}

const everyply_strategy strategy_lookup = {
    .size = sizeof(everyply_strategy),
    .name = "lookup",
    .summary = "one read of a table, indexed by the marks",
    .prepare = prepare,
};
