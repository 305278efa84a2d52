/* prime: give each cell a prime, and keep the product of a player's cells. Factorisation is
 * unique, so the player holds a line exactly when the line's product divides theirs.
 *
 *      2  3  5      rows        30, 1001, 7429
 *      7 11 13      columns     238, 627, 1495
 *     17 19 23      diagonals   506, 935
 */
#include "core/base/count.h"
#include "core/strategies/lines.h"

static const uint8_t primes[] = {2,  3,  5,  7,  11, 13, 17, 19, 23, 29, 31, 37, 41,
                                 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101};

/* The divisors are constants, so the compiler multiplies instead of dividing. */
EVERYPLY_INLINE bool divisible_3x3(uint32_t product)
{
    return product % 30 == 0 || product % 1001 == 0 || product % 7429 == 0 || product % 238 == 0 ||
           product % 627 == 0 || product % 1495 == 0 || product % 506 == 0 || product % 935 == 0;
}

EVERYPLY_INLINE void start_3x3(const void *tables, void *state)
{
    (void)tables;
    *(uint32_t *)state = 1;
}

EVERYPLY_INLINE bool play_3x3(const void *tables, void *state, int cell)
{
    (void)tables;
    return divisible_3x3(*(uint32_t *)state *= primes[cell]);
}

EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    (void)tables;
    uint32_t product = 1;
    for (int cell = 0; cell < 9; cell++)
        product *= 1 + (uint32_t)has_cell(marks, cell) * (primes[cell] - 1U); /* no branch */
    return divisible_3x3(product);
}

/* Other boards take 128 bits, and the compiler's trick is done by hand. An odd d has an inverse
 * modulo 2^128, and multiplying by it maps the multiples of d, and nothing else, onto
 * 0 .. (2^128 - 1) / d. So these boards use the odd primes, of which 25 fit in a product. */
typedef Count Product;
enum { MOST_CELLS = 25 };

typedef struct {
    Product inverse, most;
} Divisor;

typedef struct {
    Lines lines;
    Divisor divisors[LINES_PER_BOARD];
} PrimeTables;

EVERYPLY_INLINE Product product_of(Marks marks)
{
    Product product = 1;
    FOR_EACH_CELL (cell, marks)
        product *= primes[1 + cell];
    return product;
}

static Divisor divisor_of(Product odd)
{
    Product inverse = odd;
    while (odd * inverse != 1)
        inverse *= 2 - odd * inverse; /* Newton's method doubles the number of right bits */
    return (Divisor){.inverse = inverse, .most = ~(Product)0 / odd};
}

EVERYPLY_INLINE bool divides(const Divisor *divisor, Product product)
{
    return product * divisor->inverse <= divisor->most;
}

EVERYPLY_INLINE void start(const void *tables, void *state)
{
    (void)tables;
    *(Product *)state = 1;
}

EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    const PrimeTables *board = tables;
    Product product = *(Product *)state *= primes[1 + cell];
    for (int i = 0; i < board->lines.through[cell].count; i++)
        if (divides(&board->divisors[board->lines.through[cell].lines[i]], product))
            return true;
    return false;
}

EVERYPLY_INLINE bool has_line(const void *tables, Marks marks)
{
    const PrimeTables *board = tables;
    Product product = product_of(marks);
    for (int line = 0; line < board->lines.count; line++)
        if (divides(&board->divisors[line], product))
            return true;
    return false;
}

EVERYPLY_REPLAY(replay_3x3, uint32_t, start_3x3, play_3x3)
EVERYPLY_WINS(wins_3x3, has_line_3x3)
EVERYPLY_REPLAY(replay, Product, start, play)
EVERYPLY_WINS(wins, has_line)

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    if (is_tictactoe(host)) {
        detector->state_size = sizeof(uint32_t);
        detector->start = start_3x3;
        detector->play = play_3x3;
        detector->replay = replay_3x3;
        detector->wins = wins_3x3;
        return NULL;
    }
    if (host->rows * host->columns > MOST_CELLS)
        return "the product of more than 25 cells' primes overflows 128 bits";
    PrimeTables *tables = host->allocate(host, sizeof *tables);
    if (!tables)
        return NO_MEMORY;
    lines_find(host, &tables->lines);
    for (int line = 0; line < tables->lines.count; line++)
        tables->divisors[line] = divisor_of(product_of(tables->lines.masks[line]));
    detector->tables = tables;
    detector->state_size = sizeof(Product);
    detector->start = start;
    detector->play = play;
    detector->replay = replay;
    detector->wins = wins;
    return NULL;
}

const everyply_strategy strategy_prime = {
    .size = sizeof(everyply_strategy),
    .name = "prime",
    .summary = "a prime per cell; a line's product divides the winner's",
    .prepare = prepare,
};
