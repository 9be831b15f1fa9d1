#include "world/spawn.h"

bool spawn_read(const reader *in, const value *table, spawn *out) {
    out->source = table;
    return record_read(in, table, SPAWN_FIELDS, out);
}

const value *spawn_place(const spawn *from, const char *key) {
    const value *entry = value_get(from->source, key);
    return entry ? entry : from->source;
}
