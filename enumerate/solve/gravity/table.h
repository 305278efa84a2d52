/* What has been proved of the scores of positions. Threads share it. An entry holds its whole key,
 * so a match is never a coincidence. */
#pragma once

#include <limits.h>
#include <stdalign.h>
#include <stdatomic.h>

#include "enumerate/solve/gravity/grid.h"

typedef enum { NO, YES, UNKNOWN } Answer;

enum { BUCKET_ENTRIES = 3 };

typedef struct {
    alignas(4) int8_t least;
    int8_t most;
    uint8_t empty; /* the rest of the key */
    uint8_t work;  /* the logarithm of the nodes that the proof took */
} Proof;

/* A bucket is one cache line. A writer makes `version` odd, and then even again, so a reader can
 * tell that it read during a write. Neither waits: to miss a proof or drop one only costs time. */
typedef struct {
    _Atomic Bits own[BUCKET_ENTRIES], other[BUCKET_ENTRIES];
    _Atomic Proof proofs[BUCKET_ENTRIES];
    _Atomic uint32_t version;
} Bucket;

typedef struct {
    Bucket *buckets;
    int index_bits,
        most_bits; /* It uses 2 to the power of the first, and has room for the second. */
} Table;

/* Doubles the part in use. No other thread may use the table meanwhile. */
void table_grow(Table *table);

/* Empties it, and gives it a size that is at most this. */
void table_clear(Table *table, int index_bits);

typedef struct {
    Bits own, other;
    int empty;
    Bucket *bucket;
} Key;

/* Also starts to fetch the bucket from memory. */
static inline Key table_key(const Table *table, Bits own, Bits other, int empty)
{
    uint64_t hash = own * 0x9E3779B97F4A7C15U + other * 0xD6E8FEB86659FD93U +
                    (uint64_t)empty * 0xC2B2AE3D27D4EB4FU;
    Bucket *bucket = &table->buckets[hash >> (64 - table->index_bits)];
    __builtin_prefetch(bucket);
    return (Key){own, other, empty, bucket};
}

#define READ(member) atomic_load_explicit(&(member), memory_order_relaxed)
#define WRITE(member, value) atomic_store_explicit(&(member), value, memory_order_relaxed)

/* Returns the key's place in its bucket, or -1. */
static inline int table_find(const Key *key)
{
    int place = -1;
    for (int i = 0; i < BUCKET_ENTRIES; i++)
        if (!((READ(key->bucket->own[i]) ^ key->own) | (READ(key->bucket->other[i]) ^ key->other)))
            place = i;
    return place;
}

/* Whether the position is proved to score at least `target`. */
static inline Answer table_answer(const Key *key, int target)
{
    uint32_t version = atomic_load_explicit(&key->bucket->version, memory_order_acquire);
    int place = table_find(key);
    if (place < 0)
        return UNKNOWN;
    Proof proof = READ(key->bucket->proofs[place]);
    atomic_thread_fence(memory_order_acquire);
    if (version % 2 || READ(key->bucket->version) != version || proof.empty != key->empty)
        return UNKNOWN;
    if (proof.least >= target)
        return YES;
    return proof.most < target ? NO : UNKNOWN;
}

/* Adds to what is known of a position. A new one takes the place of the one that took least work.
 */
static inline void table_add(const Key *key, Proof proof)
{
    Bucket *bucket = key->bucket;
    uint32_t version = READ(bucket->version) & ~1U;
    if (!atomic_compare_exchange_strong(&bucket->version, &version, version + 1))
        return;
    atomic_thread_fence(memory_order_release);
    int place = table_find(key);
    if (place >= 0) {
        Proof old = READ(bucket->proofs[place]);
        if (old.empty == proof.empty)
            proof = (Proof){MAX(old.least, proof.least), MIN(old.most, proof.most), proof.empty,
                            MAX(old.work, proof.work)};
    } else {
        int least_work = INT_MAX;
        for (int i = 0; i < BUCKET_ENTRIES; i++) {
            Proof old = READ(bucket->proofs[i]);
            place = old.work < least_work ? i : place;
            least_work = MIN(least_work, old.work);
        }
    }
    WRITE(bucket->own[place], key->own);
    WRITE(bucket->other[place], key->other);
    WRITE(bucket->proofs[place], proof);
    atomic_store_explicit(&bucket->version, version + 2, memory_order_release);
}

static inline void table_record(const Key *key, int target, Answer answer, uint64_t nodes)
{
    table_add(key, (Proof){.least = (int8_t)(answer == YES ? target : INT8_MIN),
                           .most = (int8_t)(answer == YES ? INT8_MAX : target - 1),
                           .empty = (uint8_t)key->empty,
                           .work = (uint8_t)(64 - __builtin_clzll(nodes))});
}
