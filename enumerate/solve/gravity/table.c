#include "enumerate/solve/gravity/table.h"

#include <string.h>

/* The entries of bucket i go to buckets 2i and 2i + 1, so working downwards needs no second table.
 */
void table_grow(Table *table)
{
    size_t size = (size_t)1 << table->index_bits++;
    memset(table->buckets + size, 0, size * sizeof(Bucket));
    while (size-- > 0) {
        Bucket old;
        memcpy(&old, &table->buckets[size], sizeof old);
        memset(&table->buckets[size], 0, sizeof old);
        for (int i = 0; i < BUCKET_ENTRIES; i++) {
            Proof proof = READ(old.proofs[i]);
            if (proof.empty) {
                Key key = table_key(table, READ(old.own[i]), READ(old.other[i]), proof.empty);
                table_add(&key, proof);
            }
        }
    }
}

void table_clear(Table *table, int index_bits)
{
    table->index_bits = MIN(index_bits, table->most_bits);
    memset(table->buckets, 0, sizeof(Bucket) << table->index_bits);
}
