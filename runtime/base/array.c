#include "base/array.h"

#include <limits.h>
#include <string.h>

void *array_grown(memory *owner, void *items, int *capacity, int wanted, size_t item_size) {
    /* In small steps once large: per-agent arrays are most of a world, and their slack counts. */
    int64_t roomy = (int64_t)*capacity + *capacity / (*capacity < 256 ? 2 : 32) + 4;
    int grown = roomy > wanted && roomy < INT_MAX ? (int)roomy : wanted;
    items = memory_resize(owner, items, (size_t)grown * item_size);
    *capacity = grown;
    return items;
}

void array_zero_up_to(void *items, int *count, int wanted, size_t item_size) {
    if (wanted <= *count) return;
    memset((char *)items + (size_t)*count * item_size, 0, (size_t)(wanted - *count) * item_size);
    *count = wanted;
}

void array_open_gap(void *items, int *count, int index, size_t item_size) {
    char *gap = (char *)items + (size_t)index * item_size;
    memmove(gap + item_size, gap, (size_t)(*count - index) * item_size);
    *count += 1;
}

void array_close_gap(void *items, int *count, int index, size_t item_size) {
    char *gap = (char *)items + (size_t)index * item_size;
    *count -= 1;
    memmove(gap, gap + item_size, (size_t)(*count - index) * item_size);
}

void byte_array_set(memory *owner, byte_array *array, const void *bytes, int size) {
    array_reserve(owner, array, size);
    array->count = size;
    if (size > 0) memcpy(array->items, bytes, (size_t)size);
}
