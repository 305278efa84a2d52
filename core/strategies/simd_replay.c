/* simd's `replay`. A game stops at its first line, so only the last mover can have one. Each game
 * is therefore judged once, from that player's marks at its end, and no branch depends on a move.
 *
 * On any board, the marks of a few hundred games are collected and handed to `wins`. Tic-tac-toe
 * also has a form that takes 32 games at a time from their moves to their winners.
 *
 * A vector load covers more than one game. The games for which it would reach outside the input
 * are left to the portable twin.
 */
#include "core/base/list.h"
#include "core/strategies/simd.h"

enum { GAMES_PER_BATCH = 256 };

/* Returns the last mover's marks in one game, on a board of `size` cells. */
typedef Marks MarksReader(const uint8_t *moves, int length, int size);

/* The loop is as long for every game. In a short one, it takes the last move again. */
EVERYPLY_INLINE Marks read_marks(const uint8_t *moves, int length, int size)
{
    if (length == 0)
        return 0;
    int last = length - 1;
    Marks marks = 0;
    for (int ply = 0; ply < size; ply += 2)
        marks |= cell_bit(moves[MIN(ply + (last & 1), last)]);
    return marks;
}

/* Returns the end of the games' moves. */
EVERYPLY_INLINE const uint8_t *replay_with(MarksReader *reader, int size, const SimdTables *tables,
                                           const uint8_t *cells, const uint8_t *lengths,
                                           size_t count, uint8_t *restrict winners)
{
    for (size_t first = 0; first < count; first += GAMES_PER_BATCH) {
        size_t batch = MIN(count - first, GAMES_PER_BATCH);
        Marks marks[GAMES_PER_BATCH];
        for (size_t i = 0; i < batch; cells += lengths[first + i++])
            marks[i] = reader(cells, lengths[first + i], size);
        tables->wins(tables, marks, batch, winners + first);
        for (size_t i = first; i < first + batch; i++)
            winners[i] = (uint8_t)((winners[i] != 0) * (2 - (lengths[i] & 1)));
    }
    return cells;
}

static void replay_portable(const void *tables, const uint8_t *cells, const uint8_t *lengths,
                            size_t count, uint8_t *winners)
{
    const SimdTables *simd = tables;
    replay_with(read_marks, simd->cells, simd, cells, lengths, count, winners);
}

static void replay_3x3_portable(const void *tables, const uint8_t *cells, const uint8_t *lengths,
                                size_t count, uint8_t *winners)
{
    replay_with(read_marks, 9, tables, cells, lengths, count, winners);
}

#if HAVE_AVX2
/* Counts the games from whose start `bytes` can be read without passing the end of the input. */
static size_t games_with_room(const uint8_t *lengths, size_t count, size_t bytes)
{
    for (size_t room = 0; count > 0; count--)
        if ((room += lengths[count - 1]) >= bytes)
            break;
    return count;
}

/* Each word holds one of the mover's cells in its low byte. A shift by 64 or more gives 0, so
 * setting every bit of the words past the game's end leaves them out. */
