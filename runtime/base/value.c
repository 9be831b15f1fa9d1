#include "base/value.h"

#include <string.h>

/* A user's data, and the levels that a save wraps it in. */
enum { DEEPEST_TREE = DEEPEST_DATA + 16 };

typedef struct decoder {
    arena *pool;
    const uint8_t *at, *end;
} decoder;

static bool read_varint(decoder *in, uint64_t *bits) {
    *bits = 0;
    for (int shift = 0; shift < 64 && in->at < in->end; shift += 7) {
        uint8_t byte = *in->at++;
        *bits |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return true;
    }
    return false;
}

static bool read_signed(decoder *in, value *v, value_type type) {
    uint64_t bits;
    if (!read_varint(in, &bits)) return false;
    v->type = type;
    v->integer = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
    return true;
}

static bool read_number(decoder *in, value *v) {
    if (in->end - in->at < 8) return false;
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= (uint64_t)*in->at++ << (8 * i);
    v->type = VALUE_NUMBER;
    memcpy(&v->number, &bits, sizeof bits);
    return true;
}

static bool read_string(decoder *in, value *v) {
    uint64_t size;
    if (!read_varint(in, &size) || size >= (uint64_t)(in->end - in->at) || in->at[size] != 0)
        return false;
    v->type = VALUE_STRING;
    v->text = (const char *)in->at;
    v->size = size;
    in->at += size + 1;
    return true;
}

static value *read_entry(decoder *in, int depth);

static bool read_table(decoder *in, value *table, int depth) {
    table->type = VALUE_TABLE;
    for (value **link = &table->first; in->at < in->end; link = &(*link)->next, table->count++) {
        if (*in->at == TAG_END) {
            in->at++;
            return true;
        }
        value *key = NULL;
        if (*in->at == TAG_KEY) {
            in->at++;
            key = read_entry(in, depth + 1);
            if (!key || key->name || key->type > VALUE_STRING) return false;
        }
        *link = read_entry(in, depth + 1);
        if (!*link || (key && (*link)->name)) return false;
        (*link)->key = key;
    }
    return false;
}

static bool read_payload(decoder *in, value *v, int kind, int depth) {
    switch (kind) {
    case TAG_FALSE:
    case TAG_TRUE: v->truth = kind == TAG_TRUE; return true;
    case TAG_INTEGER: return read_signed(in, v, VALUE_INTEGER);
    case TAG_AGENT:
        return read_signed(in, v, VALUE_AGENT) && v->integer > 0 && v->integer <= UINT32_MAX;
    case TAG_SHARED: return read_signed(in, v, VALUE_SHARED);
    case TAG_FUNCTION: return read_signed(in, v, VALUE_FUNCTION);
    case TAG_NUMBER: return read_number(in, v);
    case TAG_STRING: return read_string(in, v);
    case TAG_TABLE: return read_table(in, v, depth);
    default: return false;
    }
}

static value *read_entry(decoder *in, int depth) {
    if (in->at == in->end || depth > DEEPEST_TREE) return NULL;
    value *v = ARENA_NEW(in->pool, value, 1);
    int kind = *in->at++;
    if (kind & TAG_NAMED) {
        const uint8_t *zero = memchr(in->at, 0, (size_t)(in->end - in->at));
        if (!zero) return NULL;
        v->name = (const char *)in->at;
        in->at = zero + 1;
    }
    return read_payload(in, v, kind & ~TAG_NAMED, depth) ? v : NULL;
}

value *value_decode(arena *pool, const void *bytes, size_t size) {
    if (size == 0) return NULL;
    decoder in = {pool, bytes, (const uint8_t *)bytes + size};
    value *root = read_entry(&in, 0);
    return in.at == in.end ? root : NULL;
}

void value_write(writer *out, const char *key, const value *v) {
    if (!v) return;
    switch (v->type) {
    case VALUE_BOOL: write_bool(out, key, v->truth); return;
    case VALUE_INTEGER: write_integer(out, key, v->integer); return;
    case VALUE_NUMBER: write_number(out, key, v->number); return;
    case VALUE_STRING: write_bytes(out, key, v->text, v->size); return;
    case VALUE_AGENT: write_agent(out, key, (uint32_t)v->integer); return;
    case VALUE_SHARED: write_shared(out, key, v->integer); return;
    case VALUE_FUNCTION: write_function(out, key, (int)v->integer); return;
    case VALUE_TABLE: break;
    }
    write_table(out, key);
    VALUE_EACH (entry, v) {
        if (entry->key) write_key(out);
        value_write(out, NULL, entry->key);
        value_write(out, entry->name, entry);
    }
    write_end(out);
}

value *value_new_table(arena *pool, const char *key) {
    value *table = ARENA_NEW(pool, value, 1);
    table->type = VALUE_TABLE;
    table->name = key;
    return table;
}

void value_append(value *table, value *entry) {
    value **link = &table->first;
    while (*link)
        link = &(*link)->next;
    *link = entry;
    table->count++;
}

value *value_copy(arena *pool, const value *v) {
    if (!v) return NULL;
    writer out = {.memory = pool->memory};
    value_write(&out, NULL, v);
    value *copy = value_decode(pool, arena_copy(pool, out.bytes, out.size), out.size);
    writer_free(&out);
    return copy;
}

/* The first letter settles most, without a call. */
static bool is_named(const value *entry, const char *key) {
    return entry->name && entry->name[0] == key[0] && strcmp(entry->name, key) == 0;
}

const value *value_get(const value *table, const char *key) {
    VALUE_EACH (entry, table)
        if (is_named(entry, key)) return entry;
    return NULL;
}

int value_index(const value *table, const char *key) {
    int index = 0;
    VALUE_EACH (entry, table) {
        if (is_named(entry, key)) return index;
        index++;
    }
    return -1;
}

bool value_is_list(const value *v) {
    VALUE_EACH (entry, v)
        if (entry->name || entry->key) return false;
    return value_is(v, VALUE_TABLE);
}

bool value_is_map(const value *v) {
    VALUE_EACH (entry, v)
        if (!entry->name) return false;
    return value_is(v, VALUE_TABLE);
}

value *value_merge(arena *pool, const value *under, const value *over) {
    if (!under && !over) return NULL;
    value *merged = ARENA_NEW(pool, value, 1);
    *merged = over ? *over : *under;
    merged->next = NULL;
    if (!value_is_map(under) || !value_is_map(over)) return merged;

    value **link = &merged->first;
    VALUE_EACH (entry, over) {
        *link = value_merge(pool, value_get(under, entry->name), entry);
        link = &(*link)->next;
    }
    VALUE_EACH (entry, under) {
        if (value_get(over, entry->name)) continue;
        *link = value_merge(pool, entry, NULL);
        link = &(*link)->next;
        merged->count++;
    }
    return merged;
}

const char *value_type_name(value_type type) {
    static const char *const TYPE_NAMES[] = {"true or false", "a number", "a number", "a string",
                                             "a table",       "an agent", "a table",  "a function"};
    return TYPE_NAMES[type];
}

bool value_fail(const value *v, problem *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(out, v ? v->file : NULL, v ? v->line : 0, format, arguments);
    va_end(arguments);
    return false;
}

const value *value_find(const value *table, const char *what, const char *key, const value *asker,
                        problem *out) {
    const value *found = value_get(table, key);
    if (found) return found;
    suggestion hint = {.typed = key};
    VALUE_EACH (entry, table)
        if (entry->name) suggestion_offer(&hint, entry->name);
    value_fail(asker, out, "there is no %s \"%s\".", what, key);
    suggestion_append(&hint, out);
    return NULL;
}
