/* A hash table of what has been proved. It starts small and doubles as it fills, so that an easy
 * position stays in the cache; at its full size, new entries replace those that took least work. */
#include "enumerate/solve/search/internal.h"

#include <string.h>

#include "core/base/random.h"
#include "core/game/symmetry.h"
#include "enumerate/solve/memory.h"

enum { WAYS = 3, FIRST_SIZE = 1 << 8 };

/* A bucket is one cache line. An entry whose `effort` is 0 is free. */
struct Bucket {
    _Alignas(64) Marks words[WAYS][2];
    struct {
        Bounds bounds;
        uint8_t kind, effort;
    } entries[WAYS];
};

static size_t buckets_within(uint64_t memory)
{
    size_t size = FIRST_SIZE;
    while (2 * size * sizeof(Bucket) + sizeof(Search) <= memory)
        size *= 2;
    return size;
}

bool table_open(ProofTable *table, const Game *game, uint64_t memory, Error *error)
{
    Shape shape = game->shape;
    Symmetries symmetries = symmetries_of(game);
    table->bytes = (shape_cells(shape) + 7) / 8;
    for (int byte = 0; byte < table->bytes; byte++)
        for (Marks bits = 0; bits < 256; bits++)
            for (int index = 0; index < 8; index++)
                table->images[byte][bits][index] = marks_image(
                    &symmetries, index % symmetries.count, bits << 8 * byte & shape_marks(shape));
    table->size = FIRST_SIZE;
    table->most = table->mapped = buckets_within(memory);
    table->buckets = memory_map(table->mapped * sizeof(Bucket), error);
    return table->buckets;
}

void table_close(ProofTable *table)
{
    memory_unmap(table->buckets, table->mapped * sizeof(Bucket));
}

void table_prepare(ProofTable *table, bool afresh, uint64_t memory)
{
    table->most = MIN(table->mapped, buckets_within(memory));
    if (afresh) {
        table->size = FIRST_SIZE;
        table->added = 0;
        memset(table->buckets, 0, table->size * sizeof(Bucket));
    }
}

/* A cell is in both words if it is empty and live, in one if it holds a mark of that side which
 * lies on an open line, and in neither if it no longer matters. That determines the open lines. */
Key table_key(const ProofTable *table, const Node *node, int kind)
{
    Marks first = node->sides[ATTACKER].span | live_cells(node);
    Marks second = node->sides[DEFENDER].span | live_cells(node);
    Marks firsts[8] = {0};
    for (int byte = 0; byte < table->bytes; byte++)
        for (int index = 0; index < 8; index++)
            firsts[index] |= table->images[byte][first >> 8 * byte & 255][index];
    Key key = {{first, UINT64_MAX}, (uint8_t)kind};
    for (int index = 0; index < 8; index++)
        key.words[0] = MIN(key.words[0], firsts[index]);
    for (int index = 0; index < 8; index++) {
        if (firsts[index] != key.words[0])
            continue;
        Marks image = 0;
        for (int byte = 0; byte < table->bytes; byte++)
            image |= table->images[byte][second >> 8 * byte & 255][index];
        key.words[1] = MIN(key.words[1], image);
    }
    return key;
}

static Bucket *bucket_of(const ProofTable *table, const Marks words[2])
{
    Random mixer = {words[0] * 0xD6E8FEB86659FD93U + (words[0] >> 32)};
    mixer.state ^= words[1];
    return &table->buckets[random_next(&mixer) & (table->size - 1)];
}

/* Returns WAYS if the bucket does not hold the key. */
static int way_of(const Bucket *bucket, const Key *key)
{
    int way = 0;
    while (way < WAYS &&
           !(bucket->words[way][0] == key->words[0] && bucket->words[way][1] == key->words[1] &&
             bucket->entries[way].kind == key->kind && bucket->entries[way].effort))
        way++;
    return way;
}

Bounds table_find(const ProofTable *table, const Key *key)
{
    const Bucket *bucket = bucket_of(table, key->words);
    int way = way_of(bucket, key);
    return way < WAYS ? bucket->entries[way].bounds : (Bounds){0, NEVER};
}

/* Each bucket splits in two, and each entry stays in the half that its hash now names. */
static void grow(ProofTable *table)
{
    size_t half = table->size;
    table->size *= 2;
    table->added = 0;
    for (Bucket *low = table->buckets; low < table->buckets + half; low++) {
        low[half] = *low;
        for (int way = 0; way < WAYS; way++)
            low[bucket_of(table, low->words[way]) == low ? half : 0].entries[way].effort = 0;
    }
}

void table_add(ProofTable *table, const Key *key, int moves, bool wins, uint64_t work)
{
    if (table->added > table->size && table->size < table->most)
        grow(table);
    Bucket *bucket = bucket_of(table, key->words);
    int way = way_of(bucket, key);
    if (way == WAYS) {
        way = 0;
        for (int other = 1; other < WAYS; other++)
            if (bucket->entries[other].effort < bucket->entries[way].effort)
                way = other;
        memcpy(bucket->words[way], key->words, sizeof key->words);
        bucket->entries[way].bounds = (Bounds){0, NEVER};
        bucket->entries[way].kind = key->kind;
        bucket->entries[way].effort = 0;
        table->added++;
    }
    Bounds *bounds = &bucket->entries[way].bounds;
    *(wins ? &bounds->enough : &bounds->too_few) = (uint8_t)moves;
    int effort = 64 - __builtin_clzll(work | 1);
    bucket->entries[way].effort = (uint8_t)MAX(bucket->entries[way].effort, effort);
}
