#include "script/spellings.h"

#include <lauxlib.h>

static void reserve(spelling *cache, lua_State *L) {
    for (int i = 0; i < 1 << SPELLING_BITS; i++) {
        lua_pushboolean(L, false);
        cache[i].reference = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}

void spellings_open(spellings *all, lua_State *L) {
    reserve(all->to_lua, L);
    reserve(all->to_c, L);
}

void spelling_keep(spelling *slot, lua_State *L, int index, const void *from, const char *text) {
    lua_pushvalue(L, index);
    lua_rawseti(L, LUA_REGISTRYINDEX, slot->reference);
    slot->from = from;
    slot->text = text;
}
