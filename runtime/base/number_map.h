/* A hash table from whole numbers to whole numbers, for keys too scattered to index an array. */
#ifndef SKULK_BASE_NUMBER_MAP_H
#define SKULK_BASE_NUMBER_MAP_H

#include "base/array.h"
#include "base/bits.h"

/* What a new key maps to. It cannot be a key itself. */
#define NUMBER_UNSET UINT32_MAX

typedef struct number_pair {
    uint32_t key, value;
} number_pair;

/* Set `memory`, then reset it. */
typedef struct number_map {
    memory *memory;
    ARRAY(number_pair) slots;  /* a power of two of them */
    ARRAY(number_pair) moving; /* scratch, for growing */
    int room;                  /* for more keys, before it must grow */
} number_map;

/* Empties it, and makes room for this many keys. Takes time for those, however large it was. */
void number_map_reset(number_map *map, int keys);

/* Takes the storage now for growing to this many keys, but leaves it untouched. */
void number_map_reserve(number_map *map, int keys);
void number_map_free(number_map *map);

/* The slow half of number_map_slot(). */
void number_map_grow(number_map *map);

static inline uint64_t number_map_home(const number_map *map, uint32_t key) {
    return (key * 0x9e3779b97f4a7c15 >> 32) * (uint64_t)map->slots.count >> 32;
}

/* Says that a key will soon be looked up. */
static inline void number_map_prefetch(const number_map *map, uint32_t key) {
    prefetch(&map->slots.items[number_map_home(map, key)]);
}

/* NUMBER_UNSET for a key that it lacks. */
static inline uint32_t number_map_get(const number_map *map, uint32_t key) {
    uint64_t last = (uint64_t)map->slots.count - 1, i = number_map_home(map, key);
    while (map->slots.items[i].key != key && map->slots.items[i].key != NUMBER_UNSET)
        i = (i + 1) & last;
    return map->slots.items[i].value;
}

/* Where the value for a key is kept, until the next call. */
static inline uint32_t *number_map_slot(number_map *map, uint32_t key) {
    if (map->room == 0) number_map_grow(map);
    uint64_t last = (uint64_t)map->slots.count - 1;
    for (uint64_t i = number_map_home(map, key);; i = (i + 1) & last) {
        number_pair *slot = &map->slots.items[i];
        /* An empty slot is all ones, so this takes it or a match with a single branch. */
        bool empty = slot->key == NUMBER_UNSET;
        if (!(empty | (slot->key == key))) continue;
        map->room -= empty;
        slot->key = key;
        return &slot->value;
    }
}

#endif
