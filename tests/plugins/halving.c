/* Adds skulk.halve(number). */
#include <skulk/extend.h>

static int halve(lua_State *L) {
    lua_pushnumber(L, luaL_checknumber(L, 1) / 2);
    return 1;
}

static void open_halving(lua_State *L) {
    skulk_add_functions(L, (const luaL_Reg[]){{"halve", halve}, {NULL, NULL}});
}

SKULK_API const skulk_extension *skulk_plugin(void) {
    static const skulk_extension halving = {
        .size = sizeof halving, .name = "halving", .open = open_halving};
    return &halving;
}
