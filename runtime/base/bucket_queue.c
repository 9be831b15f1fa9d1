#include "base/bucket_queue.h"

void bucket_queue_clear(bucket_queue *queue) {
    queue->links.count = 0;
    *queue = (bucket_queue){.memory = queue->memory, .links = queue->links};
}

void bucket_queue_add_spare(bucket_queue *queue) {
    array_push(queue->memory, &queue->links, (bucket_link){.next = queue->spare});
    queue->spare = queue->links.count;
}

void bucket_queue_advance(bucket_queue *queue) {
    uint32_t bucket = queue->key % BUCKET_COUNT;
    queue->occupied[bucket / 64] &= ~((uint64_t)1 << bucket % 64);

    uint64_t ahead;
    while (!(ahead = queue->occupied[bucket / 64] >> bucket % 64)) {
        queue->key += 64 - bucket % 64;
        bucket = queue->key % BUCKET_COUNT;
    }
    queue->key += (uint32_t)lowest_bit(ahead);
}
