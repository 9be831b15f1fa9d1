#include "world/spawn.h"

static const field SPAWN_FIELDS[] = {
    FIELD(spawn, archetype, FIELD_NAME, .required = true),
    POSITION_FIELDS(spawn),
    FIELD(spawn, z, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(spawn, facing, FIELD_NUMBER, .fallback = NAN),
    FIELD(spawn, name, FIELD_NAME),
    FIELD(spawn, faction, FIELD_NAME),
    FIELD(spawn, squad, FIELD_NAME),
    FIELD(spawn, path, FIELD_NAME),
    FIELD(spawn, waypoint, FIELD_INT, .min = 1, .max = 1e6),
    FIELD(spawn, bot, FIELD_NAME),
    FIELD(spawn, dormant, FIELD_BOOL),
    FIELD(spawn, weapon, FIELD_VALUE),
    FIELD(spawn, params, FIELD_TABLE),
    FIELD(spawn, memory, FIELD_TABLE),
    END_OF_FIELDS,
};

bool spawn_read(const reader *in, const value *table, spawn *out) {
    out->source = table;
    return record_read(in, table, SPAWN_FIELDS, out);
}

const value *spawn_place(const spawn *from, const char *key) {
    const value *entry = value_get(from->source, key);
    return entry ? entry : from->source;
}
