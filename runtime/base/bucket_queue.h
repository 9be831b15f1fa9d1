/* A priority queue for keys that only creep upward, as in a flood (Dial's algorithm). Adding and
 * taking cost the same however full it is. */
#ifndef SKULK_BASE_BUCKET_QUEUE_H
#define SKULK_BASE_BUCKET_QUEUE_H

#include "base/array.h"
#include "base/bits.h"

enum { BUCKET_COUNT = 256 };

typedef struct bucket_link {
    uint32_t item;
    int next; /* links are numbered from 1, and 0 ends a list */
} bucket_link;

/* Ready to use once `memory` is set. */
typedef struct bucket_queue {
    memory *memory;
    uint32_t key; /* of the item last taken; 0 at first */
    int count;
    int heads[BUCKET_COUNT]; /* a ring of lists, one for each key */
    uint64_t occupied[BUCKET_COUNT / 64];
    ARRAY(bucket_link) links;
    int spare; /* the list of links to use again */
} bucket_queue;

void bucket_queue_clear(bucket_queue *queue);

/* The slow half of bucket_queue_push(). */
void bucket_queue_add_spare(bucket_queue *queue);

/* `key` must be at least `queue->key`, and less than BUCKET_COUNT above it. */
static inline void bucket_queue_push(bucket_queue *queue, uint32_t item, uint32_t key) {
    if (!queue->spare) bucket_queue_add_spare(queue);
    uint32_t bucket = key % BUCKET_COUNT;
    int number = queue->spare;
    bucket_link *link = &queue->links.items[number - 1];
    queue->spare = link->next;
    *link = (bucket_link){item, queue->heads[bucket]};
    queue->heads[bucket] = number;
    queue->occupied[bucket / 64] |= (uint64_t)1 << bucket % 64;
    queue->count++;
}

/* Takes the newest item with the lowest key, and leaves that in `queue->key`. Must not be empty. */
static inline uint32_t bucket_queue_pop(bucket_queue *queue) {
    uint64_t ahead;
    while (!(ahead = queue->occupied[queue->key % BUCKET_COUNT / 64] >> queue->key % 64))
        queue->key += 64 - queue->key % 64;
    queue->key += (uint32_t)lowest_bit(ahead);

    uint32_t bucket = queue->key % BUCKET_COUNT;
    int number = queue->heads[bucket];
    bucket_link *link = &queue->links.items[number - 1];
    queue->heads[bucket] = link->next;
    queue->occupied[bucket / 64] ^= (uint64_t)(link->next == 0) << bucket % 64;
    link->next = queue->spare;
    queue->spare = number;
    queue->count--;
    return link->item;
}

#endif
