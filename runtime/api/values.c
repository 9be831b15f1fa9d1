#include "api/values.h"

#include <string.h>

static const skulk_value NIL = {.type = SKULK_VALUE_NIL};

/* What an entry is counted as, apart from its key and its text. */
enum { ENTRY_BYTES = 10 };

const skulk_value *skulk_value_get(const skulk_value *table, const char *key) {
    if (!table || !key || table->type != SKULK_VALUE_TABLE || !table->items) return &NIL;
    for (int i = 0; i < table->count; i++)
        if (table->items[i].key && strcmp(table->items[i].key, key) == 0) return &table->items[i];
    return &NIL;
}

/* ---- From the game ---- */

/* The way to a value from the whole, which has no `outer`. */
typedef struct trail {
    const struct trail *outer;
    const char *key;
    int position, depth;
} trail;

static void spell(const value_intake *how, const trail *at, problem *text) {
    enum { DEEPEST_NAMED = 8 };
    if (!at->outer) {
        problem_set(text, NULL, 0, "%.200s", how->root);
        return;
    }
    spell(how, at->outer, text);
    if (at->depth > DEEPEST_NAMED) return;
    if (at->key)
        problem_append(text, "%s%.60s", at->depth == 1 ? ": " : ".", at->key);
    else
        problem_append(text, "[%d]", at->position);
}

static bool refuse(const value_intake *how, const trail *at, const char *complaint) {
    spell(how, at, how->problem);
    problem_append(how->problem, " %s", complaint);
    return false;
}

static bool take(value_intake *how, const skulk_value *given, const trail *at, value *made);

static bool take_table(value_intake *how, const skulk_value *given, const trail *at, value *made) {
    if (given->count < 0 || (given->count > 0 && !given->items))
        return refuse(how, at, "is a table that needs its items and their count");
    if (at->depth >= DEEPEST_DATA) return refuse(how, at, "is nested too deeply, or holds itself");
    made->type = VALUE_TABLE;
    if (how->located) {
        problem where;
        spell(how, at, &where);
        made->file = arena_copy(how->pool, where.message, strlen(where.message));
    }
    value **link = &made->first;
    trail inner = {at, .depth = at->depth + 1};
    for (int i = 0; i < given->count; i++) {
        const skulk_value *each = &given->items[i];
        inner.key = each->key;
        inner.position += !each->key;
        if (each->key && each->type == SKULK_VALUE_NIL) continue;
        if (each->key && value_get(made, each->key)) return refuse(how, &inner, "is given twice");
        value *entry = ARENA_NEW(how->pool, value, 1);
        entry->name = each->key;
        entry->file = made->file;
        if (!take(how, each, &inner, entry)) return false;
        *link = entry;
        link = &entry->next;
        made->count++;
    }
    return true;
}

static void take_number(double number, value *made) {
    bool whole = fabs(number) <= 0x1p53 && number == floor(number);
    made->type = whole ? VALUE_INTEGER : VALUE_NUMBER;
    if (whole)
        made->integer = (int64_t)number;
    else
        made->number = number;
}

static bool take(value_intake *how, const skulk_value *given, const trail *at, value *made) {
    size_t text_size = given->type == SKULK_VALUE_TEXT && given->text ? strlen(given->text) : 0;
    size_t size = ENTRY_BYTES + text_size + (at->key ? strlen(at->key) : 0);
    if (size > how->most_bytes) return refuse(how, at, "makes the whole too large");
    how->most_bytes -= size;
    switch (given->type) {
    case SKULK_VALUE_NIL: return refuse(how, at, "is nil, which a list cannot hold");
    case SKULK_VALUE_BOOL: made->truth = given->number != 0; return true;
    case SKULK_VALUE_NUMBER: take_number(given->number, made); return true;
    case SKULK_VALUE_TEXT:
        made->type = VALUE_STRING;
        made->text = given->text;
        made->size = text_size;
        return given->text || refuse(how, at, "has NULL for its text");
    case SKULK_VALUE_AGENT:
        made->type = VALUE_AGENT;
        made->integer = given->agent.id;
        return (how->world && world_has(how->world, given->agent.id)) ||
               refuse(how, at, "is an agent that is not in the world");
    case SKULK_VALUE_TABLE: return take_table(how, given, at, made);
    }
    return refuse(how, at, "has a type that is no skulk_value_type");
}

bool values_take(value_intake how, const skulk_value *given, const value **taken) {
    *taken = NULL;
    if (!given || given->type == SKULK_VALUE_NIL) return true;
    value *made = ARENA_NEW(how.pool, value, 1);
    if (!take(&how, given, &(trail){0}, made)) return false;
    *taken = made;
    return true;
}

/* ---- To the game ---- */

/* A key that is a number or a boolean is given as text. */
static const char *key_of(arena *pool, const value *entry) {
    const value *key = entry->key;
    if (entry->name) return arena_copy(pool, entry->name, strlen(entry->name));
    if (!key) return NULL;
    if (key->type == VALUE_STRING) return arena_copy(pool, key->text, key->size);
    if (key->type == VALUE_BOOL) return key->truth ? "true" : "false";
    problem text;
    problem_set(&text, NULL, 0, "%.17g", value_number(key));
    return arena_copy(pool, text.message, strlen(text.message));
}

static skulk_value give(arena *pool, const value *v) {
    if (v->type == VALUE_BOOL) return (skulk_value)SKULK_BOOL(NULL, v->truth);
    if (value_is_numeric(v)) return (skulk_value)SKULK_NUMBER(NULL, value_number(v));
    if (v->type == VALUE_STRING)
        return (skulk_value)SKULK_TEXT(NULL, arena_copy(pool, v->text, v->size));
    if (v->type == VALUE_AGENT)
        return (skulk_value){.type = SKULK_VALUE_AGENT, .agent = {(uint32_t)v->integer}};
    if (v->type != VALUE_TABLE) return NIL;
    skulk_value *items = ARENA_NEW(pool, skulk_value, v->count), *next = items;
    VALUE_EACH (entry, v) {
        *next = give(pool, entry);
        next++->key = key_of(pool, entry);
    }
    return (skulk_value)SKULK_ITEMS(NULL, items, v->count);
}

const skulk_value *values_give(arena *pool, const value *v) {
    if (!v) return &NIL;
    skulk_value *made = ARENA_NEW(pool, skulk_value, 1);
    *made = give(pool, v);
    return made;
}
