#include "world/system.h"

#include <string.h>

bool definitions_has_section(const definitions *scripts, const char *key) {
    ARRAY_EACH (const system_entry, each, scripts->systems)
        for (const char *const *own = each->type->archetype_keys; own && *own; own++)
            if (strcmp(*own, key) == 0) return true;
    return false;
}

const value *definitions_find(const definitions *scripts, const char *table, const char *what,
                              const char *key, const value *asker) {
    return value_find(value_get(scripts->modules, table), what, key, asker, scripts->in.problem);
}

bool definitions_check_links(const definitions *scripts, const value *list, const char *key,
                             const char *table, const char *what) {
    VALUE_EACH (entry, list) {
        const value *link = value_get(entry, key);
        if (link && !definitions_find(scripts, table, what, link->text, link)) return false;
    }
    return true;
}

void *definitions_read_each(const definitions *scripts, const value *map, const char *section,
                            const field *fields, size_t record_size) {
    if (!expect_map(&scripts->in, map)) return NULL;
    char *records = arena_alloc(scripts->pool, record_size * (size_t)value_count(map));
    char *record = records;
    VALUE_EACH (entry, map) {
        const value *part = section ? value_get(entry, section) : entry;
        if (!record_read(&scripts->in, part, fields, record)) return NULL;
        definitions_note(scripts, entry, section, fields, record);
        record += record_size;
    }
    return records;
}
