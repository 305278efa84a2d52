/* Every subset of a line-free set is line-free, so its marks may be played in any order. Let the
 * player who moved last have w marks and the other l, with no line. Then
 *
 *     w! l!          sequences reach the position if the last player has no line either, and
 *     c (w-1)! l!    if they have, where c of their marks lie on all of their lines.
 *
 * It remains to count, for each set of the last player's, the line-free sets of l among the other
 * cells. A subset-sum transform does that for all sets at once. To keep its table small it is done
 * over the low cells only, once for each l and each choice of free high cells: one unit of work.
 */
#include "enumerate/census.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "enumerate/oracle.h"
#include "enumerate/parallel.h"

enum { MOST_LOW_CELLS = 18, MOST_JOBS = 16 };

typedef struct {
    int cells, low_cells;
    uint64_t *line_free; /* a bit per set */
    uint32_t *tables;    /* one per worker, with an entry per set of low cells */

    /* By ply: the positions without a line, those with one, and the sum of c over the latter. */
    _Atomic uint64_t open[MAX_SOLVED_CELLS + 1], won[MAX_SOLVED_CELLS + 1];
    _Atomic uint64_t winning_moves[MAX_SOLVED_CELLS + 1];
} Census;

static bool is_line_free(const Census *census, Marks marks)
{
    return census->line_free[marks / 64] >> marks % 64 & 1;
}

static bool find_line_free_sets(Census *census, const Game *game, Error *error)
{
    Marks sets = MAX(cell_bit(census->cells), ORACLE_BLOCK);
    census->line_free = allocate(sets / 64, sizeof *census->line_free, error);
    Oracle *oracle = census->line_free ? oracle_for(game, error) : NULL;
    if (!oracle)
        return false;
    for (Marks first = 0; first < sets; first += ORACLE_BLOCK) {
        uint8_t won[ORACLE_BLOCK];
        oracle_block(oracle, first, won);
        for (Marks i = 0; i < ORACLE_BLOCK; i++)
            census->line_free[(first + i) / 64] |= (uint64_t)!won[i] << i % 64;
    }
    free(oracle);
    return true;
}

/* Sets table[low] to the number of line-free sets of `size` cells within `high` and `low`. */
static void count_within(const Census *census, int size, Marks high, uint32_t *table)
{
    Marks lows = cell_bit(census->low_cells);
    memset(table, 0, lows * sizeof *table);
    Marks part = 0;
    do {
        int rest = size - mark_count(part);
        if (rest >= 0)
            for (Marks low = first_of_size(rest); low < lows; low = next_of_size(low))
                table[low] += is_line_free(census, part | low);
    } while ((part = next_subset(part, high)));

    for (Marks bit = 1; bit < lows; bit *= 2)
        for (uint32_t *without = table; without < table + lows; without += 2 * bit)
            for (Marks i = 0; i < bit; i++)
                without[bit + i] += without[i];
}

/* Adds the positions in which the last player has `size` marks, `high` among them. */
static void add_positions(Census *census, int ply, int size, Marks high, const uint32_t *table)
{
    Marks lows = cell_bit(census->low_cells);
    int rest = size - mark_count(high);
    if (rest < 0 || ply < 1 || ply > census->cells)
        return;
    uint64_t open = 0;
    uint64_t won = 0;
    uint64_t winning_moves = 0;
    for (Marks low = first_of_size(rest); low < lows; low = next_of_size(low)) {
        Marks marks = high | low;
        uint64_t others = table[lows - 1 - low];
        if (is_line_free(census, marks)) {
            open += others;
            continue;
        }
        uint64_t last_marks = 0;
        FOR_EACH_CELL (last, marks)
            last_marks += is_line_free(census, marks & ~cell_bit(last));
        won += last_marks ? others : 0;
        winning_moves += last_marks * others;
    }
    census->open[ply] += open;
    census->won[ply] += won;
    census->winning_moves[ply] += winning_moves;
}

static void count_unit(void *context, uint64_t unit, int worker)
{
    Census *census = context;
    uint64_t sizes = (uint64_t)census->cells / 2 + 1;
    int other = (int)(unit % sizes);
    Marks high = unit / sizes << census->low_cells;
    Marks free_high = cell_bit(census->cells) - cell_bit(census->low_cells) - high;
    uint32_t *table = census->tables + ((size_t)worker << census->low_cells);
    count_within(census, other, free_high, table);
    add_positions(census, 2 * other, other, high, table);
    add_positions(census, 2 * other + 1, other + 1, high, table);
}

uint64_t census_memory(const Game *game, int jobs)
{
    int cells = shape_cells(game->shape);
    return cell_bit(cells) / 8 +
           (MIN((size_t)jobs, MOST_JOBS) * sizeof(uint32_t) << MIN(cells, MOST_LOW_CELLS));
}

bool census_take(const Game *game, int jobs, Ply plies[MAX_SOLVED_CELLS + 1],
                 const Progress *progress, Error *error)
{
    int cells = shape_cells(game->shape);
    Census census = {.cells = cells, .low_cells = MIN(cells, MOST_LOW_CELLS)};
    uint64_t units = (uint64_t)(cells / 2 + 1) << (cells - census.low_cells);
    jobs = MIN(jobs, MOST_JOBS);
    census.tables = allocate((size_t)jobs << census.low_cells, sizeof *census.tables, error);
    bool ok = census.tables && find_line_free_sets(&census, game, error) &&
              parallel_for(jobs, units, count_unit, &census, progress, error);
    free(census.tables);
    free(census.line_free);

    plies[0].positions[OUTCOME_PENDING] = 1;
    for (int ply = 1; ok && ply <= cells; ply++) {
        int own = (ply + 1) / 2;
        Count orders = factorial(own - 1) * factorial(ply / 2);
        Outcome unwon = ply == cells ? OUTCOME_DRAW : OUTCOME_PENDING;
        Outcome won = outcome_of_line(game, (ply - 1) % 2);
        plies[ply].sequences[unwon] = census.open[ply] * orders * (unsigned)own;
        plies[ply].sequences[won] = census.winning_moves[ply] * orders;
        plies[ply].positions[unwon] = census.open[ply];
        plies[ply].positions[won] = census.won[ply];
    }
    return ok;
}
