/* Seeded random numbers that are the same on every machine: the SplitMix64 generator. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* One of the many unrelated generators that a seed gives. */
static inline Random random_stream(uint64_t seed, uint64_t stream)
{
    Random mixer = {seed};
    mixer.state = random_next(&mixer) ^ stream;
    return (Random){random_next(&mixer)};
}

/* Returns a number from 0 to `bound` - 1. For the bounds used here the bias is below 2^-40. */
static inline uint64_t random_below(Random *random, uint64_t bound)
{
    return random_next(random) % bound;
}

/* Puts `count` items of `size` bytes in a random order, by the method of Fisher and Yates. */
static inline void random_shuffle(Random *random, void *items, size_t count, size_t size)
{
    for (size_t left = count; left > 1; left--) {
        char *last = (char *)items + (left - 1) * size;
        char *chosen = (char *)items + random_below(random, left) * size;
        for (size_t i = 0; i < size; i++) {
            char byte = last[i];
            last[i] = chosen[i];
            chosen[i] = byte;
        }
    }
}
