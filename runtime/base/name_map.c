#include "base/name_map.h"

#include "base/hash.h"

typedef struct name_map_entry {
    name key;
    int number;
} entry;

static entry *entry_for(const name_map *map, name key) {
    size_t mask = map->capacity - 1;
    size_t i = (hash_bytes(HASH_START, &key, sizeof key) >> 16) & mask;
    while (map->entries[i].key && map->entries[i].key != key)
        i = (i + 1) & mask;
    return &map->entries[i];
}

static void grow(memory *owner, name_map *map) {
    name_map old = *map;
    size_t capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = memory_alloc(owner, capacity * sizeof(entry));
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key) *entry_for(map, old.entries[i].key) = old.entries[i];
    memory_free(owner, old.entries);
}

void name_map_set(memory *owner, name_map *map, name key, int number) {
    if (map->count * 4 >= map->capacity * 3) grow(owner, map);
    entry *found = entry_for(map, key);
    map->count += !found->key;
    *found = (entry){key, number};
}

int name_map_get(const name_map *map, name key) {
    const entry *found = map->entries ? entry_for(map, key) : NULL;
    return found && found->key ? found->number : -1;
}
