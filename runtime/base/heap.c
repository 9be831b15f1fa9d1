#include "base/heap.h"

/* Breaks ties by arithmetic, because a branch here would be a coin toss. */
static bool comes_before(heap_entry a, heap_entry b) {
    return a.key < b.key + (a.item > b.item);
}

static void put(heap *queue, size_t index, heap_entry entry) {
    queue->entries.items[index] = entry;
    queue->places.items[entry.item] = (int)index + 1;
}

/* Fills the hole at `index` with `entry`, or with the ancestors that must come after it. */
static inline void sift_up(heap *queue, size_t index, heap_entry entry) {
    while (index > 0) {
        size_t parent = (index - 1) / 2;
        if (!comes_before(entry, queue->entries.items[parent])) break;
        put(queue, index, queue->entries.items[parent]);
        index = parent;
    }
    put(queue, index, entry);
}

void heap_offer(heap *queue, int item, int64_t key) {
    if (item >= queue->places.count) array_extend(queue->memory, &queue->places, item + 64);
    int index = queue->places.items[item] - 1;
    if (index < 0) {
        array_reserve(queue->memory, &queue->entries, queue->entries.count + 1);
        index = queue->entries.count++;
    } else if (queue->entries.items[index].key <= key) {
        return;
    }
    sift_up(queue, (size_t)index, (heap_entry){key, item});
}

heap_entry heap_pop(heap *queue) {
    const heap_entry *entries = queue->entries.items;
    heap_entry first = entries[0];
    size_t last = (size_t)--queue->entries.count;

    /* The last entry nearly always belongs near the bottom, so sink the hole all the way before
     * comparing anything with it. */
    size_t hole = 0;
    for (size_t child = 1; child < last; child = 2 * hole + 1) {
        child += comes_before(entries[child + 1], entries[child]);
        put(queue, hole, entries[child]);
        hole = child;
    }
    if (hole < last) sift_up(queue, hole, entries[last]);
    queue->places.items[first.item] = 0;
    return first;
}

void heap_clear(heap *queue) {
    queue->entries.count = queue->places.count = 0;
}
