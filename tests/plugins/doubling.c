/* Adds skulk.double(number), and agent:id(), which needs the same copy of Skulk as the world. */
#include <skulk/extend.h>

static int twice(lua_State *L) {
    lua_pushnumber(L, 2 * luaL_checknumber(L, 1));
    return 1;
}

static int agent_id(lua_State *L) {
    lua_pushinteger(L, skulk_check_agent(L, 1).id);
    return 1;
}

static void open_doubling(lua_State *L) {
    skulk_add_functions(L, (const luaL_Reg[]){{"double", twice}, {NULL, NULL}});
    skulk_add_agent_methods(L, (const luaL_Reg[]){{"id", agent_id}, {NULL, NULL}});
}

SKULK_API const skulk_extension *skulk_plugin(void) {
    static const skulk_extension doubling = {
        .size = sizeof doubling, .name = "doubling", .open = open_doubling};
    return &doubling;
}
