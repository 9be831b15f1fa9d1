#include "skulk/extend.h"

#include "script/handles.h"

static void add_to(lua_State *L, fixture table, const luaL_Reg *functions) {
    scripts_push_fixture(scripts_of(L), table);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}

void skulk_add_agent_methods(lua_State *L, const luaL_Reg *methods) {
    add_to(L, FIXTURE_AGENT_METHODS, methods);
}

void skulk_add_level_methods(lua_State *L, const luaL_Reg *methods) {
    add_to(L, FIXTURE_LEVEL_METHODS, methods);
}

void skulk_add_functions(lua_State *L, const luaL_Reg *functions) {
    add_to(L, FIXTURE_FUNCTIONS, functions);
}

skulk_agent skulk_check_agent(lua_State *L, int index) {
    return (skulk_agent){handles_check(L, index)};
}

void skulk_push_agent(lua_State *L, skulk_agent who) {
    if (who.id == NOBODY)
        lua_pushnil(L);
    else
        handles_push(scripts_of(L), who.id);
}

void skulk_charge(lua_State *L, int64_t instructions) {
    sandbox_charge(L, instructions);
}
