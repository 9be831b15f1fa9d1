#include "base/number_map.h"

#include <string.h>

/* So sparse that a key is nearly always in the first slot tried. */
enum { SLOTS_PER_KEY = 4 };

static int slots_for(int keys) {
    int count = SLOTS_PER_KEY;
    while (count < keys * SLOTS_PER_KEY)
        count *= 2;
    return count;
}

void number_map_reserve(number_map *map, int keys) {
    array_reserve(map->memory, &map->slots, slots_for(keys + 1));
    array_reserve(map->memory, &map->moving, keys + 1);
}

void number_map_reset(number_map *map, int keys) {
    int count = slots_for(keys);
    array_reserve(map->memory, &map->slots, count);
    memset(map->slots.items, 0xff, (size_t)count * sizeof *map->slots.items);
    map->slots.count = count;
    map->room = count / SLOTS_PER_KEY;
}

void number_map_free(number_map *map) {
    array_free(map->memory, &map->slots);
    array_free(map->memory, &map->moving);
}

void number_map_grow(number_map *map) {
    int keys = 0;
    array_reserve(map->memory, &map->moving, map->slots.count / SLOTS_PER_KEY + 1);
    ARRAY_EACH (const number_pair, slot, &map->slots) {
        map->moving.items[keys] = *slot;
        keys += slot->key != NUMBER_UNSET;
    }
    number_map_reset(map, 2 * keys);
    for (int i = 0; i < keys; i++)
        *number_map_slot(map, map->moving.items[i].key) = map->moving.items[i].value;
}
