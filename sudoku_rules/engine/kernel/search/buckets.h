/* A counting sort, which puts items into one array with those of each key together, in their order.
 *
 * Call make_buckets, then reserve_place for every item, then lay_out_buckets, then take_place for every item.
 * After that, a key's items are from starts[key] up to starts[key + 1].
 *
 * One array serves for every stage. A key's items are counted at key + 2, so that adding up the counts leaves
 * the key's start at key + 1. Taking its places moves that on to its end, which is the next key's start. */
#ifndef BUCKETS_H
#define BUCKETS_H

#include <stdlib.h>

/* Returns the array of starts, which the caller frees, or NULL if there is no memory. */
static inline size_t *make_buckets(size_t key_count) { return calloc(key_count + 2, sizeof(size_t)); }

static inline void reserve_place(size_t *starts, size_t key) { starts[key + 2]++; }

/* Returns the number of items. */
static inline size_t lay_out_buckets(size_t *starts, size_t key_count) {
    for (size_t key = 0; key < key_count; key++) starts[key + 2] += starts[key + 1];
    return starts[key_count + 1];
}

/* Returns where the key's next item goes. */
static inline size_t take_place(size_t *starts, size_t key) { return starts[key + 1]++; }

#endif
