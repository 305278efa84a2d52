/* AVX2 steps that turn 32 values of 64 bits into 32 bytes. The packing instructions keep each
 * half of a vector to itself, so values come out shuffled, and `store_in_order` puts them right. */
#pragma once

#include "core/cpu.h"

#if HAVE_AVX2
#include <immintrin.h>

#include "everyply/strategy.h"

TARGET_AVX2 EVERYPLY_INLINE __m256i load_four(const uint64_t *values)
{
    return _mm256_loadu_si256((const __m256i *)values);
}

/* Sixteen values below 2^15, as 16-bit words. */
TARGET_AVX2 EVERYPLY_INLINE __m256i pack_words(__m256i a, __m256i b, __m256i c, __m256i d)
{
    return _mm256_packs_epi32(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
}

TARGET_AVX2 EVERYPLY_INLINE __m256i load_words(const uint64_t *values)
{
    return pack_words(load_four(values), load_four(values + 4), load_four(values + 8),
                      load_four(values + 12));
}

/* Stores the bytes that packing two vectors of words gave. Each half holds every other pair. */
TARGET_AVX2 EVERYPLY_INLINE void store_in_order(uint8_t *out, __m256i bytes)
{
    const __m256i interleave_pairs = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    bytes = _mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(3, 1, 2, 0));
    _mm256_storeu_si256((__m256i *)out, _mm256_shuffle_epi8(bytes, interleave_pairs));
}
#endif
