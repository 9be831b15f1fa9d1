/* Adds skulk.map(count, function), which makes tables and strings, calls back and raises. In a game
 * that uses libskulk.so, one copy of Lua does all that to a state that belongs to another. */
#include <skulk/extend.h>

static int map(lua_State *L) {
    lua_Integer count = luaL_checkinteger(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_pushvalue(L, 2);
        lua_newtable(L);
        lua_pushfstring(L, "key %I", i);
        lua_call(L, 2, 1);
        lua_seti(L, -2, i);
    }
    return 1;
}

static void open_mapping(lua_State *L) {
    skulk_add_functions(L, (const luaL_Reg[]){{"map", map}, {NULL, NULL}});
}

SKULK_API const skulk_extension *skulk_plugin(void) {
    static const skulk_extension mapping = {sizeof mapping, "mapping", open_mapping};
    return &mapping;
}
