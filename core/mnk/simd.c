/* simd: many positions per instruction, so there is a batch form and no `play`.
 *
 * On 3x3, a byte shuffle is 32 reads of a 16-entry table at once. Split the marks into pieces of
 * four bits. Each piece indexes a table of the lines that it leaves possible, a bit for each of
 * the eight; a line that all three pieces leave possible is complete.
 *
 *     a a a      possible_a[a] & possible_b[b] & possible_c[c] != 0
 *     a b b
 *     b b c
 *
 * Other boards use the shifts of runs.h, on four positions at a time. Each AVX2 form has a
 * portable twin, which also finishes what is left of a batch after the last whole vector.
 */
#include "core/mnk/narrow.h"
#include "core/mnk/runs.h"

typedef struct {
    uint8_t possible[3][16];
} Pieces;

static const Pieces *pieces_plan(const everyply_host *host)
{
    Pieces *pieces = host->allocate(host, sizeof *pieces);
    if (!pieces)
        return NULL;
    Lines lines;
    lines_find(host, &lines);
    for (int piece = 0; piece < 3; piece++)
        for (Marks held = 0; held < 16; held++)
            for (int line = 0; line < lines.count; line++)
                if ((lines.masks[line] >> 4 * piece & 15 & ~held) == 0)
                    pieces->possible[piece][held] |= (uint8_t)(1 << line);
    return pieces;
}

EVERYPLY_INLINE bool has_line_3x3(const void *tables, Marks marks)
{
    const Pieces *pieces = tables;
    return pieces->possible[0][marks & 15] & pieces->possible[1][marks >> 4 & 15] &
           pieces->possible[2][marks >> 8];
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
    const Pieces *pieces = tables;
    const __m256i piece = _mm256_set1_epi16(15);
    const __m256i without_c = _mm256_set1_epi8((char)pieces->possible[2][0]);
#pragma GCC unroll 4
    for (; count >= 32; count -= 32, marks += 32, won += 32) {
        __m256i first = load_words(marks);
        __m256i second = load_words(marks + 16);
        __m256i a = _mm256_packus_epi16(first & piece, second & piece);
        __m256i bc = _mm256_packus_epi16(_mm256_srli_epi16(first, 4), _mm256_srli_epi16(second, 4));

        /* The shuffle ignores c in its index. Being one cell, c needs a comparison, not a table. */
        __m256i lines = look_up(pieces->possible[0], a) & look_up(pieces->possible[1], bc) &
                        (_mm256_cmpgt_epi8(bc, _mm256_set1_epi8(15)) | without_c);
        store_in_order(won, lines, PLACES_AFTER_LOAD_WORDS);
    }
    wins_3x3_portable(tables, marks, count, won);
}

/* runs_find on four positions. */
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
    detector->tables = small ? (const void *)pieces_plan(host) : runs_plan(host);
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
