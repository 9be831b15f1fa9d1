#include "sandbox/ordered.h"

#include "sandbox/stable_sort.h"

#include <lauxlib.h>
#include <string.h>

typedef enum key_kind { KEY_NUMBER, KEY_STRING, KEY_BOOLEAN } key_kind;

typedef struct sort_key {
    key_kind kind;
    union {
        /* Neither form alone tells all numbers apart. Where the doubles tie, the integers decide.
         */
        struct {
            double rounded;
            lua_Integer whole;
        };
        struct {
            const char *text;
            size_t size;
        };
    };
} sort_key;

static sort_key read_key(lua_State *L, int index) {
    sort_key key = {.kind = KEY_NUMBER};
    switch (lua_type(L, index)) {
    case LUA_TSTRING:
        key.kind = KEY_STRING;
        key.text = lua_tolstring(L, index, &key.size);
        break;
    case LUA_TBOOLEAN:
        key.kind = KEY_BOOLEAN;
        key.whole = lua_toboolean(L, index);
        break;
    default: key.rounded = lua_tonumber(L, index); key.whole = lua_tointeger(L, index);
    }
    return key;
}

static bool key_before(void *keys, int first, int second) {
    const sort_key *a = (sort_key *)keys + first, *b = (sort_key *)keys + second;
    if (a->kind != b->kind) return a->kind < b->kind;
    if (a->kind == KEY_STRING) {
        int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
        return order != 0 ? order < 0 : a->size < b->size;
    }
    if (a->rounded != b->rounded) return a->rounded < b->rounded;
    /* The float 2^63 has no integer form, so it reads as 0, yet it is above the integers that tie.
     */
    if (a->rounded == 0x1p63 && (a->whole == 0 || b->whole == 0)) return a->whole != 0;
    return a->whole < b->whole;
}

bool ordered_has_place(lua_State *L, int index) {
    int type = lua_type(L, index);
    return type == LUA_TSTRING || type == LUA_TNUMBER || type == LUA_TBOOLEAN;
}

bool ordered_before(lua_State *L, int a, int b) {
    sort_key keys[] = {read_key(L, a), read_key(L, b)};
    return key_before(keys, 0, 1);
}

/* Gives -1 if a key has no place. `in_sequence` says that the keys came as 1, 2, 3... */
static int count_keys(lua_State *L, int table, bool *in_sequence) {
    int count = 0;
    *in_sequence = true;
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (!ordered_has_place(L, -1)) {
            lua_pop(L, 1);
            return -1;
        }
        count++;
        *in_sequence = *in_sequence && lua_isinteger(L, -1) && lua_tointeger(L, -1) == count;
    }
    return count;
}

/* Moves each item of the list to its place, one cycle of the permutation at a time. */
static void rearrange(lua_State *L, int list, int *order, int count) {
    for (int start = 0; start < count; start++) {
        if (order[start] == start) continue;
        lua_rawgeti(L, list, start + 1);
        int at = start;
        while (order[at] != start) {
            int from = order[at];
            lua_rawgeti(L, list, from + 1);
            lua_rawseti(L, list, at + 1);
            order[at] = at;
            at = from;
        }
        lua_rawseti(L, list, at + 1);
        order[at] = at;
    }
}

/* Fills the list on top of the stack. A weak table may by now have fewer than `most` keys. */
static int list_sorted_keys(lua_State *L, int table, int most) {
    enum { FEW = 32 };
    sort_key few_keys[FEW], *keys = few_keys;
    int few_places[2 * FEW], *order = few_places;
    int list = lua_gettop(L), count = 0;
    if (most > FEW) {
        keys = lua_newuserdatauv(L, (size_t)most * sizeof *keys, 0);
        order = lua_newuserdatauv(L, 2 * (size_t)most * sizeof *order, 0);
    }
    for (lua_pushnil(L); count < most && lua_next(L, table);) {
        keys[count++] = read_key(L, -2);
        lua_copy(L, -2, -1);
        lua_rawseti(L, list, count);
    }
    stable_sort(keys, count, key_before, order);
    rearrange(L, list, order, count);
    lua_settop(L, list);
    return count;
}

int ordered_push_pairs(lua_State *L, int table, int order[ORDERED_FEW]) {
    sort_key keys[ORDERED_FEW];
    int top = lua_gettop(L), count = 0;
    if (!lua_checkstack(L, 2 * ORDERED_FEW + LUA_MINSTACK)) return -1;
    for (lua_pushnil(L); lua_next(L, table); lua_pushvalue(L, -2)) {
        if (count == ORDERED_FEW || !ordered_has_place(L, -2)) {
            lua_settop(L, top);
            return -1;
        }
        keys[count] = read_key(L, -2);
        int place = count;
        for (; place > 0 && key_before(keys, count, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = count++;
    }
    return count;
}

int ordered_push_keys(lua_State *L, int table) {
    table = lua_absindex(L, table);
    luaL_checkstack(L, 5, NULL);
    bool in_sequence;
    int count = count_keys(L, table, &in_sequence);
    if (count < 0) return -1;
    lua_createtable(L, count, 0);
    if (!in_sequence) return list_sorted_keys(L, table, count);
    for (int i = 1; i <= count; i++) {
        lua_pushinteger(L, i);
        lua_rawseti(L, -2, i);
    }
    return count;
}

void ordered_suggest_key(lua_State *L, int table, const char *typed, problem *out) {
    int count = ordered_push_keys(L, table);
    if (count < 0) return;
    suggestion hint = {.typed = typed};
    for (int i = 1; i <= count; i++) {
        if (lua_rawgeti(L, -1, i) == LUA_TSTRING) suggestion_offer(&hint, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    suggestion_append(&hint, out);
    lua_pop(L, 1);
}
