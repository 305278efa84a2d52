/* With one take, the value is the parity of the number of turns. With more it is read from a table,
 * which grows as needed. Two facts keep that small:
 *
 * - If every take uses one coin, that bounds the number of turns, and more of the other coin than
 *   those turns could use makes no difference.
 * - If takes use one coin only, a value depends on just the few before it. Once such a run of
 *   values has come twice, all that follows repeats. */
#include "enumerate/solve/internal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"

/* A step tries one take on one pair. This many take about a second. */
#define QUICK_STEPS 5e8

/* More bytes than any machine has. */
#define ANY_MEMORY 0x1p50

enum { PERIOD_SEARCH = 1 << 22, STEPS_PER_REPORT = 1 << 22 };

typedef struct {
    uint64_t of[2];
} Coins;

static Coins coins_of(Pair take)
{
    return (Coins){{take.x, take.y}};
}

bool grundy_open(GrundyTable *grundy, const Game *game, bool deep, Allowance allowance,
                 Error *error)
{
    *grundy =
        (GrundyTable){.deep = deep, .allowance = allowance, .least = {UINT64_MAX, UINT64_MAX}};
    if (!takes_derive(game, &grundy->takes, error))
        return false;
    FOR_EACH (take, &grundy->takes) {
        for (int coin = 0; coin < 2; coin++) {
            grundy->least[coin] = MIN(grundy->least[coin], coins_of(*take).of[coin]);
            grundy->most[coin] = MAX(grundy->most[coin], coins_of(*take).of[coin]);
        }
    }
    grundy->winning = allocate(grundy->takes.count, sizeof *grundy->winning, error);
    return grundy->winning;
}

void grundy_close(GrundyTable *grundy)
{
    free(grundy->takes.items);
    free(grundy->winning);
    free(grundy->table);
    *grundy = (GrundyTable){0};
}

static Grundy *entry(const GrundyTable *grundy, uint64_t x, uint64_t y)
{
    return &grundy->table[x * grundy->size[1] + y];
}

/* Replaces the table with one that ends at `last`. */
static bool tabulate(GrundyTable *grundy, Coins last, const Progress *progress, Error *error)
{
    uint64_t *size = grundy->size;
    uint64_t count = (last.of[0] + 1) * (last.of[1] + 1);
    uint64_t seen[MAX_TAKES + 1] = {0}; /* the last pair, from 1, that had a value one take away */
    uint64_t pair = 0;
    uint64_t next_report = 0;
    free(grundy->table);
    grundy->table = allocate(count, sizeof *grundy->table, error);
    bool ok = grundy->table;
    size[1] = last.of[1] + 1;
    for (uint64_t x = 0; ok && x <= last.of[0]; x++) {
        for (uint64_t y = 0; ok && y <= last.of[1]; y++) {
            if (pair++ == next_report) {
                next_report += STEPS_PER_REPORT / grundy->takes.count;
                ok = progress_report(progress, (double)pair / (double)count, error);
            }
            FOR_EACH (take, &grundy->takes)
                if (take->x <= x && take->y <= y)
                    seen[*entry(grundy, x - take->x, y - take->y)] = pair;
            Grundy value = 0;
            while (seen[value] == pair)
                value++;
            *entry(grundy, x, y) = value;
        }
    }
    size[0] = ok ? last.of[0] + 1 : 0;
    return ok;
}

static double pairs_up_to(Coins last)
{
    return ((double)last.of[0] + 1) * ((double)last.of[1] + 1);
}

static bool is_quick(const GrundyTable *grundy, Coins last)
{
    return pairs_up_to(last) * (double)(grundy->takes.count + 2) <= QUICK_STEPS;
}

static bool fits(const GrundyTable *grundy, Coins last)
{
    return pairs_up_to(last) * sizeof(Grundy) <= (double)grundy->allowance.bytes;
}

/* The most turns that the coins can last, or UINT64_MAX if neither coin alone says. */
static uint64_t most_turns(const GrundyTable *grundy, Coins coins)
{
    uint64_t turns = UINT64_MAX;
    for (int coin = 0; coin < 2; coin++)
        if (grundy->least[coin])
            turns = MIN(turns, coins.of[coin] / grundy->least[coin]);
    return turns;
}

