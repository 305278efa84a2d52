/* simd: many positions per instruction, so there is a batch form and no `play`.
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
#include "core/strategies/lines.h"
#include "core/strategies/narrow.h"

typedef struct {
    uint8_t before[16], after[16];
} Halves;

enum { CENTRE = 1 << 4 };

static const Halves *halves_plan(const everyply_host *host)
{
    /* In octal, a digit is a row. */
    static const unsigned lines[8] = {0070, 0222, 0421, 0124, 0444, 0111, 0007, 0700};
    enum { ANTI_DIAGONAL = 1 << 3, RIGHT_COLUMN = 1 << 4 };

    Halves *halves = host->allocate(host, sizeof *halves);
    if (!halves)
        return NULL;
    for (unsigned held = 0; held < 16; held++) {
        for (int line = 0; line < 8; line++) {
            if ((lines[line] & 15 & ~held) == 0)
                halves->before[held] |= (uint8_t)(1 << line);
            if ((lines[line] >> 5 & ~held) == 0)
                halves->after[held] |= (uint8_t)(1 << line);
        }
        /* The right column alone would be 16, and not more. It borrows the bit of the
         * anti-diagonal, which asks for the same cell before the centre. */
        if (halves->after[held] & RIGHT_COLUMN)
            halves->after[held] |= ANTI_DIAGONAL;
    }
    return halves;
}

EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    const Halves *halves = tables;
    return (halves->before[marks & 15] & halves->after[marks >> 5]) > (~marks & CENTRE);
}

EVERYPLY_INLINE bool has_line(const void *tables, Marks marks)
{
    const Runs *runs = tables;
    return runs_find(runs, marks, runs->steps);
}

EVERYPLY_WINS(wins_3x3_portable, has_line_3x3)
EVERYPLY_WINS(wins_portable, has_line)

#if HAVE_AVX2
TARGET_AVX2 EVERYPLY_INLINE __m256i look_up(const uint8_t table[16], __m256i indices)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)),
                               indices);
}

TARGET_AVX2 static void wins_3x3_avx2(const void *restrict tables, const Marks *marks, size_t count,
                                      uint8_t *restrict won)
{
    const Halves *halves = tables;
    const __m256i up_to_centre = _mm256_set1_epi16(CENTRE | 15);
#pragma GCC unroll 4
    for (; count >= 32; count -= 32, marks += 32, won += 32) {
        __m256i first = load_words(marks);
        __m256i second = load_words(marks + 16);
        __m256i a = _mm256_packus_epi16(first & up_to_centre, second & up_to_centre);
        __m256i b = _mm256_packus_epi16(_mm256_srli_epi16(first, 5), _mm256_srli_epi16(second, 5));

        /* The shuffle ignores the centre's bit in `a`. */
        __m256i lines = look_up(halves->before, a) & look_up(halves->after, b);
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

TARGET_AVX2 EVERYPLY_INLINE void find_all(const Runs *restrict runs, const Marks *marks,
                                          size_t count, uint8_t *restrict won, int steps)
{
    for (; count >= 32; count -= 32, marks += 32, won += 32) {
        __m256i found = _mm256_packs_epi16(find_sixteen(runs, marks, steps),
                                           find_sixteen(runs, marks + 16, steps));
        store_in_order(won, found, PLACES_AFTER_PACKING);
    }
    wins_portable(runs, marks, count, won);
}

TARGET_AVX2 static void wins_avx2(const void *tables, const Marks *marks, size_t count,
                                  uint8_t *won)
{
    const Runs *runs = tables;
    if (runs->steps <= 2)
        find_all(runs, marks, count, won, 2);
    else if (runs->steps == 3)
        find_all(runs, marks, count, won, 3);
    else
        find_all(runs, marks, count, won, MOST_RUN_STEPS);
}
#endif

static const char *prepare(const everyply_host *host, everyply_detector *detector)
{
    bool small = is_tictactoe(host);
    detector->tables = small ? (const void *)halves_plan(host) : runs_plan(host);
    detector->wins = small ? wins_3x3_portable : wins_portable;
#if HAVE_AVX2
    if (host->cpu & EVERYPLY_CPU_AVX2)
        detector->wins = small ? wins_3x3_avx2 : wins_avx2;
#endif
    return detector->tables ? NULL : NO_MEMORY;
}

const everyply_strategy strategy_simd = {
    .size = sizeof(everyply_strategy),
    .name = "simd",
    .summary = "many positions per instruction, with AVX2 where there is one",
    .prepare = prepare,
};
