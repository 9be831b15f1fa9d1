/* The keys of a Lua table, in an order that does not depend on its history or on addresses. */
#ifndef SKULK_SCRIPT_ORDERED_H
#define SKULK_SCRIPT_ORDERED_H

#include <lua.h>

/* Pushes a list of the table's keys (numbers ascending, strings by their bytes, false, true) and
 * returns its length. If any key is of another type, pushes nothing and returns -1. Works in any
 * Lua state, and calls no metamethod. */
int ordered_push_keys(lua_State *L, int table);

#endif
