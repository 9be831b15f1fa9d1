/* Growable arrays. They never give memory back, so a steady workload stops allocating. */
#ifndef SKULK_BASE_ARRAY_H
#define SKULK_BASE_ARRAY_H

#include "base/memory.h"

#include <stdlib.h>

/* All zero is an empty array. Growing one moves its items. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof((fixed_array)[0])))

#define ARRAY_EACH(type, item, array)                                                              \
    for (type *item = (array)->items; item && item < (array)->items + (array)->count; item++)

#define array_reserve(owner, array, wanted)                                                        \
    ((wanted) > (array)->capacity                                                                  \
         ? (void)((array)->items = array_grown(owner, (array)->items, &(array)->capacity, wanted,  \
                                               sizeof *(array)->items))                            \
         : (void)0)

#define array_push(owner, array, ...)                                                              \
    (array_reserve(owner, array, (array)->count + 1),                                              \
     (void)((array)->items[(array)->count] = (__VA_ARGS__)), (void)(array)->count++)

/* Makes the array at least `wanted` long, with zeroed new items. */
#define array_extend(owner, array, wanted)                                                         \
    (array_reserve(owner, array, wanted),                                                          \
     array_zero_up_to((array)->items, &(array)->count, wanted, sizeof *(array)->items))

/* Adds an item before the one at `index`, which may be the count. */
#define array_insert(owner, array, index, ...)                                                     \
    (array_reserve(owner, array, (array)->count + 1),                                              \
     array_open_gap((array)->items, &(array)->count, index, sizeof *(array)->items),               \
     (void)((array)->items[index] = (__VA_ARGS__)))

#define array_sort(array, compare)                                                                 \
    ((array)->count > 1                                                                            \
         ? qsort((array)->items, (size_t)(array)->count, sizeof *(array)->items, compare)          \
         : (void)0)

/* Removes one item and keeps the order of the rest. */
#define array_remove(array, index)                                                                 \
    array_close_gap((array)->items, &(array)->count, index, sizeof *(array)->items)

#define array_free(owner, array)                                                                   \
    (memory_free(owner, (array)->items), (array)->items = NULL,                                    \
     (void)((array)->count = (array)->capacity = 0))

typedef ARRAY(uint8_t) byte_array;

/* Replaces its contents with a copy of `bytes`. */
void byte_array_set(memory *owner, byte_array *array, const void *bytes, int size);

void *array_grown(memory *owner, void *items, int *capacity, int wanted, size_t item_size);
void array_zero_up_to(void *items, int *count, int wanted, size_t item_size);
void array_open_gap(void *items, int *count, int index, size_t item_size);
void array_close_gap(void *items, int *count, int index, size_t item_size);

#endif
