/* getmetatable and setmetatable. A table never gets the script's metatable itself, to which the
 * script could add __mode or __close afterwards. It gets a checked copy of the metamethods. */
#include "sandbox/internal.h"

#include "base/array.h"

/* The slots of a copy, beside its metamethods. */
enum { ORIGINAL = 1, EVENT_COUNT };

/* Marks a copy, as a key that no script can make. */
static const char IS_COPY = 0;

/* The stack of setmetatable(). */
enum { SUBJECT = 1, METATABLE, COPY };

static int get_raw_field(lua_State *L, int table, const char *name) {
    table = lua_absindex(L, table);
    lua_pushstring(L, name);
    return lua_rawget(L, table);
}

static bool is_event_name(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) return false;
    const char *name = lua_tostring(L, index);
    return name[0] == '_' && name[1] == '_';
}

static void check_events(lua_State *L) {
    static const char *const REFUSED[] = {"__gc", "__close", "__mode"};
    for (int i = 0; i < COUNT_OF(REFUSED); i++)
        if (get_raw_field(L, METATABLE, REFUSED[i]) != LUA_TNIL)
            luaL_error(L, "\"%s\" is not available to scripts. Remove it from the metatable.",
                       REFUSED[i]);
    /* Lua would follow a ring of callable tables within one instruction. */
    int call = get_raw_field(L, METATABLE, "__call");
    if (call != LUA_TNIL && call != LUA_TFUNCTION) luaL_error(L, "\"__call\" must be a function");
    lua_pop(L, COUNT_OF(REFUSED) + 1);
}

/* Charges the same whether or not there is a copy, since that depends on the collector. */
static bool copy_is_current(lua_State *L) {
    bool same = lua_istable(L, COPY);
    int64_t fields = 0, events = 0;
    for (lua_pushnil(L); lua_next(L, METATABLE); lua_settop(L, COPY + 1)) {
        fields++;
        if (!same || !is_event_name(L, -2)) continue;
        events++;
        lua_pushvalue(L, -2);
        lua_rawget(L, COPY);
        same = lua_rawequal(L, -1, -2);
    }
    sandbox_charge(L, 4 * fields);
    if (!same) return false;
    lua_rawgeti(L, COPY, EVENT_COUNT);
    same = lua_tointeger(L, -1) == events;
    lua_pop(L, 1);
    return same;
}

static void make_copy(lua_State *L) {
    check_events(L);
    lua_createtable(L, EVENT_COUNT, 2);
    lua_replace(L, COPY);
    lua_Integer events = 0;
    for (lua_pushnil(L); lua_next(L, METATABLE); lua_pop(L, 1)) {
        if (!is_event_name(L, -2)) continue;
        events++;
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, COPY);
    }
    lua_pushinteger(L, events);
    lua_rawseti(L, COPY, EVENT_COUNT);
    lua_pushvalue(L, METATABLE);
    lua_rawseti(L, COPY, ORIGINAL);
    lua_pushboolean(L, true);
    lua_rawsetp(L, COPY, &IS_COPY);
}

/* The upvalue holds the latest copy of each metatable, weakly, for a class's objects to share. */
static void push_copy(lua_State *L) {
    lua_pushvalue(L, METATABLE);
    lua_rawget(L, lua_upvalueindex(1));
    if (copy_is_current(L)) return;
    make_copy(L);
    lua_pushvalue(L, METATABLE);
    lua_pushvalue(L, COPY);
    lua_rawset(L, lua_upvalueindex(1));
}

/* Pushes, above some litter, what a script may see of the subject's metatable: false for one that
 * C has set. Returns whether the script may replace it. */
static bool show_metatable(lua_State *L) {
    if (!lua_istable(L, SUBJECT) || !lua_getmetatable(L, SUBJECT)) {
        lua_pushnil(L);
        return true;
    }
    int actual = lua_gettop(L);
    if (get_raw_field(L, actual, "__metatable") != LUA_TNIL) return false;
    if (lua_rawgetp(L, actual, &IS_COPY) == LUA_TNIL) {
        lua_pushboolean(L, false);
        return false;
    }
    lua_rawgeti(L, actual, ORIGINAL);
    return true;
}

static int base_getmetatable(lua_State *L) {
    luaL_checkany(L, SUBJECT);
    show_metatable(L);
    return 1;
}

static int base_setmetatable(lua_State *L) {
    luaL_checktype(L, SUBJECT, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, METATABLE) || lua_istable(L, METATABLE), METATABLE,
                     "nil or table");
    if (!show_metatable(L)) return luaL_error(L, "cannot change a protected metatable");
    lua_settop(L, METATABLE);
    if (lua_istable(L, METATABLE)) push_copy(L);
    lua_setmetatable(L, SUBJECT);
    lua_settop(L, SUBJECT);
    return 1;
}

void sandbox_add_metatables(lua_State *L) {
    lua_pushcfunction(L, base_getmetatable);
    lua_setfield(L, -2, "getmetatable");

    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "kv");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushcclosure(L, base_setmetatable, 1);
    lua_setfield(L, -2, "setmetatable");
}
