#include "world/system.h"

const value *definitions_find(const definitions *scripts, const char *table, const char *what,
                              const char *key, const value *asker) {
    return value_find(value_get(scripts->modules, table), what, key, asker, scripts->in.problem);
}

void *definitions_read_each(const definitions *scripts, const value *map, const char *section,
                            const field *fields, size_t record_size) {
    if (!expect_map(&scripts->in, map)) return NULL;
    char *records = arena_alloc(scripts->pool, record_size * (size_t)value_count(map));
    char *record = records;
    VALUE_EACH (entry, map) {
        const value *part = section ? value_get(entry, section) : entry;
        if (!record_read(&scripts->in, part, fields, record)) return NULL;
        record += record_size;
    }
    return records;
}
