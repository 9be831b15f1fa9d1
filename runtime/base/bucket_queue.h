/* A priority queue for keys that only creep upward, as in A*. Keys a little ahead are dealt into a
 * row of buckets, where adding and taking cost the same however full it is. The few that are far
 * ahead wait in a heap until the row has been used up. */
#ifndef SKULK_BASE_BUCKET_QUEUE_H
#define SKULK_BASE_BUCKET_QUEUE_H

#include "base/bits.h"
#include "base/heap.h"

enum { BUCKET_COUNT = 64 * 64, BUCKET_WIDTH = 1 << 14 };

typedef struct bucket_link {
    int64_t key;
    int item;
    int next; /* 0 ends a list */
} bucket_link;

/* Set `memory`, then clear it. */
typedef struct bucket_queue {
    memory *memory;
    int64_t first_key;                    /* of the first bucket */
    uint64_t occupied[BUCKET_COUNT / 64]; /* a bit for each bucket */
    uint64_t occupied_words;              /* a bit for each word of those */
    int heads[BUCKET_COUNT];              /* lists of links, lowest key first */
    ARRAY(bucket_link) links;             /* the first ends every list, with the highest key */
    int spare;                            /* the list of links to use again */
    heap far;                             /* links that lie past the last bucket */
} bucket_queue;

/* No key may then be less than `lowest_key`. */
void bucket_queue_clear(bucket_queue *queue, int64_t lowest_key);

/* The slow halves of bucket_queue_push() and bucket_queue_pop(). */
void bucket_queue_add_spare(bucket_queue *queue);
void bucket_queue_put_far(bucket_queue *queue, int link);
void bucket_queue_refill(bucket_queue *queue);

static inline bool bucket_queue_is_empty(const bucket_queue *queue) {
    return !queue->occupied_words && heap_is_empty(&queue->far);
}

/* A bucket is kept in order, which is slow if it holds very many different keys. Of those that
 * have been rounded down by this, it can hold only one. */
static inline int64_t bucket_queue_round(int64_t key) {
    return key & -(int64_t)BUCKET_WIDTH;
}

static inline uint64_t bucket_queue_bucket(const bucket_queue *queue, int64_t key) {
    return (uint64_t)(key - queue->first_key) / BUCKET_WIDTH;
}

static inline void bucket_queue_put(bucket_queue *queue, int link, uint64_t bucket) {
    bucket_link *links = queue->links.items;
    int *slot = &queue->heads[bucket];
    while (links[*slot].key < links[link].key)
        slot = &links[*slot].next;
    links[link].next = *slot;
    *slot = link;
    queue->occupied[bucket / 64] |= (uint64_t)1 << bucket % 64;
    queue->occupied_words |= (uint64_t)1 << bucket / 64;
}

/* `key` must be at least that of the item last taken, and less than INT64_MAX. */
static inline void bucket_queue_push(bucket_queue *queue, int item, int64_t key) {
    if (!queue->spare) bucket_queue_add_spare(queue);
    int link = queue->spare;
    queue->spare = queue->links.items[link].next;
    queue->links.items[link] = (bucket_link){key, item, 0};
    uint64_t bucket = bucket_queue_bucket(queue, key);
    if (bucket < BUCKET_COUNT)
        bucket_queue_put(queue, link, bucket);
    else
        bucket_queue_put_far(queue, link);
}

/* Takes an item with the lowest key. Must not be empty. */
static inline int bucket_queue_pop(bucket_queue *queue) {
    if (!queue->occupied_words) bucket_queue_refill(queue);
    int word = lowest_bit(queue->occupied_words);
    int bucket = word * 64 + lowest_bit(queue->occupied[word]);
    int link = queue->heads[bucket];
    bucket_link *first = &queue->links.items[link];
    queue->heads[bucket] = first->next;
    /* By arithmetic, because whether a bucket is now empty is a coin toss. */
    queue->occupied[word] &= queue->occupied[word] - (first->next == 0);
    queue->occupied_words &= queue->occupied_words - (queue->occupied[word] == 0);
    first->next = queue->spare;
    queue->spare = link;
    return first->item;
}

#endif
