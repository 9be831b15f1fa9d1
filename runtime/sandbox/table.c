/* The table library. Each function asks for a length once, and pays for its whole loop before it
 * starts, since __len can claim anything. */
#include "sandbox/internal.h"

#include "sandbox/stable_sort.h"
#include "sandbox/text.h"

#include <limits.h>

static lua_Integer check_length(lua_State *L) {
    sandbox_check_table(L, 1);
    return luaL_len(L, 1);
}

/* Charges for the items from `first` to `last`, and says how many they are. */
static lua_Integer pay_for_range(lua_State *L, lua_Integer first, lua_Integer last) {
    if (first > last) return 0;
    lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    if (span >= LUA_MAXINTEGER) luaL_error(L, "too many items");
    sandbox_charge(L, (lua_Integer)span + 1);
    return (lua_Integer)span + 1;
}

/* Copies items of the first argument into `target`, which may be the same table. */
static void move_items(lua_State *L, lua_Integer first, lua_Integer last, int target,
                       lua_Integer to) {
    lua_Integer count = pay_for_range(L, first, last);
    if (count > 0 && to > LUA_MAXINTEGER - (count - 1)) luaL_error(L, "destination wraps around");
    bool backwards = to > first && to <= last && lua_rawequal(L, 1, target);
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer offset = backwards ? count - 1 - done : done;
        lua_geti(L, 1, first + offset);
        lua_seti(L, target, to + offset);
    }
}

static int table_move(lua_State *L) {
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    sandbox_check_table(L, 1);
    sandbox_check_table(L, target);
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    move_items(L, first, last, target, luaL_checkinteger(L, 4));
    lua_pushvalue(L, target);
    return 1;
}

static int table_insert(lua_State *L) {
    lua_Integer length = check_length(L);
    luaL_argcheck(L, length < LUA_MAXINTEGER, 1, "list is too long");
    int arguments = lua_gettop(L);
    if (arguments != 2 && arguments != 3)
        return luaL_error(L, "wrong number of arguments to 'insert'");
    lua_Integer position = arguments == 3 ? luaL_checkinteger(L, 2) : length + 1;
    luaL_argcheck(L, position >= 1 && position <= length + 1, 2, "position out of bounds");
    if (position <= length) move_items(L, position, length, 1, position + 1);
    lua_seti(L, 1, position);
    return 0;
}

static int table_remove(lua_State *L) {
    lua_Integer length = check_length(L), position = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, position == length || (position >= 1 && position - 1 <= length), 2,
                  "position out of bounds");
    lua_geti(L, 1, position);
    if (position < length) move_items(L, position + 1, length, 1, position);
    lua_pushnil(L);
    lua_seti(L, 1, position < length ? length : position);
    return 1;
}

static int table_concat(lua_State *L) {
    lua_Integer length = check_length(L);
    size_t separator_size;
    const char *separator = luaL_optlstring(L, 2, "", &separator_size);
    lua_Integer first = luaL_optinteger(L, 3, 1);
    lua_Integer count = pay_for_range(L, first, luaL_optinteger(L, 4, length));
    text_builder text;
    text_begin(&text, L);
    for (lua_Integer i = 0; i < count; i++) {
        if (i > 0) text_add(&text, separator, separator_size);
        lua_geti(L, 1, first + i);
        if (!lua_isstring(L, -1))
            return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'",
                              luaL_typename(L, -1), first + i);
        text_add_value(&text);
    }
    text_push(&text);
    return 1;
}

static int table_pack(lua_State *L) {
    int count = (int)pay_for_range(L, 1, lua_gettop(L));
    lua_createtable(L, count, 1);
    lua_insert(L, 1);
    for (int i = count; i >= 1; i--)
        lua_rawseti(L, 1, i);
    lua_pushinteger(L, count);
    lua_setfield(L, 1, "n");
    return 1;
}

static int table_unpack(lua_State *L) {
    sandbox_check_table(L, 1);
    lua_Integer first = luaL_optinteger(L, 2, 1);
    lua_Integer last = lua_isnoneornil(L, 3) ? luaL_len(L, 1) : luaL_checkinteger(L, 3);
    lua_Integer count = pay_for_range(L, first, last);
    if (count > MOST_VALUES)
        return luaL_error(L, "too many results to unpack: the most is %d", MOST_VALUES);
    luaL_checkstack(L, (int)count, NULL);
    for (lua_Integer i = 0; i < count; i++)
        lua_geti(L, 1, first + i);
    return (int)count;
}

/* The stack of sort(). */
enum { LIST = 1, COMPARISON, ITEMS };

static bool item_before(void *state, int a, int b) {
    lua_State *L = state;
    bool by_function = !lua_isnil(L, COMPARISON), before;
    if (by_function) lua_pushvalue(L, COMPARISON);
    bool is_text = lua_rawgeti(L, ITEMS, a + 1) == LUA_TSTRING;
    sandbox_charge(L, 2 + (is_text ? (int64_t)lua_rawlen(L, -1) / BYTES_EXAMINED : 0));
    lua_rawgeti(L, ITEMS, b + 1);
    if (by_function) lua_call(L, 2, 1);
    before = by_function ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, by_function ? 1 : 2);
    return before;
}

/* Works on a copy, so a comparison that fails or changes the list cannot lose an item. */
static int table_sort(lua_State *L) {
    lua_Integer length = check_length(L);
    if (!lua_isnoneornil(L, COMPARISON)) luaL_checktype(L, COMPARISON, LUA_TFUNCTION);
    luaL_argcheck(L, length < INT_MAX / 2, LIST, "list is too long");
    int count = (int)pay_for_range(L, 1, length);
    if (count < 2) return 0;

    lua_settop(L, COMPARISON);
    lua_createtable(L, count, 0);
    move_items(L, 1, count, ITEMS, 1);
    int *order = lua_newuserdatauv(L, 2 * (size_t)count * sizeof *order, 0);
    stable_sort(L, count, item_before, order);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, ITEMS, order[i] + 1);
        lua_seti(L, LIST, i + 1);
    }
    return 0;
}

void sandbox_add_table(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"concat", table_concat}, {"insert", table_insert},
        {"move", table_move},     {"pack", table_pack},
        {"remove", table_remove}, {"sort", table_sort},
        {"unpack", table_unpack}, {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
