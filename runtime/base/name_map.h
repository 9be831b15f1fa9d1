/* Finds a number by name in constant time. It cannot be walked, so its order cannot matter. */
#ifndef SKULK_BASE_NAME_MAP_H
#define SKULK_BASE_NAME_MAP_H

#include "base/names.h"

/* All zero is an empty map. */
typedef struct name_map {
    name *entries; /* one block: the keys, and after them as many numbers */
    size_t count, capacity;
} name_map;

void name_map_set(memory *owner, name_map *map, name key, int number);

/* -1 for a name that was never set. */
int name_map_get(const name_map *map, name key);

#endif
