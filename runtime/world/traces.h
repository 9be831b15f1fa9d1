/* Lists of what is only drawn, and only for a while, such as the line of a shot. Each item begins
 * with an int: the first tick at which it is not shown. */
#ifndef SKULK_WORLD_TRACES_H
#define SKULK_WORLD_TRACES_H

#include "world/world.h"

/* Drops those that have faded, and keeps the order of the rest. */
#define traces_sweep(w, list)                                                                      \
    ((list)->count = traces_kept((list)->items, (list)->count, sizeof *(list)->items, (w)->tick))

/* The list grows only when more than three quarters of it is still shown. */
#define traces_add(w, list, ...)                                                                   \
    do {                                                                                           \
        if ((list)->count == (list)->capacity) {                                                   \
            traces_sweep(w, list);                                                                 \
            array_reserve((w)->memory, list, (list)->count * 4 / 3);                               \
        }                                                                                          \
        array_push((w)->memory, list, __VA_ARGS__);                                                \
    } while (0)

int traces_kept(void *items, int count, size_t item_size, int tick);

#endif
