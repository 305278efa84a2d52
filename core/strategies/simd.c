/* simd: many positions per instruction. simd_replay.c does the same for whole games.
 *
 * On 3x3, a byte shuffle is 32 reads of a 16-entry table at once. The four cells before the centre
 * index one table, and the four after it another. Each gives the lines that those cells leave
 * possible, a bit for each of the eight, and a line that both leave possible lacks at most the
 * centre. The lines through the centre have the low four bits, so one comparison settles it:
 *
 *     a a a
 *     a . b      (before[a] & after[b]) > (the centre is held ? 0 : 16)
 *     b b b
 *
 * Other boards use the shifts of lines.h, on four positions at a time. Each AVX2 form has a
 * portable twin, which also finishes what is left of a batch after the last whole vector.
 */
#include "core/strategies/simd.h"

enum { CENTRE = 1 << 4 };

static void plan_halves(SimdTables *simd)
{
    /* In octal, a digit is a row. */
    static const unsigned lines[8] = {0070, 0222, 0421, 0124, 0444, 0111, 0007, 0700};
    enum { ANTI_DIAGONAL = 1 << 3, RIGHT_COLUMN = 1 << 4 };

    for (unsigned held = 0; held < 16; held++) {
        for (int line = 0; line < 8; line++) {
            if ((lines[line] & 15 & ~held) == 0)
                simd->before[held] |= (uint8_t)(1 << line);
            if ((lines[line] >> 5 & ~held) == 0)
                simd->after[held] |= (uint8_t)(1 << line);
        }
        /* The right column alone would be 16, and not more. It borrows the bit of the
         * anti-diagonal, which asks for the same cell before the centre. */
        if (simd->after[held] & RIGHT_COLUMN)
            simd->after[held] |= ANTI_DIAGONAL;
    }
}

EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    const SimdTables *simd = tables;
    return (simd->before[marks & 15] & simd->after[marks >> 5]) > (~marks & CENTRE);
}

EVERYPLY_INLINE bool has_line(const void *tables, Marks marks)
{
    const SimdTables *simd = tables;
    return runs_find(&simd->runs, marks, simd->runs.steps);
}

/* One move leaves nothing to do in parallel, so this is `shift`. It is never timed. */
static bool play(const void *tables, void *state, int cell)
{
    return has_line(tables, *(Marks *)state |= cell_bit(cell));
}

EVERYPLY_WINS(wins_3x3_portable, has_line_3x3)
EVERYPLY_WINS(wins_portable, has_line)

#if HAVE_AVX2
TARGET_AVX2 static void wins_3x3_avx2(const void *restrict tables, const Marks *marks, size_t count,
                                      uint8_t *restrict won)
{
    const SimdTables *simd = tables;
    const __m256i up_to_centre = _mm256_set1_epi16(CENTRE | 15);
#pragma GCC unroll 4
    for (; count >= 32; count -= 32, marks += 32, won += 32) {
        __m256i first = load_words(marks);
        __m256i second = load_words(marks + 16);
        __m256i a = _mm256_packus_epi16(first & up_to_centre, second & up_to_centre);
        __m256i b = _mm256_packus_epi16(_mm256_srli_epi16(first, 5), _mm256_srli_epi16(second, 5));

        /* The shuffle ignores the centre's bit in `a`. */
        __m256i lines = look_up(simd->before, a) & look_up(simd->after, b);
        __m256i bar = _mm256_andnot_si256(a, _mm256_set1_epi8(CENTRE));
        store_in_order(won, _mm256_subs_epu8(lines, bar), PLACES_AFTER_LOAD_WORDS);
    }
    wins_3x3_portable(tables, marks, count, won);
}

/* Does what runs_find does, for four positions at once. */
TARGET_AVX2 EVERYPLY_INLINE __m256i find_four(const Runs *runs, const Marks *marks, int steps)
{
    __m256i found = _mm256_setzero_si256();
    for (int direction = 0; direction < 4; direction++) {
        __m256i run = load_vector(marks);
        for (int step = 0; step < steps; step++)
            run &=
                _mm256_srlv_epi64(run, _mm256_set1_epi64x((int64_t)runs->shifts[direction][step]));
        found |= run & _mm256_set1_epi64x((int64_t)runs->starts[direction]);
    }
    return found;
}

/* Packing saturates, so whatever is not zero stays so. */
TARGET_AVX2 EVERYPLY_INLINE __m256i find_sixteen(const Runs *runs, const Marks *marks, int steps)
{
    return _mm256_packs_epi32(
        _mm256_packs_epi32(find_four(runs, marks, steps), find_four(runs, marks + 4, steps)),
        _mm256_packs_epi32(find_four(runs, marks + 8, steps), find_four(runs, marks + 12, steps)));
}

TARGET_AVX2 EVERYPLY_INLINE void find_all(const SimdTables *restrict simd, const Marks *marks,
                                          size_t count, uint8_t *restrict won, int steps)
{
    const Runs *runs = &simd->runs;
    for (; count >= 32; count -= 32, marks += 32, won += 32) {
        __m256i found = _mm256_packs_epi16(find_sixteen(runs, marks, steps),
                                           find_sixteen(runs, marks + 16, steps));
        store_in_order(won, found, PLACES_AFTER_PACKING);
    }
    wins_portable(simd, marks, count, won);
}

TARGET_AVX2 static void wins_avx2(const void *tables, const Marks *marks, size_t count,
                                  uint8_t *won)
{
    const SimdTables *simd = tables;
    if (simd->runs.steps <= 2)
        find_all(simd, marks, count, won, 2);
    else if (simd->runs.steps == 3)
        find_all(simd, marks, count, won, 3);
    else
        find_all(simd, marks, count, won, MOST_RUN_STEPS);
}
#endif

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    SimdTables *simd = host->allocate(host, sizeof *simd);
    const Runs *runs = runs_plan(host);
    if (!simd || !runs)
        return NO_MEMORY;
    bool small = is_tictactoe(host);
    detector->wins = small ? wins_3x3_portable : wins_portable;
#if HAVE_AVX2
    if (host->cpu & EVERYPLY_CPU_AVX2)
        detector->wins = small ? wins_3x3_avx2 : wins_avx2;
#endif
    *simd =
        (SimdTables){.runs = *runs, .cells = host->rows * host->columns, .wins = detector->wins};
    plan_halves(simd);
    detector->tables = simd;
    detector->state_size = sizeof(Marks);
    detector->play = play;
    simd_choose_replay(host, detector);
    return NULL;
}

const everyply_strategy strategy_simd = {
    .size = sizeof(everyply_strategy),
    .name = "simd",
    .summary = "many games or positions at once, with AVX2 where there is one",
    .prepare = prepare,
};
