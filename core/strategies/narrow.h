/* AVX2 steps that turn 32 values of 64 bits into 32 bytes. The packing instructions keep each half
 * of a vector to itself, so the bytes come out shuffled, and are put right as they are stored. */
#pragma once

#include "core/base/cpu.h"

#if HAVE_AVX2
#include <immintrin.h>

#include "everyply/strategy.h"

TARGET_AVX2 EVERYPLY_INLINE __m256i load_vector(const void *bytes)
{
    return _mm256_loadu_si256(bytes);
}

/* Makes 32 reads of a table at once. Of an index below 128, only the low four bits count. */
TARGET_AVX2 EVERYPLY_INLINE __m256i look_up(const uint8_t table[16], __m256i indices)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)),
                               indices);
}

/* Loads eight values below 2^32. Their upper halves are 0, so reading the second four from half a
 * value early drops them into the gaps between the first four, and spares the busy shuffle unit. */
TARGET_AVX2 EVERYPLY_INLINE __m256i load_eight(const uint64_t *values)
{
    return load_vector(values) | load_vector((const uint32_t *)(values + 4) - 1);
}

/* Loads sixteen values below 2^15, as 16-bit words. */
TARGET_AVX2 EVERYPLY_INLINE __m256i load_words(const uint64_t *values)
{
    return _mm256_packs_epi32(load_eight(values), load_eight(values + 8));
}

/* Stores the bytes that packing two vectors of words gave. `places` says where each of the first
 * sixteen lies, once the vector's middle quarters have been swapped. */
TARGET_AVX2 EVERYPLY_INLINE void store_in_order(uint8_t *out, __m256i bytes, __m128i places)
{
    bytes = _mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(3, 1, 2, 0));
    bytes = _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(places));
    _mm256_storeu_si256((__m256i *)out, bytes);
}

#define PLACES_AFTER_LOAD_WORDS _mm_setr_epi8(0, 2, 8, 10, 1, 3, 9, 11, 4, 6, 12, 14, 5, 7, 13, 15)
#define PLACES_AFTER_PACKING _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15)
#endif
