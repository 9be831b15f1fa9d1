/* An indexed binary heap: a priority queue of small integers whose keys can be lowered in place. */
#ifndef SKULK_BASE_HEAP_H
#define SKULK_BASE_HEAP_H

#include "base/array.h"

typedef struct heap_entry {
    int64_t key;
    int item;
} heap_entry;

/* Ready to use once `memory` is set. Its storage grows with the highest item. */
typedef struct heap {
    memory *memory;
    ARRAY(heap_entry) entries;
    ARRAY(int) places; /* for each item, its index in `entries` plus one, or 0 */
} heap;

static inline bool heap_is_empty(const heap *queue) {
    return queue->entries.count == 0;
}

/* What heap_pop() would take. */
static inline heap_entry heap_first(const heap *queue) {
    return queue->entries.items[0];
}

/* Adds `item` (0 or more), or lowers its key if it is there with a higher one. A key must be
 * less than INT64_MAX. */
void heap_offer(heap *queue, int item, int64_t key);

/* Takes the entry with the lowest key; of those that tie, the highest item. Must not be empty. */
heap_entry heap_pop(heap *queue);

void heap_clear(heap *queue);

#endif
