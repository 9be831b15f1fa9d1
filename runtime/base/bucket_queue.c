#include "base/bucket_queue.h"

void bucket_queue_clear(bucket_queue *queue) {
    queue->links.count = 0;
    *queue = (bucket_queue){.memory = queue->memory, .links = queue->links};
}

void bucket_queue_add_spare(bucket_queue *queue) {
    array_push(queue->memory, &queue->links, (bucket_link){.next = queue->spare});
    queue->spare = queue->links.count;
}
