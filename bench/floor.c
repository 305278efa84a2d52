#include "bench/internal.h"

#include "core/records.h"
#include "core/strategies/narrow.h"

/* No cell has this number, but the compiler cannot know that, so each move is still read. */
EVERYPLY_INLINE bool play(const void *tables, void *state, int cell)
{
    (void)tables;
    (void)state;
    return cell == UINT8_MAX;
}

EVERYPLY_REPLAY(replay, uint8_t, everyply_no_start, play)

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
