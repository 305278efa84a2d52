#include "bench/internal.h"

#include "core/records.h"
#include "core/strategies/narrow.h"

/* The contract asks for a `play` beside `replay`, but it is never called. */
static bool play(const void *tables, void *state, int cell)
{
    (void)tables;
    (void)state;
    (void)cell;
    return false;
}

/* Finds each game and copies one of its moves, with no loop over them. One read takes the last move
 * of a game and the first of the next. One multiplication sums the lengths of four such pairs, a
 * pair to each 16 bits, so that no game waits for the one before it. */
static void replay(const void *tables, const uint8_t *cells, const uint8_t *lengths, size_t count,
                   uint8_t *winners)
{
    (void)tables;
    const uint64_t ones = 0x0001000100010001;
    for (; count >= 8; count -= 8, lengths += 8, winners += 8) {
        uint64_t eight;
        memcpy(&eight, lengths, sizeof eight);
        uint64_t seconds = eight >> 8 & 0xFF * ones;
        uint64_t ends = ((eight & 0xFF * ones) + seconds) * ones;
        for (size_t pair = 0; pair < 4; pair++)
            memcpy(winners + 2 * pair, cells + (uint16_t)((ends - seconds) >> 16 * pair) - 1, 2);
        cells += ends >> 48;
    }
    for (size_t i = 0; i < count; cells += lengths[i++])
        winners[i] = *cells;
}

static void narrow(const void *tables, const uint64_t *restrict marks, size_t count,
                   uint8_t *restrict won)
{
    (void)tables;
    for (size_t i = 0; i < count; i++)
        won[i] = (uint8_t)marks[i];
}

#if HAVE_AVX2
TARGET_AVX2 static void narrow_avx2(const void *tables, const uint64_t *marks, size_t count,
                                    uint8_t *won)
{
#pragma GCC unroll 4
    for (; count >= 32; count -= 32, marks += 32, won += 32)
        store_in_order(won, _mm256_packs_epi16(load_words(marks), load_words(marks + 16)),
                       PLACES_AFTER_LOAD_WORDS);
    narrow(tables, marks, count, won);
}
#endif

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    (void)host;
    detector->state_size = 1;
    detector->play = play;
    detector->replay = replay;
    detector->wins = narrow;
#if HAVE_AVX2
    if (host->cpu & EVERYPLY_CPU_AVX2)
        detector->wins = narrow_avx2;
#endif
    return NULL;
}

const everyply_strategy floor_strategy = {
    .size = sizeof(everyply_strategy),
    .name = FLOOR_NAME,
    .prepare = prepare,
};

static inline bool read_pair(Pair take, Pair coins)
{
    (void)take;
    return coins.x == coins.y;
}

DEFINE_COIN_LOOPS(read_pair)

const CoinSolver floor_solver = {.name = FLOOR_NAME, .any = any, .standard = standard};
