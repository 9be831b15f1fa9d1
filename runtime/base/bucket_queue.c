#include "base/bucket_queue.h"

void bucket_queue_clear(bucket_queue *queue, int64_t lowest_key) {
    for (; queue->occupied_words; queue->occupied_words &= queue->occupied_words - 1) {
        size_t word = (size_t)lowest_bit(queue->occupied_words);
        memset(&queue->heads[word * 64], 0, 64 * sizeof *queue->heads);
        queue->occupied[word] = 0;
    }
    queue->first_key = lowest_key;
    queue->links.count = queue->spare = 0;
    array_push(queue->memory, &queue->links, (bucket_link){.key = INT64_MAX});
    queue->far.memory = queue->memory;
    heap_clear(&queue->far);
}

/* Several at once, so that a growing queue seldom has to come here. */
void bucket_queue_add_spare(bucket_queue *queue) {
    for (int i = 0; i < 32; i++) {
        array_push(queue->memory, &queue->links, (bucket_link){.next = queue->spare});
        queue->spare = queue->links.count - 1;
    }
}

void bucket_queue_put_far(bucket_queue *queue, int link) {
    heap_offer(&queue->far, link, queue->links.items[link].key);
}

void bucket_queue_refill(bucket_queue *queue) {
    queue->first_key = heap_first(&queue->far).key;
    while (!heap_is_empty(&queue->far)) {
        uint64_t bucket = bucket_queue_bucket(queue, heap_first(&queue->far).key);
        if (bucket >= BUCKET_COUNT) break;
        bucket_queue_put(queue, heap_pop(&queue->far).item, bucket);
    }
}