/* A pair, often far smaller, from which the game goes the same way. */
static Coins reduce(const GrundyTable *grundy, Coins coins)
{
    uint64_t turns = most_turns(grundy, coins);
    for (int coin = 0; coin < 2; coin++) {
        uint64_t *count = &coins.of[coin];
        uint64_t usable;
        if (!__builtin_mul_overflow(turns, grundy->most[coin], &usable))
            *count = MIN(*count, usable);
        if (grundy->period && *count >= PERIOD_SEARCH)
            *count = PERIOD_SEARCH - grundy->period + (*count - PERIOD_SEARCH) % grundy->period;
    }
    return coins;
}

/* This serves a pair beyond the table, in a game whose takes use only one coin. */
static bool seek_period(GrundyTable *grundy, Coins coins, const Progress *progress, Error *error)
{
    int coin = grundy->most[0] == 0;
    Coins last = {{0, 0}};
    last.of[coin] = PERIOD_SEARCH - 1;
    if (grundy->sought_period || grundy->most[!coin] || coins.of[coin] < PERIOD_SEARCH ||
        !fits(grundy, last))
        return true;
    if (!tabulate(grundy, last, progress, error))
        return false;
    grundy->sought_period = true;

    /* No match can straddle values: their high bytes are 0, and no whole run of them is. */
    const Grundy *run = grundy->table + PERIOD_SEARCH - grundy->most[coin];
    const Grundy *earlier = memmem(grundy->table, (PERIOD_SEARCH - 1) * sizeof *run, run,
                                   grundy->most[coin] * sizeof *run);
    grundy->period = earlier ? (uint64_t)(run - earlier) : 0;
    return true;
}

/* Makes the table hold a pair: if that is cheap, with all that it held and room to spare. */
static bool extend_table(GrundyTable *grundy, Coins coins, const Progress *progress, Error *error)
{
    if (coins.of[0] < grundy->size[0] && coins.of[1] < grundy->size[1])
        return true;
    Coins roomy;
    for (int coin = 0; coin < 2; coin++) {
        uint64_t size = grundy->size[coin];
        roomy.of[coin] = coins.of[coin] < size ? size - 1 : MAX(coins.of[coin], size + size / 2);
    }
    bool cheap =
        fits(grundy, roomy) &&
        (grundy->deep || pairs_up_to(roomy) * (double)grundy->takes.count <= 2 * QUICK_STEPS);
    return tabulate(grundy, cheap ? roomy : coins, progress, error);
}

/* Whether a reduced pair may be tabulated. This depends on it alone, not on earlier pairs. */
static bool is_within_reach(const GrundyTable *grundy, Coins coins, Evaluation *evaluation)
{
    Error why;
    double bytes = pairs_up_to(coins) * sizeof(Grundy);
    if (bytes > ANY_MEMORY)
        TEXT_SET(evaluation->unsolved,
                 "with a choice of takes, this pair is too large to solve, even with --deep");
    else if (!memory_suffices(grundy->allowance, "solving this pair", bytes, &why))
        TEXT_SET(evaluation->unsolved, "%s", why.message);
    else if (!grundy->deep && !is_quick(grundy, coins))
        TEXT_SET(evaluation->unsolved,
                 "this pair is too large to solve at once; --deep will solve it, using %s",
                 bytes_text(bytes).text);
    return !*evaluation->unsolved;
}

static Grundy value_of(const GrundyTable *grundy, Coins coins)
{
    if (grundy->takes.count <= 1)
        return grundy->takes.count && most_turns(grundy, coins) % 2;
    coins = reduce(grundy, coins);
    assert(coins.of[0] < grundy->size[0] && coins.of[1] < grundy->size[1]);
    return *entry(grundy, coins.of[0], coins.of[1]);
}

bool grundy_evaluate(GrundyTable *grundy, const Input *pair, Evaluation *evaluation,
                     const Progress *progress, Error *error)
{
    Coins coins = {{pair->x, pair->y}};
    if (grundy->takes.count > 1) {
        if (!seek_period(grundy, coins, progress, error))
            return false;
        Coins reduced = reduce(grundy, coins);
        if (!is_within_reach(grundy, reduced, evaluation))
            return true;
        if (!extend_table(grundy, reduced, progress, error))
            return false;
        coins = reduced;
    }
    evaluation->grundy = value_of(grundy, coins);
    evaluation->result = evaluation->value = grundy_winner((Grundy)evaluation->grundy);
    evaluation->winning_takes = grundy->winning;
    FOR_EACH (take, &grundy->takes)
        if (take->x <= coins.of[0] && take->y <= coins.of[1] &&
            !value_of(grundy, (Coins){{coins.of[0] - take->x, coins.of[1] - take->y}}))
            grundy->winning[evaluation->winning_take_count++] = *take;
    return true;
}