TARGET_AVX2 EVERYPLY_INLINE Marks read_marks_avx2(const uint8_t *moves, int length, int size)
{
    const __m256i next_plies =
        _mm256_setr_epi16(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
    int mover = ~length & 1;
    __m256i marks = _mm256_setzero_si256();
    for (int ply = 0; ply < size; ply += 32) {
        __m256i left = _mm256_set1_epi16((short)(length - mover - ply));
        __m256i words = load_vector(moves + mover + ply) | _mm256_cmpgt_epi16(next_plies, left);
        for (int shift = 0; shift < 64; shift += 16)
            marks |= _mm256_sllv_epi64(_mm256_set1_epi64x(1),
                                       _mm256_srli_epi64(words, shift) & _mm256_set1_epi64x(0xFF));
    }
    __m128i half = _mm256_castsi256_si128(marks) | _mm256_extracti128_si256(marks, 1);
    return (Marks)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

TARGET_AVX2 static void replay_avx2(const void *tables, const uint8_t *cells,
                                    const uint8_t *lengths, size_t count, uint8_t *winners)
{
    const SimdTables *simd = tables;
    size_t done = games_with_room(lengths, count, 1 + MAX_CELLS);
    cells = simd->cells <= 32
                ? replay_with(read_marks_avx2, 32, simd, cells, lengths, done, winners)
                : replay_with(read_marks_avx2, MAX_CELLS, simd, cells, lengths, done, winners);
    replay_portable(tables, cells, lengths + done, count - done, winners + done);
}

/* One load, across the boundary between two games, brings eight moves of each. They are numbered
 * outwards from the boundary, so the first game of a pair is read backwards:
 *
 *     . 7 6 5 4 3 2 1 0 | 0 1 2 3 4 5 6 7 .
 *
 * Sixteen pairs are transposed, so that moves[n] holds move n of all 32 games, in their order.
 * Returns the end of those games' moves. */
TARGET_AVX2 EVERYPLY_INLINE const uint8_t *load_moves(const uint8_t *cells, const uint8_t *lengths,
                                                      __m256i moves[8])
{
    const __m256i outwards = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(7, 8, 6, 9, 5, 10, 4, 11, 3, 12, 2, 13, 1, 14, 0, 15));
    __m128i sums = _mm_sad_epu8(_mm_loadu_si128((const __m128i *)lengths), _mm_setzero_si128());
    const uint8_t *upper = cells + _mm_cvtsi128_si64(sums) + _mm_extract_epi64(sums, 1);
    for (size_t pair = 0; pair < 8; pair++) {
        cells += lengths[2 * pair];
        upper += lengths[2 * pair + 16];
        moves[pair] = _mm256_shuffle_epi8(
            _mm256_loadu2_m128i((const __m128i *)(upper - 8), (const __m128i *)(cells - 8)),
            outwards);
        cells += lengths[2 * pair + 1];
        upper += lengths[2 * pair + 17];
    }
    for (int round = 0; round < 3; round++) {
        __m256i mixed[8];
        for (size_t i = 0; i < 4; i++) {
            mixed[2 * i] = _mm256_unpacklo_epi16(moves[i], moves[i + 4]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi16(moves[i], moves[i + 4]);
        }
        for (size_t i = 0; i < 8; i++)
            moves[i] = mixed[i];
    }
    return upper;
}

/* Up to eight moves, the last mover has four marks at most, and wins if three share a line. After
 * nine, X holds every cell that O does not, and wins if O's four marks miss a line. */
TARGET_AVX2 EVERYPLY_INLINE __m256i find_winners(const __m256i moves[8], __m256i lengths)
{
    /* A cell has a bit for each line through it: three rows, three columns and two diagonals. */
    static const uint8_t lines_through[16] = {0111, 0021, 0241, 0012, 0322, 0042, 0214, 0024, 0144};
    static const uint8_t last_mover[16] = {[5] = 1, 2, 1, 2, 1}; /* if a line is possible */
    const __m256i zero = _mm256_setzero_si256();
    __m256i full = _mm256_cmpeq_epi8(lengths, _mm256_set1_epi8(9));

    /* The top bit says whether the four marks are the odd moves. They are O's on a full board, and
     * in a game of even length that is read forwards. */
    __m256i odd =
        full | _mm256_andnot_si256(_mm256_slli_epi16(lengths, 7), _mm256_set1_epi16(INT16_MIN));
    __m256i lines[4];
    for (size_t i = 0; i < 4; i++)
        lines[i] = look_up(lines_through, _mm256_blendv_epi8(moves[2 * i], moves[2 * i + 1], odd));
    lines[3] &= _mm256_cmpgt_epi8(lengths, _mm256_set1_epi8(6));

    __m256i first = lines[0] | lines[1];
    __m256i second = lines[2] | lines[3];
    __m256i won = (lines[0] & lines[1] & second) | (lines[2] & lines[3] & first) |
                  _mm256_andnot_si256(first | second, full);
    return _mm256_andnot_si256(_mm256_cmpeq_epi8(won, zero), look_up(last_mover, lengths));
}

TARGET_AVX2 static void replay_3x3_avx2(const void *tables, const uint8_t *cells,
                                        const uint8_t *lengths, size_t count, uint8_t *winners)
{
    size_t done = 0;
    size_t skipped = 0;
    while (done < count && skipped + lengths[done] < 8)
        skipped += lengths[done++];
    if (done > 0)
        replay_3x3_portable(tables, cells, lengths, done, winners);
    cells += skipped;
    for (size_t end = games_with_room(lengths, count, 8); done + 32 <= end; done += 32) {
        __m256i moves[8];
        cells = load_moves(cells, lengths + done, moves);
        _mm256_storeu_si256((__m256i *)(winners + done),
                            find_winners(moves, load_vector(lengths + done)));
    }
    replay_3x3_portable(tables, cells, lengths + done, count - done, winners + done);
}
#endif

void simd_choose_replay(const everyply_host *host, everyply_detector *detector)
{
    detector->replay = is_tictactoe(host) ? replay_3x3_portable : replay_portable;
#if HAVE_AVX2
    if (host->cpu & EVERYPLY_CPU_AVX2)
        detector->replay = is_tictactoe(host) ? replay_3x3_avx2 : replay_avx2;
#endif
}
