#include "base/names.h"

#include "base/hash.h"

#include <string.h>

static name *slot_for(const names *table, const char *text) {
    size_t mask = table->capacity - 1;
    size_t i = hash_bytes(HASH_START, text, strlen(text)) & mask;
    while (table->slots[i] && strcmp(table->slots[i], text) != 0)
        i = (i + 1) & mask;
    return &table->slots[i];
}

static void grow(names *table) {
    names old = *table;
    size_t capacity = old.capacity ? old.capacity * 2 : 512;
    table->slots = memory_alloc(old.text.memory, capacity * sizeof(name));
    table->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i]) *slot_for(table, old.slots[i]) = old.slots[i];
    memory_free(old.text.memory, old.slots);
}

name names_intern(names *table, const char *text) {
    if (!text) return NULL;
    if (table->count * 4 >= table->capacity * 3) grow(table);
    name *slot = slot_for(table, text);
    if (!*slot) {
        *slot = arena_copy(&table->text, text, strlen(text));
        table->count++;
    }
    return *slot;
}

name names_find(const names *table, const char *text) {
    return text && table->slots ? *slot_for(table, text) : NULL;
}
